// What a control is, and what a person would call it.

const UNSEEN_TAGS = new Set(["script", "style", "template", "noscript", "head", "link", "meta", "datalist", "defs", "title", "desc", "colgroup"]);
const FIELD_TAGS = new Set(["input", "select", "textarea"]);
const INPUT_ROLES = new Map([
  ...["button", "submit", "reset", "image"].map((type) => [type, "button"]),
  ["checkbox", "checkbox"], ["radio", "radio"], ["range", "slider"], ["file", "file"],
]);
const ARIA_ROLES = new Map([
  ...["button", "link", "checkbox", "switch", "radio", "slider", "option", "menuitem", "tab"].map((role) => [role, role]),
  ["menuitemcheckbox", "checkbox"], ["menuitemradio", "radio"], ["treeitem", "option"], ["combobox", "dropdown"],
  ["spinbutton", "slider"], ["textbox", "clickable"], ["searchbox", "clickable"],
]);
// Words in a class or file name that say how an icon looks, and not what it is.
const LOOKS = new Set(
  ("fa fas far fab fal bi mdi ph ti ri pi lucide feather glyphicon icon icons ico img image svg png gif jpg jpeg webp " +
    "material symbols outlined outline solid regular light btn button ui js is has primary secondary default sm md lg xl xs " +
    "small large active hover focus focused selected clicked disabled left right pull float flex inline block text " +
    "anticon svgicon mui octicon css root rounded cursor pointer px py mx my ml mr mt mb fw alt link wrapper container state widget corner all").split(" "),
);
const ICON_FONT = /material[ -](?:icons|symbols)/i; // it draws the words that it is given
const TAB_LINKS = ".tab,[data-toggle=tab],[data-toggle=pill],[data-bs-toggle=tab],[data-bs-toggle=pill]";
const SIGNS = new Map(WORDS.signs);

/** Its word is drawn as a picture, and is no text of the page. */
function isLigature(element) {
  const tag = element.localName, only = tag === "i" || tag === "span" || tag.endsWith("icon") ? element.firstChild : null;
  if (only?.nodeType !== 3 || only.nextSibling || !/^\s*[a-z][a-z\d_]+\s*$/.test(only.data)) return false;
  return ICON_FONT.test(classOf(element)) || ICON_FONT.test(styleOf(element).fontFamily);
}

const isEditor = (element) => element.isContentEditable && (element === document.body || !element.parentElement?.isContentEditable);

function roleOf({ element, tag, ariaRole, attributed }) {
  if (tag === "input") {
    const role = INPUT_ROLES.get(element.type) ?? "textfield";
    return ariaRole === "switch" ? "switch" : role;
  }
  if (tag === "select") return "dropdown";
  if (tag === "textarea") return "textfield";
  if ((tag === "body" || (attributed && element.hasAttribute("contenteditable"))) && isEditor(element)) return "textfield";
  // The older pattern puts the role around the field that takes the text.
  if (ariaRole === "combobox" && [...element.querySelectorAll("input:read-write")].some(isVisible)) return null;
  if (ARIA_ROLES.has(ariaRole)) return ARIA_ROLES.get(ariaRole);
  if (tag === "a" && element.matches(TAB_LINKS)) return "tab";
  if (tag === "button" || tag === "summary") return "button";
  return tag === "a" && element.hasAttribute("href") ? "link" : null;
}

/** The text within, as a screen reader would give it, and never what was typed. It stops at the child `end`. */
function contentOf(element, end) {
  if (!element.firstElementChild && element.localName !== "slot" && !shadowOf(element)) return isLigature(element) ? "" : element.textContent;
  let text = "";
  for (const child of childrenOf(element)) {
    if (child === end) break;
    if (child.nodeType === 3) text += child.data;
    if (child.nodeType !== 1 || UNSEEN_TAGS.has(child.localName) || FIELD_TAGS.has(child.localName)) continue;
    const { display } = styleOf(child);
    if (display === "none" || child.getAttribute("aria-hidden") === "true" || isEditor(child)) continue;
    if (/^(?:group|menu|listbox)$/.test(child.getAttribute("role"))) continue;
    const named = child.getAttribute("aria-label") ?? child.getAttribute("alt");
    const inner = named ?? contentOf(child);
    text += display === "inline" && named === null && child.localName !== "br" ? inner : ` ${inner} `;
    const separator = inner && separatorAfter(child);
    if (separator) text += ` ${separator} `;
  }
  return text;
}

/** The words that a person sees, without the names of pictures and what is there for screen readers alone. */
function seenContentOf(element) {
  let text = "";
  if (isLigature(element)) return text;
  for (const child of childrenOf(element)) {
    if (child.nodeType === 3) text += child.data;
    if (child.nodeType !== 1 || UNSEEN_TAGS.has(child.localName) || FIELD_TAGS.has(child.localName) || !child.textContent) continue;
    const style = styleOf(child), { display } = style;
    const isIcon = (child.ariaHidden === "true" && !/\d/.test(child.textContent)) || ICON_FONT.test(style.fontFamily) || ICON_FONT.test(classOf(child));
    if (display === "none" || isIcon || (style.position === "absolute" && child.offsetWidth <= 1) || /^(?:group|menu|listbox)$/.test(child.role)) continue;
    text += display === "inline" ? seenContentOf(child) : ` ${seenContentOf(child)} `;
    const separator = separatorAfter(child);
    if (separator) text += ` ${separator} `;
  }
  return text;
}

/** A badge at the end counts what lies behind the link. */
function wordsBeforeCount(element) {
  const badge = element.lastElementChild;
  const isACount = /badge|count/i.test(classOf(badge)) && /^\s*\d+\+?\s*$/.test(badge.textContent) && !hasTextAt(badge.nextSibling);
  return isACount ? contentOf(element, badge) : null;
}

/** Without the colon, the star of a required field or the arrow of a menu. */
function asLabel(text) {
  const label = clean(text).slice(0, 300);
  if (!label || /[\w.)]/.test(label.at(-1))) return label;
  return (label.replace(/[\s:：*▾▼▿⌄▸►]+$/u, "") || label).toWellFormed();
}

function wordsIn(name) {
  const words = name.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase().split(/[^a-z0-9]+/);
  return words.filter((word) => /^[a-z]{2,}$/.test(word) && !LOOKS.has(word));
}

function fileOf(url) {
  return !url || url.includes("data:") ? "" : url.split("?")[0].split(/[/#]/).pop();
}

const TEST_IDS = "[data-testid],[data-test-id],[data-test],[data-cy]"; // these say more than a class that only styles it

const partsOf = (element) => [...element.querySelectorAll("*")].slice(0, 6).concat(element);

/** What its picture shows, whatever it is called. */
function pictureName(element) {
  if (!element.firstElementChild && !element.matches("[class],[src],[data-icon]") && !isLigature(element)) return undefined;
  const parts = partsOf(element);
  const words = parts.find(isLigature)?.textContent.trim().split("_") ?? parts.flatMap(iconClues).filter(Boolean).map(wordsIn).find((found) => found.length);
  return words && [...new Set(words)].slice(0, 4).join(" ");
}

function iconName(element) {
  const parts = partsOf(element);
  for (const part of parts) {
    const told = part.getAttribute("title") ?? (part.localName === "title" ? part.textContent : null);
    if (told?.trim()) return told;
  }
  // An icon font spells the icon's name, hidden from screen readers.
  const spelt = (parts.find(isLigature) ?? element.querySelector("[aria-hidden=true]"))?.textContent.trim();
  if (spelt) return spelt.replaceAll("_", " ");
  const shapes = parts.filter(shapeOf).flatMap((svg) => [...iconClues(svg), shapeOf(svg)]);
  // A wrapper's plain classes say less than anything that the icon within it has.
  const clues = [...shapes, ...parts.flatMap(iconClues), ...(element.matches(TEST_IDS) ? [] : parts.map(plainClasses).filter((each) => each.length < 4).map((each) => each.join(" "))), ...parts.map(pictureOf)];
  const words = clues.map(wordsIn).find((found) => found.length) ?? [];
  return [...new Set(words)].slice(0, 4).join(" ");
}

/** A drawing with no name is known only if it is three dots or three bars. */
function shapeOf({ localName, children }) {
  if (localName !== "svg" || children.length !== 3) return "";
  const boxes = [...children].map((each) => each.getBBox?.()), [first] = boxes;
  const areAll = (side) => boxes.every((each) => each && Math.abs(each[side] - first[side]) < 0.5);
  if (!areAll("width") || !areAll("height") || !(areAll("x") || areAll("y"))) return "";
  if (children[0].localName === "circle") return "three dots";
  return areAll("x") && first.width > 4 * first.height ? "bars" : "";
}

const plainClasses = (part) => classOf(part).split(/\s+/).filter((name) => !/[:[\d]|^Mui|^(?:bg|text|border|items|justify|css)-/.test(name));

function pictureOf(part) {
  const style = styleOf(part);
  return fileOf(/url\("(.*?)"\)/.exec(`${style.content} ${style.backgroundImage}`)?.[1]);
}

function iconClues(part) {
  const source = part.getAttribute("src") ?? (part.localName === "use" ? part.href.baseVal : "");
  const icons = classOf(part).split(/\s+/).map((name) => name.replace(/-\d$/, "")).filter((name) => !/[:[\d]|^Mui/.test(name)).filter((name) => /^(?:fa|bi|mdi|ph|ti|ri|pi|lucide|feather)-|icon(?![_-]?only)/i.test(name));
  const testId = part.localName === "svg" ? part.getAttribute("data-testid") : null;
  return [fileOf(source), part.getAttribute("data-icon") ?? testId ?? "", icons.join(" ")];
}

const opensList = (element) => element.getAttribute("aria-haspopup") === "listbox";
const holdsValue = (element) => isEditor(element) || element.matches("[aria-haspopup]:not([aria-haspopup=false])") || element.getAttribute("role") === "combobox";

/** The name that the developer gave outright: by ARIA, or with a <label>. */
function givenName(element, labels) {
  const labelled = labels?.map((label) => contentOf(label)).find((text) => text.trim()) ?? "";
  if (element.hasAttribute("aria-labelledby")) {
    const isItsValue = (each) => each.getAttribute("role") === "option" || (element.contains(each) && !each.hasAttribute("aria-label"));
    const others = referredBy(element, "aria-labelledby").filter((each) => !(holdsValue(element) && isItsValue(each)));
    const text = others.map((each) => each.getAttribute("aria-label") ?? contentOf(each)).join(" ");
    // What follows the label itself is its help text.
    if (text.trim()) return labelled && others.length === 1 && clean(text).startsWith(clean(labelled)) ? labelled : text;
  }
  return element.getAttribute("aria-label")?.trim() || labelled;
}

/** A label may go on, in a second line, to describe its field. */
function firstLineOf(label) {
  const lines = label?.querySelector("select") ? [] : (label?.innerText.trim().split("\n") ?? []);
  return lines.length > 1 ? lines[0] : undefined;
}

/** A component's only control goes by the name that its host was given. */
function hostName(element, labels) {
  const root = element.getRootNode(), { host } = root;
  if (!host || root.querySelectorAll("input,select,textarea,button,a[href]").length > 1) return "";
  return givenName(host, labels.get(host)) || host.getAttribute("label") || host.title || hostName(host, labels);
}

const CHECKBOX_CLASS = /(?:^|[\s_-])(?:checkbox|switch)(?:$|\s)/i;
const CHECKED_CLASS = /(?:^|[\s_-])(?:checked|on|active|selected)(?:$|\s)/i;
const DROPDOWN_CLASS = /(?:^|[\s_-])(?:sel|select|dropdown|picker|combo|combobox)(?:$|[\s_-])/i;

/** For a tick box that is only drawn. */
function looksChecked(element) {
  const marked = (part) => CHECKED_CLASS.test(classOf(part)) || part.matches("[data-checked=''],[data-checked=true],[data-state=checked],[data-state=on]");
  const row = element.closest("td:first-child")?.parentElement;
  return marked(element) || [...element.children].some(marked) || /(?:^|[\s_-])selected(?:$|\s)/.test(row ? classOf(row) : "");
}

const isRounded = ({ borderTopLeftRadius: radius }, { height }) => parseFloat(radius) >= (radius.endsWith("%") ? 50 : height / 2 - 1);

/** A round knob at one end of a rounded track, which is all that some switches say of themselves. */
function drawnSwitchIn(element) {
  const knobs = element.querySelectorAll(":is(div,span):only-child:empty");
  if (knobs.length !== 1 || knobs[0].parentElement.textContent.trim()) return null;
  const [[knob, track], [inner, outer]] = [styleOf, (each) => each.getBoundingClientRect()].map((read) => [read(knobs[0]), read(knobs[0].parentElement)]);
  const isATrack = outer.height >= 12 && outer.width > 1.5 * outer.height && outer.width < 2.7 * outer.height && isRounded(track, outer);
  const isAKnob = Math.abs(inner.width - inner.height) < 2 && inner.height > 0.6 * outer.height && isRounded(knob, inner);
  const offCentre = (inner.left + inner.right - outer.left - outer.right) / 2;
  return isATrack && isAKnob && Math.abs(offCentre) > 3 ? { isOn: offCentre > 0 !== (track.direction === "rtl") } : null;
}

/** The sign that a style sheet puts between the parts of a path. */
function separatorAfter(element) {
  if (!element.nextElementSibling || element.nextSibling !== element.nextElementSibling) return "";
  const contents = [styleOf(element, "::after").content, styleOf(element.nextSibling, "::before").content];
  return contents.map((each) => /^"\s*([/>›»·|])\s*"$/.exec(each)?.[1]).find(Boolean) ?? "";
}

/** The words that a style sheet writes on an empty control. */
function generatedText(element) {
  const said = ["::before", "::after"].map((each) => /^"(.*)"$/.exec(styleOf(element, each).content)?.[1] ?? "").join(" ");
  return /\p{Lu}\p{L}|\p{sc=Han}/u.test(said) ? said : "";
}

function buttonName(element) {
  if (element.localName !== "input") return element.hasChildNodes() ? contentOf(element) : generatedText(element);
  return element.getAttribute("alt") || element.value || { submit: "Submit", reset: "Reset" }[element.type] || "";
}

const KEY_ATTRIBUTES = ["data-testid", "data-test-id", "data-test", "data-cy", "flt-semantics-identifier", "id", "name"];
const GENERATED_ID = /^(?:flt-semantic-node-|ui-id-|ember\d|mui-\d|radix-|headlessui-)|[:«_]r_?[0-9a-z]+[:»_]$/;

function keyOf(element) {
  const present = element.getAttributeNames();
  for (const name of KEY_ATTRIBUTES) {
    const key = present.includes(name) && element.getAttribute(name);
    if (key && !GENERATED_ID.test(key)) return key.toWellFormed();
  }
  return undefined;
}
