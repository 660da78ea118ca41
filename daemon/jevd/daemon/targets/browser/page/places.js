// What an element makes of everything within it: a zone, a kind of text, a scrollable, a layer.

const ZONES = new Map([
  ["dialog", "dialog"], ["alertdialog", "dialog"], ["menu", "menu"], ["listbox", "menu"], ["nav", "navigation"],
  ["navigation", "navigation"], ["search", "search"], ["banner", "appbar"],
]);
const TITLE_TAGS = new Set(["h1", "h2", "h3", "h4", "h5", "h6", "legend", "caption"]);
const SECTION_NAMES = new Set([
  "fieldset", "table", "section", "article", "nav", "aside", "dialog", "li", "details", "main", "group", "radiogroup",
  "region", "tabpanel", "navigation", "alertdialog",
]);
const ERROR_CLASS = /(?:^|[\s_-])(?:errors?|errorlist|errornote|invalid|danger|err)(?:$|[\s_-])|[a-z]Error|^error[A-Z]/;
const BUTTON_CLASS = /(?:^|\s)(?:btn|button)(?:$|\s)/;
const BADGE_CLASS = /(?:^|\s)(?:badge|chip|tag|pill)(?:$|\s)/;
const STATISTIC_CLASS = /(?:^|[\s_-])(?:metric|stats?|statistic|kpi|counter|card|tile|widget)(?:$|[\s_-])/;
const HELP_CLASS = /(?:^|[\s_-])(?:help|hint)(?:$|[\s_-])/;
const MODAL_CLASS = /(?:^|\s)(?:modal|dialog)(?:$|\s)/;
const CONTEXT_MENU_CLASS = /context[_-]?menu(?:$|\s)/i;
const WINDOW_CLASS = /(?:^|\s)(?:\w{1,4}-)?window(?:$|\s)/;
const MODAL_LAYER_CLASS = /(?:^|\s)(?:(?:modal|dialog|popup)[_-](?:overlay|wrap|wrapper|container)|(?!has|no|with|is)[a-z]+[_-](?:modal|dialog)|popup)(?:$|\s)/;
const STATUS_CLASS = /(?:^|[\s_-])(?:success|toast|snackbar|flash|messagelist|notice)(?:$|[\s_-])/;
const SUCCESS_CLASS = /(?:^|[\s_-])success(?:$|[\s_-])/;
const HARMLESS_CLASS = /success|info|status|notice|primary/i;
// Two words, or their like in a script with no spaces, or one that tells of an error.
const ERROR_TEXT = new RegExp(String.raw`\p{L}{2} .*\p{L}{2}|(?:[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}].*?){4}|${WORDS.error_words}`, "iu");

const asWords = (...lists) => new RegExp(`(?<![a-z])(?:${lists.join("|")})(?![a-z])`, "iu");
const BAD_NEWS = asWords(WORDS.refusals, WORDS.failures, WORDS.negations, WORDS.complaints, WORDS.error_words);
const FAILURE = asWords(WORDS.failures, WORDS.error_words);
const REFUSAL = asWords(WORDS.refusals);
const CAUTION = new RegExp(WORDS.cautions, "giu");
const PLAIN_NEWS = asWords(WORDS.successes, WORDS.announcements);
// "No results" is how a search announces a count.
const NONE_OF = new RegExp(String.raw`^(?:${WORDS.negations}) ?(?=${WORDS.announcements})`, "iu");
const NO_FAILURE = new RegExp(String.raw`(?<![a-z\d])(?:${WORDS.negations}|0) ?(?:${WORDS.failures})(?![a-z])|(?:${WORDS.failures})[:：]? ?0(?![\d.x])`, "giu");

function isRed(colour) {
  const [red, green, blue] = colour.match(/[\d.]+/g).map(Number);
  return red > 140 && green < red * 0.4 && blue < red * 0.45;
}

/** Apps also use an alert to have any news read aloud. One that is not known to be harmless is an error. */
function isHarmlessAlert(element, names) {
  if (ERROR_CLASS.test(names)) return false;
  if (HARMLESS_CLASS.test(names)) return true;
  const text = clean(element.textContent.slice(0, 500)).replaceAll("’", "'").replace(NONE_OF, "").replace(NO_FAILURE, "");
  const { color, backgroundColor } = styleOf(element);
  return PLAIN_NEWS.test(text) && !BAD_NEWS.test(text) && !isRed(color) && !isRed(backgroundColor);
}

/** Red also marks what destroys something: its menu entry, and the question or the caution before it. */
function warnsOfDeed({ element, place, style }) {
  const text = clean(element.textContent.slice(0, 500)).replaceAll("’", "'"), rest = text.replace(CAUTION, "");
  if (rest !== text) return !FAILURE.test(rest) && !REFUSAL.test(rest);
  if (style.cursor === "pointer" && text.length < 30) return !BAD_NEWS.test(text);
  const question = place.dialog && /^.*?[?？]/.exec(text)?.[0];
  return Boolean(question) && !BAD_NEWS.test(question) && !FAILURE.test(text);
}

/** What is owed is red too. */
function isAnAmount({ element }) {
  const text = clean(element.textContent.slice(0, 2000));
  return text.length < 40 && /\p{Sc} ?\d|\d ?\p{Sc}/u.test(text) && !BAD_NEWS.test(text);
}

/** A dashboard counts what has failed, in the colour of danger. */
function isAStatistic({ element }, names) {
  const isACount = (each) => /^\s*\d[\d,.]*\s*$/.test(each.textContent);
  return STATISTIC_CLASS.test(names) && clean(element.textContent.slice(0, 2000)).length < 40 && [...element.querySelectorAll("*")].some(isACount);
}

/** A label after its field may be a message. */
const isLabelBefore = (element) => element.control?.labels?.[0] === element && Boolean(element.compareDocumentPosition(element.control) & Node.DOCUMENT_POSITION_FOLLOWING);

function hasErrorClass(box, names) {
  if (!ERROR_CLASS.test(names) || BUTTON_CLASS.test(names) || !WORDY.test(box.element.textContent)) return false;
  // Forms put the same classes on the wrapper of a field, whose label and help are not errors.
  // Nor is the whole of a dialog, whose class only gives its colour.
  if (box.element.querySelector("input,select,textarea,table,[role=dialog]") || isLabelBefore(box.element)) return false;
  // "Danger" is only a colour, which an urgent record or its badge has too.
  const marksData = box.tag === "tr" || BADGE_CLASS.test(names) || box.element.ariaHidden === "true";
  return ERROR_CLASS.test(names.replaceAll("danger", "")) || !(marksData || isAnAmount(box) || isAStatistic(box, names) || warnsOfDeed(box));
}

function kindOf(box, names) {
  const { element, tag, ariaRole, style } = box;
  // "Type to search" in a list, and how far an import has got.
  const onlyInforms = ariaRole === "alert" && (box.place.zone === "menu" || element.querySelector("progress,[role=progressbar]"));
  if (onlyInforms && !FAILURE.test(element.textContent) && !ERROR_CLASS.test(names)) return "status";
  if (ariaRole === "alert") return isHarmlessAlert(element, names) || (style.cursor !== "pointer" && warnsOfDeed(box)) ? "status" : "error";
  if (names && hasErrorClass(box, names)) return "error";
  if ((tag.length === 2 && TITLE_TAGS.has(tag)) || ariaRole === "heading") return "heading";
  if (ariaRole === "status" || ariaRole === "log" || tag === "output") return "status";
  // An overlay may be live so that its dialog is read out, and a form is no message.
  const isLive = names && element.hasAttribute("aria-live") && !element.querySelector("[role=dialog]");
  return isLive || (names && STATUS_CLASS.test(names)) ? "status" : null;
}

/** A list with no role that floats from the button which has opened it. */
function isOpenMenu({ element, tag, place }, names) {
  if (place.trigger || !(tag === "ul" || /menu/i.test(names)) || !element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return false;
  const openers = [element.previousElementSibling, ...referredBy(element, "aria-labelledby")];
  return openers.some((each) => each?.matches("[aria-expanded=true],[aria-haspopup=true]:not([aria-expanded]),[aria-haspopup=menu]:not([aria-expanded])"));
}

function zoneOf(box, names, position) {
  const { element, tag, ariaRole } = box;
  if (tag === "details" && !element.open) return null; // it may call itself a menu, but shows only its button
  const zone = ZONES.get(ariaRole) ?? ZONES.get(tag);
  if (zone) return zone;
  if (tag === "header" && !element.closest("main,article,section,aside,dialog")) return "appbar";
  if (position !== "fixed" && position !== "absolute") return null;
  if (/toast|snackbar/i.test(names)) return "snackbar";
  if (CONTEXT_MENU_CLASS.test(names)) return "menu";
  if (element.getAttribute("aria-modal") === "true" || MODAL_CLASS.test(names)) return "dialog";
  if (MODAL_LAYER_CLASS.test(names) && tag !== "body" && element.querySelector("button,a[href],input")) return "dialog";
  if (element.parentElement === document.body && WINDOW_CLASS.test(classOf(element)) && element.querySelector("button")) return "dialog";
  return position === "absolute" && isOpenMenu(box, names) ? "menu" : null;
}

/** Red words, which is all that marks many an error. A red price is not one. */
function isErrorStyled({ box, text }) {
  const { element } = box;
  if (text.length > 300 || !ERROR_TEXT.test(text)) return false;
  if (!isRed(styleOf(element).color) || element.closest("a,label,td,th,del,s,code,pre")) return false;
  const onlyHelps = HELP_CLASS.test(classOf(element)) && !element.closest("[class*=error i],[class*=invalid i]");
  return !(onlyHelps && !FAILURE.test(text)) && !warnsOfDeed(box);
}

function overlap(a, b) {
  const left = Math.max(a.left, b.left), top = Math.max(a.top, b.top);
  return { left, top, right: Math.max(left, Math.min(a.right, b.right)), bottom: Math.max(top, Math.min(a.bottom, b.bottom)) };
}

function sideOf(rect, view) {
  if (rect.top >= view.bottom) return "down";
  if (rect.bottom <= view.top) return "up";
  if (rect.left >= view.right) return "right";
  return rect.right <= view.left ? "left" : undefined;
}

/** Where something is out of view: first within its own scrollable, then on the page. */
function offscreenOf(rect, place) {
  for (let clip = place.clip; clip; clip = clip.outer) {
    const side = sideOf(rect, clip.rect);
    if (side) return side;
  }
  return undefined;
}

/** Whether no scrolling would bring it into view, as with a closed drawer or a link that is parked off the page. */
function isParked(rect, place, side) {
  if ((side === "down" && !place.fixed) || place.scroller.element !== document.scrollingElement) return false;
  if (place.fixed) return Boolean(sideOf(rect, { left: 0, top: 0, right: innerWidth, bottom: innerHeight }));
  if (side === "up") return rect.bottom + scrollY <= 0;
  return side === "left" && rect.right + scrollX <= 0 && document.dir !== "rtl";
}

function roomToScroll(element) {
  const { scrollTop, scrollLeft, scrollHeight, scrollWidth, clientHeight, clientWidth } = element;
  // A list that grows from its end, and text that runs right to left, scroll through negative offsets.
  const style = styleOf(element);
  const down = style.flexDirection === "column-reverse" ? -scrollTop : scrollHeight - clientHeight - scrollTop;
  const right = style.direction === "rtl" ? -scrollLeft : scrollWidth - clientWidth - scrollLeft;
  return { up: scrollHeight - clientHeight - down, down, left: scrollWidth - clientWidth - right, right };
}

const ITEM_NAMES = new Set(["tr", "li", "article", "row", "listitem"]);
const POINTED_AT = /.*[-_](?:over|hover|selected)$/; // an item with no class may get one under the pointer
const firstClass = (element) => classOf(element).trim().split(/\s+/)[0].replace(/(?<![a-z])odd$/, "even").replace(POINTED_AT, ""); // stripes

function areAlike(a, b) {
  if (!b || a.localName !== b.localName || firstClass(a) !== firstClass(b)) return false;
  // With no class to go by, two ids that differ by more than a number name two different things.
  const stem = (element) => element.getAttribute("id")?.replace(/\d+/g, "");
  if (!firstClass(a) && !ITEM_NAMES.has(a.localName) && stem(a) !== stem(b)) return false;
  return a.firstElementChild?.localName === b.firstElementChild?.localName && Math.abs(a.childElementCount - b.childElementCount) < 2;
}

const isRepeated = (element) => areAlike(element, element.previousElementSibling) || areAlike(element, element.nextElementSibling);
const isItem = ({ element, tag, ariaRole }) => ITEM_NAMES.has(ariaRole ?? tag) || (tag !== "td" && tag !== "th" && isRepeated(element));
