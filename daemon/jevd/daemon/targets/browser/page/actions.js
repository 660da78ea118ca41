// Makes a control ready for an action, and does the actions for which there is no input event.

const SET_TYPES = /^(?:date|time|datetime-local|month|week|range|color)$/;
const setInputValue = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value").set;
const OUTSTANDING = "what it sent before is still outstanding";
const awaitsAnswer = (element) => [...pending].some((work) => isOutstandingWrite(work) && work.action.element === element);
const scrollTo = (element, block, inline = "nearest") => element.scrollIntoView({ block, inline, behavior: "instant" });

/** A point at which to hit the control, after scrolling to it if need be. */
function aim(record) {
  let found = record.offscreen ? {} : reach(record, reading.records);
  for (const [block, inline] of [["center"], ["start"], ["end"], ["center", "center"], ["center", "end"], ["center", "start"]]) {
    if (found.x !== undefined) break;
    scrollTo(record.target, block, inline);
    found = { ...reach(record, reading.records), scrolled: true };
  }
  if (found.x !== undefined) return found;
  foundCovered.add(record.element);
  return { stale: found.cover ? `it is covered by ${nameOfCover(layerOver(found.cover, record.element))}` : "it cannot be scrolled into view" };
}

/** The outermost trigger is the one that can be hovered over now. */
function aimAtTrigger(record) {
  let { trigger } = record.box.place;
  while (trigger.outer) trigger = trigger.outer;
  const { element } = trigger;
  const found = aim({ element, target: element, box: { place: {} }, rect: element.getBoundingClientRect(), role: "trigger" });
  return found.stale ? found : { ...found, reveal: true };
}

function announce(element) {
  element.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  element.dispatchEvent(new Event("change", { bubbles: true }));
}

function selectContents(element) {
  if (element.select) element.select();
  else getSelection().selectAllChildren(element);
}

const asFile = ({ name, type, content }) => new File([Uint8Array.from(atob(content), (each) => each.charCodeAt(0))], name, { type });

const PERFORM = {
  select(attempt, { element }, { text }) {
    const option = [...(element.options ?? [])].find((each) => isChoice(each) && optionLabel(each) === text);
    if (!option) return { stale: "it no longer has that choice" };
    report(attempt, "done");
    element.focus();
    option.selected = true;
    announce(element);
    return { done: true };
  },

  upload(attempt, { element }, given) {
    const files = new DataTransfer();
    if (element.multiple) for (const file of element.files) if (file.name !== given.name) files.items.add(file);
    files.items.add(asFile(given));
    report(attempt, "done");
    element.files = files.files;
    announce(element);
    return { done: true };
  },

  fill(attempt, record, { text }) {
    const element = keyTakerOf(record.element);
    element.focus({ preventScroll: true });
    lastFilled = new WeakRef(element);
    textsBeforeFill.set(record.element, valueOf(record));
    if (isCodeEditor(record.element)) {
      attempt.keys = "keydown";
      return {};
    }
    if (element.localName === "input" && SET_TYPES.test(element.type)) {
      // The browser would quietly put another value in place of one that it cannot take.
      const trial = element.cloneNode();
      trial.value = text;
      if (trial.value !== text.toLowerCase() && trial.value !== text) return { refused: true };
      report(attempt, "done");
      setInputValue.call(element, text);
      announce(element);
      return { done: true };
    }
    if (record.role !== "slider") selectContents(element);
    attempt.keys = text && record.role !== "slider" ? "beforeinput" : "keydown";
    return {};
  },

  hover(attempt, record) {
    awaitTooltip(record);
    return {};
  },

  grip(attempt, record, details, point) {
    attempt.grips = true;
    noteGrip(point);
    return {};
  },

  focus(attempt, { element }) {
    keyTakerOf(element).focus({ preventScroll: true });
    if (!isWithin(focusedElement(), element)) return { stale: "it does not take the focus" };
    attempt.keys = "keydown";
    return {};
  },
};

/** Leaves the field that was filled, if its calendar or suggestions lie over the control. */
async function closePanelOver(record) {
  const field = lastFilled?.deref();
  const cover = record?.rect && field === focusedElement() && reach(record, reading.records).cover;
  if (!cover || !hangsFromFilledField(cover, record.element)) return;
  beginAction(field);
  field.blur();
  await settle(1500);
  if (cover.isConnected && isVisible(cover)) {
    // Some close only at a press outside them.
    for (const type of ["mousedown", "mouseup"]) document.body.dispatchEvent(new MouseEvent(type, { bubbles: true }));
    await settle(1500);
  }
  read();
}

/** Checks the binding, scrolls to the control and arms the guard. The daemon then sends the input, if any is needed. */
async function prepare(number, bound, details) {
  const { perform, clicks } = details;
  standGuard();
  armed = null;
  const picked = chooser && idOf(chooser) === bound.id ? chooser : null;
  chooser = null;
  if (picked && perform === "upload") {
    beginAction(picked);
    return PERFORM.upload({ number }, { element: picked }, details);
  }
  await closePanelOver(reading.records.get(bound.id));
  if (details.revealing) {
    for (const until = now() + 1000; (await afterFrame(), isAnimating()) && now() < until; );
    read();
  }
  // A hover that has ended since the last look has hidden it again.
  if (reading.records.get(bound.id)?.box.place.revealed) read();
  const stale = breach(bound, false);
  if (stale) return { stale };
  const record = reading.records.get(bound.id);
  if (awaitsAnswer(record.element) && perform !== "fill") return { stale: OUTSTANDING };
  if (record.box.place.trigger) return aimAtTrigger(record);
  const point = perform === "upload" ? {} : aim(record);
  if (point.stale) return point;

  beginAction(record.element);
  enter(action);
  armed = { number, bound, record, presses: [], clicks, modified: details.modified };
  if (perform === "fill" && flutterWokenAt) {
    // Flutter connects to a field, and puts its text there, a frame after the field gets the focus.
    record.element.focus({ preventScroll: true });
    for (let frames = 0; frames < 3; frames++) await afterFrame();
  }
  return { ...point, ...PERFORM[perform]?.(armed, record, details, point) };
}

/** Arms the guard for a key that goes to whatever has the focus, which must still be the control `bound`, or none. */
function prepareFocus(number, bound) {
  standGuard();
  armed = null;
  read();
  const element = focusedControl() ?? document.documentElement;
  if (element.localName === "iframe" || element.localName === "frame") return { frame: idOf(element) };
  const record = reading.records.get(ids.get(element));
  if ((record ? idOf(element) : undefined) !== bound?.id) return { stale: "the focus has moved" };
  // A disabled control does nothing with a key, and the page may still want it.
  const kept = record && isEnabled(record) ? bound : null;
  const stale = kept && (breach(kept, false) ?? (awaitsAnswer(element) ? OUTSTANDING : null));
  if (stale) return { stale };
  beginAction(record ? element : null);
  enter(action);
  armed = { number, bound: kept, record: record ?? { element }, presses: [], keys: "keydown" };
  return {};
}

/** From a point in a frame to the same point in this document, which may have to scroll to it. */
function aimThrough(frameId, x, y) {
  const element = frameElements.get(frameId)?.deref();
  if (!element?.isConnected) return { stale: "its frame is gone" };
  const locateIn = () => {
    const { left, top, scale } = contentRect(element);
    return { x: left + x * scale, y: top + y * scale };
  };
  let point = locateIn();
  if (elementAt(point.x, point.y) === element) return point;
  scrollTo(element, "center");
  window.scrollBy({ top: locateIn().y - innerHeight / 2, behavior: "instant" });
  point = locateIn();
  const hit = elementAt(point.x, point.y);
  if (hit === element) return { ...point, scrolled: true };
  return { stale: hit ? `it is covered by ${nameOfCover(layerOver(hit, element))}` : "it cannot be scrolled into view" };
}

function scroll(id, direction) {
  const element = read().walk.scrollers.find((each, index) => (id ? idOf(each.element) === id : index === 0))?.element;
  if (!element?.isConnected) return { stale: "the list is gone" };
  beginAction(element);
  const [across, down] = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] }[direction];
  // Less than a whole view, so that no row is skipped under a sticky heading.
  element.scrollBy({ left: across * element.clientWidth * 0.85, top: down * element.clientHeight * 0.85, behavior: "instant" });
  return { done: true };
}

/** The field that was filled, or the one that the page has drawn in its place. */
function readBack(bound) {
  const fits = (each) => each.role === bound.role && each.label === bound.label && (each.key ?? null) === bound.key;
  let record = currentRecord(bound.id, true);
  if (!record) {
    const alike = [...reading.records.values()].filter(fits);
    const inRow = alike.filter((each) => areSame(each.row?.texts ?? [], bound.row));
    record = inRow.length === 1 ? inRow[0] : alike.length === 1 && !bound.namesakes.length ? alike[0] : null;
  }
  if (!record) return null;
  const { element } = record, boxes = boxesFrom(element);
  const value = boxes.length > 1 ? boxes.map((each) => each.value).join("") : valueOf(record);
  // A segment of a date may show a month's name for its number.
  const number = element.getAttribute("role") === "spinbutton" ? element.getAttribute("aria-valuenow") : null;
  return { id: idOf(element), value, number, boxes: boxes.length, label: record.label, row: record.row?.texts ?? [] };
}
