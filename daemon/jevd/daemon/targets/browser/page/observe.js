// One reading of this frame, as JSON that the daemon decodes into the protocol's types.

const TOP = { x: 0, y: 0, view: null, zone: null, covered: null, sections: [], landmarks: [], label: "", guess: null };
let reading = { records: new Map(), walk: null, at: TOP };
let sent = { json: "", revision: 0 };

/** Makes the visible part of a hover menu a control, and marks the controls that a script opens on hover. */
function markHoverables(walk) {
  const triggers = new Map();
  for (const record of walk.records) {
    const { trigger } = record.box.place;
    if (trigger && !record.dropped) triggers.set(trigger.element, record);
    const opener = record.role === "menuitem" ? record.element.firstElementChild : null;
    if ((record.box.attributed && record.element.hasAttribute("aria-haspopup")) || opener?.hasAttribute("aria-haspopup")) {
      record.hoverable ||= record.role === "menuitem" || Boolean(listensFor(record.element) & HOVER);
    }
    // A wrapper that listens for the pointer leaves that to the control within it.
    if (record.dropped && record.hoverable && record.box.to - record.box.from < 3) {
      const inner = walk.records[record.box.first + 1];
      if (holds(record.box, inner)) inner.hoverable = true;
    }
  }
  const added = [];
  for (const [element, item] of triggers) {
    let box = item.box;
    while (box && !box.element.contains(element)) box = box.parent;
    const shown = box ? walk.blocks.slice(box.from, box.to).filter((block) => element.contains(block.box.element)) : [];
    // What a hover adds in line is a row's own buttons, unless it is a link.
    const isInLine = item.box.place.layer === box?.place.layer || item.box.place.layer === item.box;
    if (shown.length !== 1 || (isInLine && (item.role !== "link" || box.place.item))) continue;
    const face = shown[0].box;
    const record = face.place.control?.box ? face.place.control : newRecord(face, "clickable", item.section, true, false);
    if (!face.place.control?.box) added.push(record);
    Object.assign(record, { hoverable: true, dropped: false });
    const menu = openSection(asLabel(shown[0].text), CAPTION_LEVEL, box, box.place, item.section);
    for (const each of walk.records.slice(box.first, box.last)) if (each.box.place.trigger) each.section = menu;
  }
  return added.length ? [...added, ...walk.records].sort((a, b) => a.box.first - b.box.first) : walk.records;
}

function read(at = reading.at) {
  flushChanges();
  sinceRead.clear();
  const walk = new Walk(at);
  learnTooltip(walk);
  const records = withLocated(walk, markHoverables(walk).filter((record) => !record.dropped && locate(record, walk.labels)));
  const byId = new Map();
  for (const record of records) {
    name(record, walk);
    if (record.box.tag === "body" && at.label) Object.assign(record, { label: at.label, guess: at.guess ?? undefined }); // an editor that fills its frame
    byId.set(idOf(record.element), record);
  }
  guessNames(walk, records);
  nameCodeBoxes(walk, records);
  const covers = new Covers(walk, byId);
  findRows(walk, records);
  return (reading = { records: byId, walk, covers, at });
}

/** The cross that closes a message is no part of it. */
const kindTold = ({ kind, text, box }) => (box.place.control && !WORDY.test(text) ? undefined : kind ?? undefined);

function describeTexts(walk, covers, at) {
  const texts = [];
  let lastGroup;
  for (const block of walk.blocks) {
    block.index = texts.length;
    if (!block.shown) continue;
    const { box } = block;
    const { item, layer } = box.place;
    // A row that is out of view answers for all its cells.
    const isRowAway = item && item.place.layer === layer && offscreenOf(rectOf(item), box.place);
    const rect = rectOf(isRowAway ? item : box.display === "contents" ? box.parent : box);
    const offscreen = offscreenOf(rect, box.place);
    if (offscreen && isParked(rect, box.place, offscreen)) continue;
    const { row, group, column } = positionOf(box);
    const isAnchor = group ? group !== lastGroup : block.text.length <= 60 && !box.place.control?.box;
    lastGroup = group ?? lastGroup;
    const buried = !offscreen && isBuried(box, rect, covers);
    block.seen = buried ? "" : (isRowAway ? seenInRowAway : seenOf)(block, rect, walk);
    texts.push({
      text: block.text, kind: kindTold(block), zone: box.place.zone ?? (box.place.fixed?.asDialog ? "dialog" : undefined), offscreen,
      covered: buried || at.covered || covers.overAll(box) ? true : undefined, row, group, column,
      seen: block.seen, section: block.section?.name, outer_sections: unlessEmpty(block.section?.outers), landmarks: unlessEmpty(box.place.landmarks),
      bounds: isAnchor ? boundsInOrder(rect, at) : undefined,
      titles: titlesOf(block), within: locatorsAround(box, walk), marks_success: box.place.marksSuccess || undefined,
      drawn_case: drawnCaseOf(block),
    });
  }
  return texts;
}

function describeScrollable({ element, box, label, lazy }, at) {
  const more = Object.entries(roomToScroll(element)).filter(([, room]) => room > 1).map(([side]) => side);
  const bounds = boundsOf(box ? rectOf(box) : windowRect(), at);
  return { id: idOf(element), more, label, lazy, offset: Math.abs(element.scrollTop) + Math.abs(element.scrollLeft), bounds };
}

/** Where the document of a frame begins, within its element. */
function contentRect(element) {
  const rect = element.getBoundingClientRect(), style = styleOf(element), scale = rect.width / element.offsetWidth || 1;
  const left = rect.left + (element.clientLeft + parseFloat(style.paddingLeft)) * scale;
  const top = rect.top + (element.clientTop + parseFloat(style.paddingTop)) * scale;
  return { left, top, right: rect.right, bottom: rect.bottom, scale };
}

function describeFrame({ box, section }, { walk, covers, records, at }, texts) {
  const { element, place } = box;
  const rect = contentRect(element);
  const record = { box, element, target: element, rect, offscreen: offscreenOf(rect, place) };
  if (rect.right - rect.left <= 4 || rect.bottom - rect.top <= 4 || place.faded) return [];
  if (record.offscreen && isParked(rect, place, record.offscreen)) return [];
  frameElements.set(idOf(element), new WeakRef(element));
  const { left, top, right, bottom } = record.offscreen ? place.clip.rect : overlap(rect, place.clip.rect);
  const editor = { role: "textfield", box }, guess = labelOfReplaced(walk, editor) ?? labelBefore(walk, box);
  const own = () => givenName(element, walk.labels.get(element)) || fieldReplacedBy(walk, editor)?.placeholder || element.title;
  return {
    id: idOf(element),
    name: clean(element.title || element.name),
    after_controls: [...records.values()].filter((each) => each.box.first < box.first).length,
    after_texts: walk.blocks[box.from]?.index ?? texts.length,
    at: {
      x: at.x + rect.left, y: at.y + rect.top, zone: place.zone ?? null, covered: at.covered ?? covers.over(record) ?? null,
      sections: section ? [section.name, ...section.outers] : [], landmarks: place.landmarks,
      label: guess?.text ?? asLabel(own()), guess: guess ? "label" : null,
      view: { left: left - rect.left, top: top - rect.top, right: right - rect.left, bottom: bottom - rect.top },
    },
  };
}

const frameElements = new Map();

function describeBlindSpot(box) {
  const { width, height } = rectOf(box);
  if (width < 32 || height < 32 || flutterWokenAt) return [];
  const label = clean(givenName(box.element)) || keyOf(box.element);
  const what = box.tag === "canvas" ? "a canvas" : "an embedded object";
  return `${what}${label ? ` "${label}"` : ""} of ${Math.round(width)} by ${Math.round(height)} pixels`;
}

function describeChooser() {
  return { id: idOf(chooser), role: "file", label: "Choose a file", value: "", zone: "dialog", key: keyOf(chooser) };
}

function addToColumns(columns, item, index, count) {
  // Unlike a list of its keys, this makes nothing new for each item.
  for (const field in item) {
    const value = item[field];
    if (value === undefined || !hasOwnProperty.call(item, field)) continue;
    let column = columns.get(field);
    if (!column) columns.set(field, (column = { distinct: new Map(), picks: new Array(count).fill(0) }));
    let pick = column.distinct.get(value);
    if (!pick) column.distinct.set(value, (pick = column.distinct.size + 1));
    column.picks[index] = pick;
  }
}

/** The form that `columns.py` reads. */
function asColumns(items) {
  const columns = new Map(), count = items.length, fields = {};
  items.forEach((item, index) => addToColumns(columns, item, index, count));
  for (const [field, { distinct, picks }] of columns) {
    const needsNoPicks = distinct.size === count || (distinct.size === 1 && !picks.includes(0));
    fields[field] = [[...distinct.keys()], needsNoPicks ? [] : picks];
  }
  return { count, fields };
}

/** The reading, or only its revision where that is the one the daemon has. */
function observe(at, known, limits, given) {
  const bad = useLocators(given);
  if (bad) return stringify({ bad_locator: bad });
  const elements = document.getElementsByTagName("*").length;
  if (elements > limits.elements) return stringify({ too_large: `${elements} elements` });
  const { walk, covers, records } = read(at ?? TOP);
  if (records.size > limits.controls) return stringify({ too_large: `${records.size} controls` });
  at = reading.at;

  for (const block of walk.blocks) {
    if (!block.kind && !block.box.place.control && !block.box.place.item && isErrorStyled(block)) block.kind = "error";
  }
  findTitles(walk);
  const hasErrors = walk.blocks.some((block) => block.kind === "error");
  const focused = focusedControl();
  const controls = [], ofSeveralTexts = [];
  for (const record of records.values()) {
    record.covered = at.covered ?? covers.over(record);
    if (FIELD_ROLES.has(record.role)) record.error = errorOf(record, walk, hasErrors);
    controls.push(describe(record, walk, at, focused));
    if (record.detail?.length) ofSeveralTexts.push([controls.at(-1), record.box]);
  }
  if (chooser && !records.has(idOf(chooser))) controls.push(describeChooser());
  const texts = describeTexts(walk, covers, at);
  for (const [control, { from, to }] of ofSeveralTexts) control.seen = seenOfControl(control, walk.blocks.slice(from, to));
  const frames = walk.frames.flatMap((frame) => describeFrame(frame, reading, texts));
  // The browser shows its own message in a bubble, at the first field that it refused.
  if (reportedInvalid.has(focused) && focused.validationMessage) texts.push({ text: clean(focused.validationMessage), kind: "error" });

  const json = stringify({
    mark: documentMark, title: clean(document.title), url: location.href, frames,
    control_columns: asColumns(controls), text_columns: asColumns(texts),
    scrollables: walk.scrollers.filter(({ element }) => element).map((scroller) => describeScrollable(scroller, at)).filter(({ more }) => more.length),
    blind_spots: walk.blindSpots.flatMap(describeBlindSpot),
    viewport: boundsOf(windowRect(), TOP),
    busy: walk.busy || hasOutstandingWork() || document.readyState === "loading" || (!records.size && texts.some(({ text }) => BUSY_TEXT.test(text))),
    can_go_back: window.navigation?.canGoBack === true,
  });
  if (json.length > limits.characters) return stringify({ too_large: `${json.length} characters` });
  if (json !== sent.json) sent = { json, revision: sent.revision + 1 };
  const revision = `${documentMark}.${sent.revision}`;
  return revision === known ? "" : `{"revision":"${revision}",${json.slice(1)}`;
}
