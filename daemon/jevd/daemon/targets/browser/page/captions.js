// The text beside a field that serves as its label, where it was given none.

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
  const heading = cell?.closest("table")?.rows[0].cells[cell.cellIndex];
  return heading?.localName === "th" ? asLabel(contentOf(heading)) : "";
}

const LABEL_MARKS = "label,[class*=label i],[class*=lbl i]";
const WIDGET_PARTS = "[role=toolbar],[class*=toolbar i],[class*=placeholder i],[class*=singleValue],[class*=single-value]";

/** The text before a widget, past its own toolbar and placeholder. */
function blockBefore(blocks, box) {
  return blocks.slice(Math.max(0, box.from - 30), box.from).findLast((block) => block.shown && isPlain(block) && !block.box.element.closest(WIDGET_PARTS));
}

/** A label that nothing ties to the widget after it: it names no field, or the hidden one that the widget replaces. */
function labelBefore({ blocks, records }, box) {
  const block = blockBefore(blocks, box);
  const label = block?.text.length <= 120 && block.box.element.closest(LABEL_MARKS);
  if (!label || label.contains(box.element)) return undefined;
  const takesIt = ({ element, role, rect, box: { from } }) =>
    rect && FIELD_ROLES.has(role) && blocks[from - 1] === block && !element.closest(WIDGET_PARTS);
  const isTied = label.control?.getBoundingClientRect().height > 1;
  return isTied || records.slice(Math.max(0, box.first - 3), box.first).some(takesIt) ? undefined : asLabel(block.text);
}

/** An editor stands under its heading and toolbar, and a hidden file input beside the button that opens it. */
function widgetCaption({ blocks, records }, record) {
  const { from, to } = wrapperOf(records, record);
  const within = blocks.slice(from, Math.min(to, from + 8)).filter((block) => block.shown && !block.kind);
  if (record.role === "file") return asLabel((within.find(isPlain) ?? within[0])?.text ?? "");
  const above = blockBefore(blocks, record.box);
  return above?.text.length <= 60 ? asLabel(above.text) : "";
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
