// The tables, lists and repeated cards of the page: which row a box is in, and under which heading.
// A position is as NOWHERE: `row` and `group` are ids, `item` is the row's box, and `headed` says that its table has headings.

const NOWHERE = { row: undefined, group: undefined, column: undefined, headed: false, item: null };
const TABLE = 1, ROW = 2, CELL = 3;
const TABLE_PARTS = new Map([
  ["table", TABLE], ["grid", TABLE], ["treegrid", TABLE], ["tr", ROW], ["row", ROW],
  ...["td", "th", "cell", "gridcell", "columnheader", "rowheader"].map((name) => [name, CELL]),
]);
const SORT_MARKS = /sort[\w-]*?(?:options|priority|order|index|indicator|badge)|caret|arrow|icon|sr-only|visually-?hidden/i;
const SORT_ARROWS = /[▲△▴▵▼▽▾▿↑↓⇅⇵↕⬆⬇⬍\p{Co}]\ufe0f?(?: ?\d$)?/gu;

function withoutSortMarks(element) {
  let text = "";
  for (const child of childrenOf(element)) {
    if (child.nodeType === 3) text += child.data;
    if (child.nodeType !== 1 || UNSEEN_TAGS.has(child.localName) || FIELD_TAGS.has(child.localName)) continue;
    if (child.matches("svg,[aria-hidden=true],[role=img],[role=menu]") || SORT_MARKS.test(classOf(child))) continue;
    const { display } = styleOf(child);
    if (display !== "none") text += display === "inline" && child.localName !== "br" ? withoutSortMarks(child) : ` ${withoutSortMarks(child)} `;
  }
  return text;
}

const headingText = ({ element }) => asLabel((withoutSortMarks(element).trim() || contentOf(element)).replace(SORT_ARROWS, ""));
const isHeadingCell = ({ tag, ariaRole, element }) => ariaRole === "columnheader" || (tag === "th" && ariaRole !== "rowheader" && element.scope !== "row");

const isACaptionCell = (cell) => /[:：]\s*$/.test(cell.textContent) && !cell.querySelector("input,select,textarea");

/** It has fields, and no words but their captions. */
function isALineOfAForm(row, cells) {
  const worded = row.last > row.first ? cells.filter((cell) => cell.to > cell.from) : [];
  return worded.length > 0 && worded.every(({ element }) => isACaptionCell(element)) && Boolean(row.element.querySelector("input,select,textarea"));
}

function spanOf({ attributed, element }, name) {
  const span = attributed && Number(element.getAttribute(name) ?? element.getAttribute(`aria-${name}`));
  return span > 1 ? Math.min(span, 1000) : 1;
}

class Table {
  rows = [];
  headings = [];
  width = 0;
  hasData = false;
  continues = false;

  constructor(box) {
    this.box = box;
    this.group = idOf(box.element);
  }

  /** Gives each cell its column, past the cells that span down from above, and reads the headings. */
  layOut() {
    const takenUntil = [];
    this.rows.forEach((row, index) => {
      let column = 0;
      for (const cell of row.cells) {
        while (takenUntil[column] > index) column++;
        const told = cell.attributed && Number(cell.element.getAttribute("aria-colindex"));
        cell.column = told > 0 && told <= 1000 ? told - 1 : column;
        column = cell.column + spanOf(cell, "colspan");
        const down = spanOf(cell, "rowspan");
        if (down > 1) for (let each = cell.column; each < column; each++) takenUntil[each] = index + down;
      }
      this.width = Math.max(this.width, column);
    });
    for (const row of this.rows) {
      row.kind = this.#kindOf(row);
      this.hasData ||= row.kind === "data";
      if (row.kind !== "heading") continue;
      for (const cell of row.cells) {
        const text = (cell.heading = headingText(cell));
        if (text) for (let left = spanOf(cell, "colspan"); left--; ) this.headings[cell.column + left] = text;
      }
    }
  }

  /** A "note" stands across the columns: a group's title, a total, or "No results". Or it is a line of a form. */
  #kindOf({ box, cells }) {
    const part = box.parent.tag, [first] = cells;
    if (part === "tfoot" || (box.to === box.from && box.last === box.first)) return "note";
    if (cells.length === 1 && first.column === 0) {
      const isAcross = spanOf(first, "colspan") > 1 || (this.width > 1 && (!this.hasData || first.tag === "th"));
      if (isAcross || EMPTY_CLASS.test(`${classOf(box.element)} ${classOf(first.element)}`)) return "note";
    }
    if (!this.headings.length && isALineOfAForm(box, cells)) return "note";
    const heads = cells.some(isHeadingCell) && cells.every((cell) => isHeadingCell(cell) || cell.to === cell.from);
    if (part === "thead" || (heads && !this.hasData && !this.headings.length)) return "heading";
    // Some tables stack their headings, or repeat them further down.
    return heads && cells.length > 1 && cells.every(isHeadingCell) ? "heading" : "data";
  }

  /** To keep its headings in view, a grid may draw them as one table and its rows as the next, or each as its own. */
  continueFrom(above) {
    const isHeadOnly = above.headings.length && above.rows.every((row) => row.kind === "heading");
    const isNextRow = above.continues && above.rows.length === 1 && this.rows.length === 1 && above.width === this.width;
    const spare = above.width - this.width; // a column above the scroll bar
    const adjoins = above.box.to === this.box.from;
    if ((isHeadOnly || isNextRow) && adjoins && !this.headings.length && (spare === 0 || spare === 1 || !this.hasData)) {
      Object.assign(this, { headings: above.headings, group: above.group, continues: true });
    }
  }

  place() {
    const { headings, group } = this, headed = headings.length > 0;
    const outer = positionOf(this.box.parent);
    if (this.box.place.navigates || /^(?:presentation|none)$/.test(this.box.ariaRole)) return;
    if (outer.item && !headed && this.rows.length === 1) return; // it lays out a part of a record
    for (const { box, cells, kind } of this.rows) {
      const row = kind === "data" ? idOf(box.element) : undefined;
      // A table with no headings of its own may stand in a cell that has one.
      box.position = { row, group, column: headed ? undefined : outer.column, headed: headed || outer.headed, item: row ? box : null };
      if (!headed || kind === "note") continue;
      for (const cell of cells) cell.position = { row, group, column: cell.heading || headings[cell.column], headed, item: box.position.item };
    }
  }
}

/** `parts` are the boxes of tables, rows and cells, in the order of the page. */
function placeTables(parts) {
  const tables = new Map();
  const around = (box, part) => {
    do box = box.parent;
    while (box && box.part !== part && box.part !== TABLE);
    return box?.part === part ? box : null;
  };
  for (const box of parts) {
    if (box.part === CELL) around(box, ROW)?.cells.push(box);
    else if (box.part === ROW) {
      const holder = around(box, TABLE) ?? box.parent;
      if (!tables.has(holder)) tables.set(holder, new Table(holder));
      tables.get(holder).rows.push({ box, cells: (box.cells = []), kind: "data" });
    }
  }
  let above = null;
  for (const table of tables.values()) {
    table.layOut();
    if (above) table.continueFrom(above);
    table.place();
    above = table;
  }
}

const NO_CARDS = new Set([
  "html", "body", "main", "header", "footer", "aside", "fieldset", "p", "label", "button", "table", "thead", "tbody", "tfoot", "ul", "ol",
  "dt", "dd", "h1", "h2", "h3", "h4", "h5", "h6", "tabpanel", "tab", "option", "radio", "checkbox", "combobox", "rowgroup",
]);
const LIST_CLASS = /(?:^|[\s_-])(?:list|cards|items|results|feed)(?:$|\s)|[a-z]List(?:$|[\s_])/;
const EMPTY_CLASS = /(?:^|[\s_-])(?:empty|placeholder|no-?(?:results?|data|items?))(?:$|[\s_-])/i;
const NOT_IN_A_CARD = "table th,table thead,tr + tr,tbody + tbody,[role=table],[role=grid],h1"; // a lone row may only lay it out
const MOST_BLOCKS_IN_A_ROW = 12;

const buildOf = (element) => [element, ...element.children].map(classOf).join();

/** A panel has the class of a card too. What it lists is built alike, and has more than a caption and a value. */
function holdsRecords(element) {
  const isARecord = (each) => each.childElementCount > 2 && each.querySelector("a[href],button");
  const areTwoRecords = (one, other) => isARecord(one) && isARecord(other) && buildOf(one) === buildOf(other);
  return [...element.querySelectorAll("div + div[class]")].some((each) => areTwoRecords(each, each.previousElementSibling));
}

/** Whether a box with no tag or role for it is one of a list's records. `outer` is the record around it, if any. */
function isCard(box, outer) {
  const { element, display, parent } = box, blocks = box.to - box.from;
  if (!blocks || blocks > MOST_CELLS || display === "inline" || display === "contents" || box.part || outer?.part) return false;
  if (NO_CARDS.has(box.ariaRole ?? box.tag) || (box.place.landmarks !== parent.place.landmarks && box.tag !== "form")) return false;
  const named = box.tag === "article" || (box.attributed && CARD_CLASS.test(classOf(element)));
  // The cells and lines of a record are alike too.
  if (outer && outer.to - outer.from <= MOST_BLOCKS_IN_A_ROW && !(named && blocks > 1)) return false;
  const isListed = LIST_CLASS.test(classOf(parent.element)) || parent.ariaRole === "list" || parent.ariaRole === "feed";
  if (!named && !isListed && (box.tag === "section" || (blocks === 1 && box.last === box.first && !classOf(element)))) return false;
  // A list that is down to one record has nothing to repeat.
  const isAlone = !outer && (isListed ? named || parent.element.childElementCount === 1 : named && parent.element.childElementCount === 1);
  if (!isAlone && !isRepeated(element)) return false;
  if (element.querySelector(NOT_IN_A_CARD) || (!named && element.querySelector("ul,ol,[role=list]")) || holdsRecords(element)) return false;
  // The lines of a form are not records.
  return !element.querySelector("select,textarea,input:not([type=checkbox],[type=hidden],[type=submit],[type=button])") ||
    (!isAlone && Boolean(element.querySelector("button,a[href],[type=submit],[type=button]")));
}

/** Items that run on in a line within a row, as its tags do, are part of that row. */
function isListItem({ tag, ariaRole, display, place, parent }) {
  return (ariaRole === "listitem" || (ariaRole ?? tag) === "li") && !place.navigates && !(parent.place.item && display.startsWith("inline"));
}

function positionOf(box) {
  if (!box) return NOWHERE;
  if (box.position) return box.position;
  const outer = box === box.place.dialog ? NOWHERE : positionOf(box.parent);
  const { place, parent } = box;
  if (place.navigates || place.kind === "error" || !parent || box === place.dialog) return (box.position = outer);
  const isOnlyAnIcon = outer.item && box.to === box.from; // a record's buttons may be marked up as a list
  const isItem = (isListItem(box) && !isOnlyAnIcon) || isCard(box, outer.item);
  if (!isItem || (box.attributed && EMPTY_CLASS.test(classOf(box.element)))) return (box.position = outer);
  // Each item may have a wrapper of its own.
  let list = parent;
  while (list.parent && list.to - list.from === box.to - box.from && list.element.childElementCount === 1 && !LIST_NAMES.has(list.ariaRole ?? list.tag)) list = list.parent;
  return (box.position = { ...outer, row: idOf(box.element), group: idOf(list.element), item: box });
}

/** The heading above each of a row's texts. Rows that are built alike share one array, which is then sent once. */
function columnsOf(record, walk) {
  const { row, box } = record;
  if (!row || !positionOf(box).headed) return undefined;
  if (row.columns) return row.columns;
  const columns = row.texts.map((_, index) => positionOf(row.cells[index]?.box).column ?? "");
  if (!areSame(columns, walk.lastColumns)) walk.lastColumns = columns;
  return (row.columns = walk.lastColumns);
}
