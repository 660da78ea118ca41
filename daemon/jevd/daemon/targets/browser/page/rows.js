// The row, card or dialog of each control.

const MOST_CELLS = 40;
const CARD_CLASS = /(?:^|[\s_-])(?:card|item|tile|entry|result)(?:$|\s)/i;
const FIELD_ROLES = new Set(["textfield", "dropdown", "checkbox", "radio", "switch", "slider", "file"]);

const isCell = (block) => !block.box.place.revealed;
const isPlain = (block) => isCell(block) && block.box.place.control?.role !== "button";

function hasBlock(blocks, { from, to }, test) {
  for (let index = from; index < to; index++) if (test(blocks[index])) return true;
  return false;
}

function rowFrom(blocks, range, scope) {
  const cells = blocks.slice(range.from, Math.min(range.to, range.from + MOST_CELLS)).filter(isCell).flatMap(cellsOf);
  return { scope, cells, columns: null, texts: cells.map((block) => (block.text.length > 300 ? block.text.slice(0, 300).toWellFormed() : block.text)) };
}

function rowOfBox(blocks, box) {
  if (box.row) return box.row;
  box.row = rowFrom(blocks, box, box.element);
  const title = box === box.place.dialog && clean(box.element.getAttribute("aria-label") ?? "");
  if (title && !box.row.texts.includes(title)) box.row.texts.push(title);
  return box.row;
}

const holds = (box, record) => record !== undefined && record.box.first >= box.first && record.box.first < box.last;

/** The nearest box that is built like a row, and says more than the control itself does. */
function structuralBox(blocks, record) {
  const { label, before, after } = record;
  const saysMore = (block) => isCell(block) && block.text !== label && asLabel(block.text) !== label;
  const picksItsRow = record.role === "checkbox" && record.element.hasAttribute("aria-label"); // "Select task 4"
  const standsAlone = label && !before && !after && FIELD_ROLES.has(record.role) && !picksItsRow;
  for (let box = record.box; box && box.tag !== "body"; box = box.parent) {
    if (box === box.place.dialog) return box;
    if (box.to - box.from > MOST_CELLS) return record.box.place.dialog;
    if (box.tag === "td" || box.tag === "th" || (box === record.box && box.to - box.from < 2)) continue;
    if (ITEM_NAMES.has(box.ariaRole ?? box.tag)) {
      if (hasBlock(blocks, box, saysMore)) return box;
    } else if (!standsAlone && hasBlock(blocks, box, (block) => isPlain(block) && saysMore(block))) {
      if (box.tag !== "p" && box.place.item?.tag === "tr") continue;
      if (CARD_CLASS.test(classOf(box.element)) ? !box.place.item || box.tag === "li" : isRepeated(box.element) && box.tag !== "p") return box;
    }
  }
  return null;
}

/** For a control with namesakes: the text that goes with it and with none of them. */
function separatingRow(blocks, record, within) {
  const { before, after, label } = record;
  const tells = (block) => isPlain(block) && block.text !== label;
  let box = record.box.parent;
  for (; box && !holds(box, before) && !holds(box, after); box = box.parent) {
    if (box.to - box.from <= MOST_CELLS && hasBlock(blocks, box, tells)) return rowOfBox(blocks, box);
  }
  if (!box || within?.tag === "tr" || record.box.place.item?.tag === "tr") return null;
  // A grid with no element for a row: its cells lie between one namesake and the next.
  let first = record;
  while (holds(box, first.before)) first = first.before;
  const leads = hasBlock(blocks, { from: box.from, to: first.box.from }, tells);
  const range = leads
    ? { from: Math.max(holds(box, before) ? before.box.to : box.from, record.box.to - 8), to: record.box.to }
    : { from: record.box.from, to: Math.min(holds(box, after) ? after.box.from : box.to, record.box.from + 8) };
  return hasBlock(blocks, range, tells) ? rowFrom(blocks, range, box.element) : null;
}

/** A row with no words of its own may yet be told by its column, or by what its fields hold. */
function wordlessRow(blocks, record) {
  let { box } = record;
  if (box.place.item?.tag === "tr") return rowOfBox(blocks, box.place.item);
  while (box.parent && !holds(box.parent, record.before) && !holds(box.parent, record.after)) box = box.parent;
  return box.last - box.first > 1 && !FIELD_ROLES.has(record.role) ? rowOfBox(blocks, box) : null;
}

/** One of several lines that hold nothing but fields and icons, as a form's sub-records do. */
function rowOfFields(blocks, record) {
  const row = record.box.place.item?.tag === "tr" ? null : wordlessRow(blocks, record);
  return row && !row.texts.length && isRepeated(row.scope) && row.scope.querySelector("input[type=text]") ? row : null;
}

function findRows({ blocks, tableParts }, records) {
  const lastNamed = new Map();
  for (const record of records) {
    if (!lastNamed.has(record.role)) lastNamed.set(record.role, new Map());
    const ofRole = lastNamed.get(record.role);
    record.before = ofRole.get(record.label);
    if (record.before) record.before.after = record;
    ofRole.set(record.label, record);
  }
  const spanning = spansIn(tableParts);
  for (const record of records) {
    const box = structuralBox(blocks, record) ?? record.box.place.fixed?.asDialog;
    const shared = box ? holds(box, record.before) || holds(box, record.after) : record.before || record.after;
    record.row = (shared && (rowOfFields(blocks, record) ?? separatingRow(blocks, record, box))) || (box ? rowOfBox(blocks, box) : null);
    const { item } = record.box.place;
    if (shared && !record.row) record.row = wordlessRow(blocks, record);
    if (item?.tag === "tr" && record.row?.scope === item.element) addTableHeadings(record, item, spanning);
    else if (record.row?.scope.localName === "dd") addTerm(record);
  }
  addFieldTexts(records);
}

/** The row with cells from outside its element, all of which lie within `scope`. */
function widened(row, scope, before, after = []) {
  const [first, last] = [before, after].map((cells) => cells.map(({ text, box }) => ({ text: asLabel(text), box })).filter(({ text }) => text));
  const texts = (cells) => cells.map(({ text }) => text);
  return { scope, cells: [...first, ...row.cells, ...last], columns: null, texts: [...texts(first), ...row.texts, ...texts(last)] };
}

/** A cell above that spans down belongs to this row too, and namesakes within one row differ by their column. */
function addTableHeadings(record, box, spanning) {
  const row = box.element, group = row.parentElement;
  const shared = holds(box, record.before) || holds(box, record.after);
  const above = spanning.get(row) ?? [];
  if (above.length || shared) record.row = widened(record.row, row.closest("table") ?? group, above, shared ? [{ text: columnHeading(record.box)?.text ?? "" }] : []);
}

function spansIn(tableParts) {
  const spans = new Map();
  for (const box of tableParts) {
    const cell = box.element;
    if (!box.attributed || !(cell.rowSpan > 1)) continue;
    let row = cell.parentElement;
    for (let left = cell.rowSpan; --left > 0 && (row = row.nextElementSibling); ) spans.set(row, [...(spans.get(row) ?? []), { text: contentOf(cell), box }]);
  }
  return spans;
}

function addTerm(record) {
  let term = record.row.scope;
  while (term && term.localName !== "dt") term = term.previousElementSibling;
  if (term) record.row = widened(record.row, term.parentElement, [{ text: contentOf(term) }]);
}

/** Where rows read alike, a button's row is told by what its fields hold. */
function addFieldTexts(records) {
  const readsLike = (record, other) => other?.row && areSame(record.row.texts, other.row.texts);
  const alike = records.filter((each) => each.row && !FIELD_ROLES.has(each.role) && (readsLike(each, each.before) || readsLike(each, each.after)));
  const boxes = new Map(alike.length ? records.map(({ element, box }) => [element, box]) : []);
  for (const record of alike) {
    const fields = [...record.row.scope.querySelectorAll("input")].filter((each) => /^(?:text|email)$/.test(each.type) && !isSecret(each) && isDrawn(each));
    if (fields.length && fields.length < 8) record.row = { ...widened(record.row, record.row.scope, fields.map((each) => ({ text: each.value, box: boxes.get(each) }))), typed: true };
  }
}
