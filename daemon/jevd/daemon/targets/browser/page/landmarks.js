// The named parts of the page that enclose a box: landmarks, and sections under their headings.

const LIST_NAMES = new Set(["ul", "ol", "dl", "list", "feed"]);
const LANDMARKS = new Map([
  ...["header", "footer", "navigation", "toolbar", "table", "form", "main"].map((name) => [name, name]),
  ["banner", "header"], ["contentinfo", "footer"], ["aside", "sidebar"], ["complementary", "sidebar"], ["nav", "navigation"],
  ["menubar", "navigation"], ["grid", "table"], ["treegrid", "table"], ["tree", "list"], ...[...LIST_NAMES].map((name) => [name, "list"]),
]);
const LANDMARK_WORDS = new Map([
  ...["header", "footer", "sidebar", "toolbar"].map((name) => [name, name]),
  ["masthead", "header"], ["topbar", "header"], ["sidenav", "sidebar"], ["sider", "sidebar"], ["aside", "sidebar"],
  ...["pagination", "paginator", "pager"].map((name) => [name, "navigation"]),
]);
// `has-sidebar` and `sidebar-open` tell a state of the page, and a table's header is not one of the page.
const LANDMARK_NAME = new RegExp(
  `^(?!(?:.*-)?(?:has|with|without|no|show|hide|is|toggle|open|close|layout-fixed|table|grid|column|col|row|cell)-)(?:.*-)?` +
    `(${[...LANDMARK_WORDS.keys()].join("|")})(?:-(?:wrapper|wrap|container|root|inner|content|nav|menu|bar|left|right|top|bottom))?$`,
);
const MENU_CLASS = /(?:^|[\s_-])(?:nav|navbar|menu|pagination|pager|breadcrumbs?|tabs)(?:$|[\s_-])/i;
const NO_LANDMARKS = [];
const landmarkByNames = new Map();
const landmarkLists = new Map();

function landmarkNamed(names) {
  if (!/head|foot|side|bar|pagin|pager/i.test(names)) return null;
  if (!landmarkByNames.has(names)) {
    if (landmarkByNames.size > 2000) landmarkByNames.clear();
    // CSS modules put a hash after the name.
    const spelt = names.replace(/__(?=[\w-]*[\dA-Z])[\w-]{5}(?!\S)/g, "").replace(/([a-z])([A-Z])/g, "$1-$2").toLowerCase();
    const tokens = spelt.replace(/[_-]+/g, "-").replace(/\b(side|tool|top)-(bar|nav)\b/g, "$1$2").split(/\s+/);
    landmarkByNames.set(names, LANDMARK_WORDS.get(tokens.map((token) => LANDMARK_NAME.exec(token)?.[1]).find(Boolean)));
  }
  return landmarkByNames.get(names);
}

/** Equal lists are one array, which is then sent once. */
function withLandmark(outer, landmark) {
  if (!landmark || outer.includes(landmark)) return outer;
  const key = `${outer} ${landmark}`;
  if (!landmarkLists.has(key)) landmarkLists.set(key, [...outer, landmark]);
  return landmarkLists.get(key);
}

function landmarksOf({ element, tag, ariaRole, part }, outer, names) {
  const told = ariaRole === "region" && LANDMARK_WORDS.get(element.ariaLabel?.toLowerCase());
  const named = told || (names && !part && tag !== "body" && tag !== "html" && landmarkNamed(names));
  // What holds the page's data only tells of its header or footer: `empty-footer`.
  const content = named === "header" || named === "footer" ? "main,[role=main],thead" : "main,[role=main]";
  const byName = named && !element.querySelector(content) ? named : null;
  const byTag = ariaRole === "presentation" || ariaRole === "none" ? null : LANDMARKS.get(ariaRole) ?? LANDMARKS.get(tag);
  return withLandmark(withLandmark(outer, byName), byTag);
}

/** Whether the items within are ways to go somewhere, and not records. */
function navigates({ element, tag, ariaRole, place, parent }, zone, names) {
  if (zone === "navigation" || zone === "menu" || ariaRole === "menubar" || ariaRole === "tablist" || ariaRole === "toolbar") return true;
  if (!LIST_NAMES.has(ariaRole ?? tag)) return false;
  const isOneLink = (item) => (item.querySelector("a,button")?.textContent.trim() ?? "") === item.textContent.trim();
  const isInBar = place.landmarks.some((each) => each === "header" || each === "footer" || each === "toolbar");
  const isWrapped = isInBar && MENU_CLASS.test(`${classOf(parent.element)} ${parent.element.getAttribute("id")}`);
  return MENU_CLASS.test(names) || isWrapped || (isInBar && [...element.children].every(isOneLink));
}

const NO_NAMES = [];
const CAPTION_LEVEL = 0; // no heading ends it, as it lasts as long as its element
const GROUP_LEVEL = 7;
const isAside = ({ landmarks }) => landmarks.includes("sidebar") || landmarks.includes("footer");

/** `holder` is the nearest element that makes a section. */
function openSection(name, level, holder, place, current) {
  const hasEnded = (section) =>
    (level && section.level >= level && (!section.holder || section.holder === holder)) || (isAside(section.place) && !isAside(place));
  let outer = current;
  while (outer && hasEnded(outer)) outer = outer.outer;
  // A dialog lies over the page, and in none of its sections.
  if (outer && outer.place.dialog !== place.dialog) outer = undefined;
  const outers = outer ? [outer.name, ...outer.outers].filter((each) => each !== name) : NO_NAMES;
  return { name, level, holder, place, outer, outers: outers.length ? outers.slice(0, 8) : NO_NAMES };
}

/** The buttons and bracketed links at the end of a title, which are no part of its name. A plain link may be: "Posts by Ann". */
function toolsOf(title, records) {
  const tools = { start: undefined, records: [] };
  for (const child of [...title.element.childNodes].reverse()) {
    const text = child.textContent.trim(), held = records.filter(({ element }) => child.contains(element));
    if (!held.length && !WORDY.test(text)) continue;
    const isTool = held.length && (held.every(({ role }) => role === "button") || !WORDY.test(text) || /^\[.*\]$/s.test(text));
    if (!isTool || !WORDY.test(contentOf(title.element, child))) break;
    tools.start = child;
    tools.records.push(...held);
  }
  return tools;
}

const CARD_HEAD_CLASS = /(?:^|[\s_-])(?:card|panel|box|widget)[_-]*(?:head|header|heading|title)(?:$|\s)/i;
const BOLD_CLASS = /(?:^|[\s-])(?:semi)?bold(?:$|\s)/;
const BOLD_TAGS = new Set(["b", "strong"]);
const hasTextAt = (node) => node?.nodeType === 3 && WORDY.test(node.data);

/** The name of a group that has no heading, from a card's header or a bold line that stands above all else in it. */
function plainTitleOf({ element }) {
  const head = element.firstElementChild, next = head?.nextElementSibling;
  if (!next) return "";
  const names = classOf(head), only = head.firstChild === head.lastChild ? head.firstElementChild : null;
  if (!(BOLD_TAGS.has((only ?? head).localName) || BOLD_CLASS.test(names) || CARD_HEAD_CLASS.test(names))) return "";
  if (hasTextAt(head.previousSibling) || hasTextAt(head.nextSibling) || head.matches("label,a,button") || !isDrawn(head)) return "";
  // Above a lone field it is a label.
  const isGroup = element.querySelector("button,a[href],ul,ol,table") || element.querySelectorAll("input,select,textarea").length > 1;
  if (!isGroup || element.querySelector("h1,h2,h3,h4,h5,h6,legend,[role=heading]")) return "";
  if (next.getBoundingClientRect().top < head.getBoundingClientRect().bottom - 2) return "";
  const tools = [...head.children].find((child) => child.matches("button,a,:has(button,a)"));
  const title = clean(contentOf(head, tools));
  return title.replace(/\(.*\)$/, "").length <= 60 && /\p{L}/u.test(title) && !/[.!?。！？]$/.test(title) ? title : "";
}

function levelOf({ tag, ariaRole, element }) {
  if (tag === "tr") return GROUP_LEVEL;
  if (ariaRole === "heading" && element.hasAttribute("aria-level")) return Number(element.getAttribute("aria-level")) || 2;
  return tag === "legend" || tag === "caption" ? CAPTION_LEVEL : Number(tag[1]) || 2;
}
