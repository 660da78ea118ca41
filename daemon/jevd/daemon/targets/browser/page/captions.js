// The text beside a field that serves as its label, where it was given none.
// A guess is `{ text, source, isLabel }`. Each source, a block or a table's cell, names one control at most.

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

const LABEL_MARKS = "label,[class*=label i],[class*=lbl i]";
const WIDGET_PARTS = "[role=toolbar],[class*=toolbar i],[class*=placeholder i],[class*=singleValue],[class*=single-value]";
const MOST_TOOLS = 100; // in the toolbars between an editor and its label
const PROMPT = new RegExp(String.raw`^\P{L}*(?:$|${WORDS.prompts}(?!\p{sc=Latin}))`, "iu");
const ASIDE = new RegExp(String.raw`^\P{L}*(?:${WORDS.label_asides})?\P{L}*$`, "iu");
const isAsideOfLabel = ({ text }) => !/\d/.test(text) && ASIDE.test(text);

const isTick = ({ role }) => role === "checkbox" || role === "radio";
const isShownField = (record) => Boolean(record?.rect) && FIELD_ROLES.has(record.role) && !record.element.parentElement?.closest(WIDGET_PARTS);
const isWidget = ({ role, box }) => role === "dropdown" || role === "file" || box.ariaRole === "combobox" || (role === "textfield" && !FIELD_TAGS.has(box.tag));

/** A label may itself be a button, which opens its field's menu. */
const opensFromLabel = ({ text, box: { place } }) => text.length > 1 && place.control?.role === "button" && !place.item && Boolean(place.control.element.parentElement?.closest(LABEL_MARKS));
const mayCaption = (block) => isPlain(block) || opensFromLabel(block);

/** Whether the text is what another control shows or is called, and so no name for the one in `box`. */
function isAnothers({ records }, block, box) {
  if (opensFromLabel(block)) return false;
  const isOther = (control) => control?.box && !control.dropped && !holds(control.box, { box });
  const holders = block.parts?.filter((_, index) => index % 2) ?? [];
  if (holders.some(({ place }) => isOther(place.control) && FIELD_ROLES.has(place.control.role))) return true;
  const { control } = block.box.place;
  if (control?.role === "label") {
    const field = block.box.element.closest("label")?.control?.getBoundingClientRect();
    return field?.height > 1 && field.width > 1;
  }
  if (!isOther(control)) {
    const isCalledSo = (other) => other?.label === asLabel(block.text) && !other.guess && FIELD_ROLES.has(other.role) && other.box.place.item === box.place.item;
    return isCalledSo(records[box.first - 1]) || isCalledSo(records[box.last]);
  }
  // A label may take clicks for its field, and a tick box goes by the title of its row, whatever else that does.
  const ticks = box.record && (isTick(box.record) || box.record.role === "switch");
  if (control.role === "clickable") return !ticks && control.box.tag !== "label" && !control.hoverable;
  return !(control.role === "link" && ticks && box.place.item?.from === control.box.from);
}

/** The text before a widget, past its own toolbar and placeholder, unless another field stands between them. */
function blockBefore(walk, box) {
  const { blocks, records } = walk;
  for (let index = box.from - 1; index >= Math.max(0, box.from - 30); index--) {
    const block = blocks[index];
    if (!block.shown || !mayCaption(block) || isAsideOfLabel(block) || block.box.element.closest(WIDGET_PARTS)) continue;
    const isBetween = (other) => other.box.from > index && other.box.last <= box.first && isShownField(other);
    return isAnothers(walk, block, box) || records.slice(Math.max(0, box.first - MOST_TOOLS), box.first).some(isBetween) ? undefined : block;
  }
  return undefined;
}

/** A label that nothing ties to the widget after it: it names no field, or the hidden one that the widget replaces. */
function labelBefore(walk, box) {
  const block = blockBefore(walk, box);
  const label = block?.text.length <= 120 && block.box.element.closest(LABEL_MARKS);
  return label && !label.contains(box.element) ? { text: asLabel(block.text), source: block, isLabel: true } : undefined;
}

/** An editor or a picker is put right after the hidden field that stores its value. */
function fieldReplacedBy({ records }, record) {
  if (record.role !== "textfield") return undefined;
  for (let box = record.box, levels = 0; box && levels < 6; box = box.parent, levels++) {
    if (records.slice(box.first, box.last).some((each) => each !== record && isShownField(each))) break;
    const field = box.element.previousElementSibling;
    if (field?.matches(isWidget(record) ? "input[id],textarea[id],select[id]" : "select[id]") && !field.getClientRects().length) return field;
  }
  return undefined;
}

/** The <label> still points at that field, or stands before it where the editor gave it another id. */
function labelOfReplaced(walk, record) {
  const field = fieldReplacedBy(walk, record);
  if (!field) return undefined;
  const stray = field.previousElementSibling?.control === null ? field.previousElementSibling : null;
  const label = field.getRootNode().querySelector(`label[for="${CSS.escape(field.id)}"]`) ?? stray;
  return label?.getClientRects().length ? { text: asLabel(contentOf(label)), source: label, isLabel: true, hasList: field.localName === "select" } : undefined;
}

/** A label that names no field stands right before a group that has only this one, however deep. */
function labelOfGroup({ records, blocks }, record) {
  for (let box = record.box.parent, levels = 0; box?.parent && levels < 4; box = box.parent, levels++) {
    if (records.slice(box.first, box.last).some((each) => each !== record && FIELD_ROLES.has(each.role))) break;
    const label = box.element.previousElementSibling, block = blocks[box.from - 1];
    if (label?.localName !== "label" || label.control || !block?.shown || !label.contains(block.box.element)) continue;
    return isAsideOfLabel(block) || (isTick(record) && box.to - box.from === 1) ? undefined : { text: asLabel(block.text), source: block, isLabel: true };
  }
  return undefined;
}

/** A tick box's words usually follow it, but not where it has a cell to itself after a caption. */
function captionCellBefore(record) {
  const cell = isTick(record) ? record.element.closest("td") : null, caption = cell?.previousElementSibling;
  if (!caption || !isACaptionCell(caption) || cell.textContent.trim() || cell.querySelectorAll("input:not([type=hidden])").length > 1) return undefined;
  return { text: asLabel(contentOf(caption)), source: caption, isLabel: true };
}

/** A form that is laid out as a table of two columns has each label in the first, also where that is a link. */
function cellBefore({ element, role }) {
  const cell = element.closest("td"), cells = cell?.parentElement.cells;
  if (role !== "textfield" || cells?.length !== 2 || cells[1] !== cell || cells[0].querySelector("input,select,textarea,button")) return undefined;
  const text = asLabel(contentOf(cells[0]));
  return text.length <= 60 ? { text, source: cells[0], isLabel: false } : undefined;
}

/** Or it gives each label a row of its own, above its field's. */
function rowAbove({ element, role }) {
  let row = element.closest("form tr");
  if (row && !row.previousElementSibling) row = row.parentElement.closest("form tr"); // a table within its cell
  const above = row?.previousElementSibling;
  if (role !== "textfield" || !above || above.querySelector("input,select,textarea,button,th")) return undefined;
  const text = asLabel(contentOf(above.cells?.[0] ?? above));
  const isAlone = row.querySelectorAll("input:not([type=hidden]),select,textarea").length === 1;
  return isAlone && text.length <= 60 ? { text, source: above, isLabel: false } : undefined;
}

/** An editor stands under its heading and toolbar, and a hidden file input beside the button that stands in for it. */
function widgetCaption(walk, record) {
  const { box, role } = record;
  let block;
  if (role === "file") {
    const { from, to } = wrapperOf(walk.records, record);
    const isHidden = record.target !== record.element || box.place.faded;
    const within = walk.blocks.slice(from, Math.min(to, from + 8)).filter((each) => each.shown && !each.kind && (isHidden || !isAnothers(walk, each, box)));
    block = within.find(isPlain) ?? within[0];
  } else {
    block = blockBefore(walk, box);
    if (block?.text.length > 60) return undefined;
    // The title of the page, or of several dropdowns, is not the name of one that can speak for itself.
    const isTitle = block?.kind === "heading" && (hasTwinAfter(walk, record) || (block.box.element.closest("h1") && box.tag !== "select"));
    if (role === "dropdown" && isTitle && shownBy(record)) return undefined;
  }
  return block && { text: asLabel(block.text), source: block, isLabel: false };
}

/** The heading of a real table's column. */
function columnHeading(box) {
  let cell = box;
  while (cell && cell.tag !== "td") cell = cell.parent;
  const text = cell?.position?.column;
  return text && /\p{L}/u.test(text) ? { text, source: cell, isLabel: false } : undefined;
}

/** Whether the tick boxes in `around` follow their texts, as the first has one before it and the last has none after. */
function ticksTrail(records, around) {
  if (around.ticksTrail !== undefined) return around.ticksTrail;
  const ticks = records.slice(around.first, around.last).filter(isTick);
  const alternate = ticks.every((each, index) => each.box.from === around.from + index + 1);
  return (around.ticksTrail = ticks.length > 1 && alternate && ticks.at(-1).box.to === around.to);
}

/** The texts that may be the label of a field, after a tick box and before anything else: within its wrapper, and beyond. */
function captionsOf(walk, record) {
  const { blocks, records } = walk, { box } = record;
  const wrapper = wrapperOf(records, record);
  const around = wrapper.parent ?? wrapper;
  const captionAt = (index) => {
    if (index < box.from && index > wrapper.from && isAsideOfLabel(blocks[index])) index--;
    const block = blocks[index];
    if (!block?.shown || block.kind || !mayCaption(block) || block.box.place.control?.role === "label") return undefined;
    if (isTick(record) && box.element.closest("th")?.contains(block.box.element) === false) return undefined; // another column's heading
    const lines = block.raw.split(LINE_BREAK).map(asLabel).filter(Boolean);
    const text = lines.at(index < box.from ? -1 : 0);
    // Of several lines, a link is only the first.
    const isPastLink = lines.length > 1 && block.box.place.control?.role === "link";
    if (text === "*" || text.length > 120 || (!isPastLink && isAnothers(walk, block, box))) return undefined;
    return { text, source: block, isLabel: block.box.tag === "label" && !box.place.item };
  };
  const [previous, next] = [records[box.first - 1], records[box.last]];
  let before = box.from > around.from && !(previous?.box.from >= box.from && FIELD_ROLES.has(previous.role)) ? box.from - 1 : -1;
  // The other cells are about something else, but the first may name a setting.
  const isInColumn = !isTick(record) && columnHeading(box);
  const cell = isInColumn && before >= 0 && blocks[before].box.element.closest("td,th");
  if (cell && cell !== isInColumn.source.element && before !== box.place.item?.from) before = -1;
  const after = box.to < around.to && !isInColumn && !(next?.box.to <= box.to && FIELD_ROLES.has(next.role)) ? box.to : -1;
  const order = isTick(record) && !ticksTrail(records, around) ? [after, before] : [before, after];
  return [order.filter((index) => index >= wrapper.from && index < wrapper.to).map(captionAt), box.place.item ? undefined : captionAt(order[0])];
}

const shownBy = ({ box, element }) => asLabel((box.tag === "select" ? element.options[0]?.label : contentOf(element)) ?? "");

function hasTwinAfter({ records }, { box }) {
  const next = records[box.last];
  return next?.role === "dropdown" && next.box.from === box.to && isShownField(next) && !next.label;
}

/** Whether a dropdown shows its own name, as opposed to an entry or a request to choose one. */
function showsItsName(walk, record) {
  const { box, element } = record, shown = shownBy(record);
  if (record.role !== "dropdown" || box.tag === "select" || PROMPT.test(shown) || /\d/.test(shown)) return false;
  const entries = [element, ...referredBy(element, "aria-controls")].flatMap((each) => [...each.querySelectorAll("[role=option]")]);
  return entries.length ? !entries.some((each) => clean(each.textContent) && shown.includes(clean(each.textContent))) : hasTwinAfter(walk, record);
}

/** Names the fields that have no label. The closer tie has the first claim to a text, and then the earlier field. */
function guessNames(walk, records) {
  const fields = records.filter((each) => !each.label && FIELD_ROLES.has(each.role));
  const captions = new Map(fields.map((each) => [each, captionsOf(walk, each)]));
  const rounds = [
    (record) => [isWidget(record) && !record.box.place.item ? labelBefore(walk, record.box) : undefined, labelOfReplaced(walk, record)],
    (record) => [labelOfGroup(walk, record), captionCellBefore(record)],
    (record) => captions.get(record)[0],
    (record) => [captions.get(record)[1]],
    (record) => [columnHeading(record.box) ?? cellBefore(record), isWidget(record) ? widgetCaption(walk, record) : undefined],
    (record) => [record.role === "textfield" && record.box.place.item?.tag !== "tr" ? labelBefore(walk, record.box) : rowAbove(record)],
  ];
  const taken = new Map(), guesses = new Map();
  for (const offers of rounds) {
    for (const record of fields) {
      const guess = guesses.has(record) ? null : offers(record).find((each) => each?.text && !taken.get(each.source)?.includes(each.text));
      if (!guess) continue;
      taken.set(guess.source, [...(taken.get(guess.source) ?? []), guess.text]);
      guesses.set(record, guess);
    }
  }
  const named = new Set(fields.filter((record) => guesses.has(record) && showsItsName(walk, record)));
  for (const record of fields) applyGuess(record, guesses.get(record), named.has(record));
  // An editor's library gives it a label that says nothing of what it is for.
  for (const record of walk.editors.size ? records : []) {
    const guess = walk.editors.has(record.element) && !record.hint && !record.guess && widgetCaption(walk, record);
    if (guess?.text && guess.text !== record.label) Object.assign(record, { hint: guess.text, guess: "hint" });
  }
}

/** A <label> with no `for` is still meant as one. Any other guess only hints, beside what the control says itself. */
function applyGuess(record, guess, showsName) {
  const own = record.hint ?? "";
  const isLabel = guess?.isLabel && (!showsName || guess.source.box.element.closest("label"));
  let [label, hint] = isLabel ? [guess.text, own] : [own || (showsName ? shownBy(record) : ""), guess?.text];
  if (!label && !hint && record.role === "dropdown") hint = shownBy(record);
  record.label = label;
  record.hasList = guess?.hasList;
  const column = guess && !isTick(record) && columnHeading(record.box)?.text;
  if (column && column !== guess.text) record.detail = [column];
  record.hint = (hint !== label && hint) || undefined;
  record.guess = isLabel ? "label" : guess && record.hint ? "hint" : undefined;
}
