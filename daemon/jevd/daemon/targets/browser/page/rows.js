// The row, card or dialog of each control, and the text beside a field.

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
  const cells = blocks.slice(range.from, Math.min(range.to, range.from + MOST_CELLS)).filter(isCell);
  return { scope, cells, texts: cells.map((block) => (block.text.length > 300 ? block.text.slice(0, 300).toWellFormed() : block.text)) };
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
  const standsAlone = label && !before && !after && FIELD_ROLES.has(record.role);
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
  if (!box || within?.tag === "tr") return null;
  // A grid with no element for a row: its cells lie between one namesake and the next.
  let first = record;
  while (holds(box, first.before)) first = first.before;
  const leads = hasBlock(blocks, { from: box.from, to: first.box.from }, tells);
  const range = leads
    ? { from: Math.max(holds(box, before) ? before.box.to : box.from, record.box.to - 8), to: record.box.to }
    : { from: record.box.from, to: Math.min(holds(box, after) ? after.box.from : box.to, record.box.from + 8) };
  return hasBlock(blocks, range, tells) ? rowFrom(blocks, range, box.element) : null;
}

function findRows(blocks, records) {
  const lastNamed = new Map();
  for (const record of records) {
    if (!lastNamed.has(record.role)) lastNamed.set(record.role, new Map());
    const ofRole = lastNamed.get(record.role);
    record.before = ofRole.get(record.label);
    if (record.before) record.before.after = record;
    ofRole.set(record.label, record);
  }
  for (const record of records) {
    const box = structuralBox(blocks, record) ?? record.box.place.fixed?.asDialog;
    const shared = box ? holds(box, record.before) || holds(box, record.after) : record.before || record.after;
    record.row = (shared && separatingRow(blocks, record, box)) || (box ? rowOfBox(blocks, box) : null);
  }
}

/** The widest box, a few levels up at most, in which this is the only field. */
function wrapperOf(records, record) {
  let wrapper = record.box;
  for (let box = wrapper.parent, levels = 0; box && levels < 4 && box.last - box.first < 8; box = box.parent, levels++) {
    if (records.slice(box.first, box.last).some((each) => each !== record && FIELD_ROLES.has(each.role))) break;
    if (box.tag === "form" || box.tag === "body") break;
    wrapper = box;
  }
  return wrapper;
}

function columnHeading(box) {
  const cell = box.element.closest("td");
  const heading = cell?.closest("table").rows[0].cells[cell.cellIndex];
  return heading?.localName === "th" ? asLabel(contentOf(heading)) : "";
}

/** The text that serves as the label of a field that has none: after a tick box, before anything else. */
function captionOf(blocks, records, record) {
  const { box } = record;
  const wrapper = wrapperOf(records, record);
  const around = wrapper.parent ?? wrapper;
  const captionAt = (index) => {
    const block = blocks[index];
    if (!block?.shown || block.kind || !isPlain(block) || block.box.place.control?.role === "label") return null;
    const lines = block.raw.split(LINE_BREAK).map(asLabel).filter(Boolean);
    const text = lines.at(index < box.from ? -1 : 0);
    const isLink = lines.length === 1 && block.box.place.control?.role === "link" && !box.place.item;
    return text.length <= 120 && !isLink ? { text, isLabel: block.box.tag === "label" } : null;
  };
  const [previous, next] = [records[box.first - 1], records[box.last]];
  const before = box.from > around.from && !(previous?.box.from >= box.from && FIELD_ROLES.has(previous.role)) ? box.from - 1 : -1;
  const after = box.to < around.to && !(next?.box.to <= box.to && FIELD_ROLES.has(next.role)) ? box.to : -1;
  const order = record.role === "checkbox" || record.role === "radio" ? [after, before] : [before, after];
  const inWrapper = (index) => index >= wrapper.from && index < wrapper.to;
  const choices = box.place.item ? order.filter(inWrapper) : [...order.filter(inWrapper), order[0]];
  return choices.map(captionAt).find(Boolean);
}
