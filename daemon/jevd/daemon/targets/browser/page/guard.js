// Checks the binding inside the input event itself, before any listener of the page, and withholds what would miss.

const OUR_TWIST = 7; // marks the daemon's pointer, so that a person's own clicks pass
const GIVING_UP_TWIST = 8;
const POINTER_EVENTS = ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "dblclick", "contextmenu", "auxclick"];
const KEY_EVENTS = ["keydown", "keypress", "beforeinput", "keyup"];

let armed = null;
let hasGivenUp = false; // the last release was only to leave no button held
let withholding = false; // the rest of a click whose start was withheld

/** Tells the daemon at once, since the event that follows may open a dialog or leave the page. */
function report(attempt, outcome, cause) {
  if (attempt.reported) return;
  attempt.reported = true;
  tell({ attempt: attempt.number, outcome, cause: cause?.toWellFormed() });
}

function withhold(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function landsOn(record, event) {
  const hit = elementAt(event.clientX, event.clientY);
  // A mouse event's point is rounded, and so may lie on another stroke of an icon than the event's target.
  return isHitOn(record, hit, reading.records) && (isWithin(hit, event.target) || isHitOn(record, event.target, reading.records));
}

function isHeard(record) {
  for (let node = record.target; node; node = parentOf(node)) if (listensFor(node) & PRESS) return true;
  return Boolean(listensFor(window) & PRESS);
}

/** A list also closes by being clipped away or parked off the page, which leaves it to screen readers. */
function hasVanished({ record, bound, presses }) {
  const { clientX, clientY } = presses.at(-1);
  return !isDrawn(record.target) || (!reading.records.has(bound.id) && !isWithin(elementAt(clientX, clientY), record.target));
}

/** A grid's cell puts a field in its own place as soon as it has the focus. */
function hasOpenedItsEditor({ record: { element } }) {
  const field = focusedElement();
  return field !== element && FIELD_TAGS.has(field?.localName) && isWithin(field, element);
}

/** The press reached the app, and the click cannot follow it. That is stale only if nothing listens for a press. */
function abandon(attempt, cause) {
  if (!attempt.heard) return report(attempt, "stale", cause);
  // Menus and suggestions act on the press, and are gone before the release.
  const reacted = (attempt.presses.includes(changedBy) && hasVanished(attempt)) || hasOpenedItsEditor(attempt);
  report(attempt, reacted ? "done" : "unknown", `the app had the press, but the click was withheld: ${cause}`);
}

/** The press moved things, as when it shows a field's error or opens a menu, so the release would land elsewhere. */
function finishDisplaced(attempt) {
  const { record } = attempt;
  if (!attempt.heard) return report(attempt, "stale", "it moved from under the pointer");
  report(attempt, "done");
  if (reach(record, reading.records).cover === undefined) record.target.click?.();
}

function judgePointer(attempt, event) {
  const { bound, record } = attempt;
  const pressed = attempt.presses.length > 0;
  const reverted = pressed && bound.fields.find(hasReverted);
  if (reverted) return void report(attempt, attempt.heard ? "unknown" : "reverted", `the field "${reverted.name}" went back to its old text`);
  const cause = breach(bound, pressed);
  if (cause && pressed && isOnlyRestyled(attempt, event)) return countPress(attempt, event);
  if (cause) return void (pressed ? abandon(attempt, cause) : report(attempt, "stale", cause));
  // The click follows the release to wherever both landed, or to the element that captured the pointer.
  if (event.type.endsWith("down") || event.type === "pointerup") {
    if (!landsOn(record, event) && !(pressed && event.target.hasPointerCapture?.(event.pointerId ?? 1))) {
      return void (pressed ? finishDisplaced(attempt) : report(attempt, "stale", "something else came under the pointer"));
    }
  }
  if (!pressed) Object.assign(attempt, { heard: isHeard(record), said: wordsAround(record) });
  if (attempt.grips) report(attempt, "done"); // from here on the page moves things, as it should
  return countPress(attempt, event);
}

const wordsAround = ({ row, element }) => (row?.scope ?? element).textContent;

/** A press that selects a row or opens a menu may change how they are read, while the element and its words stay. */
function isOnlyRestyled({ record, said, bound }, event) {
  const isThere = record.element.isConnected && isWithin(elementAt(event.clientX, event.clientY), record.target);
  const now = reading.records.get(bound.id);
  const hasOnlyLostItsRow = now && !now.row && now.label === bound.label && (now.key ?? null) === bound.key;
  const hasOnlyOpened = record.role === "dropdown" && clean(wordsAround(record)).startsWith(clean(said));
  return isThere && said.trim() !== "" && (wordsAround(record) === said || hasOnlyOpened) && (!now || hasOnlyLostItsRow);
}

function countPress(attempt, event) {
  attempt.presses.push(event);
  if (event.type === "click" || event.type === "contextmenu") {
    attempt.heard = true;
    if (--attempt.clicks === 0) report(attempt, "done");
  }
  return true;
}

function onPointer(event) {
  if (!event.isTrusted) return;
  if (latest) enter(action);
  if (event.type === "pointerdown") {
    const ours = event.twist === OUR_TWIST;
    const expected = armed?.clicks > 0 && !armed.reported;
    withholding = ours && !expected;
    // Meant for another frame, or for the page that was here before.
    if (withholding) report({ number: null }, "stale", "the page changed under the pointer");
    if (!ours) armed = null;
  }
  if (event.type === "pointerup" && (hasGivenUp = event.twist === GIVING_UP_TWIST)) callOffDrag();
  if (event.type === "click" && event.detail && hasGivenUp) return withhold(event);
  // A click that the browser makes up, for a label's field or for Enter, follows from one that was let pass.
  if (event.type === "click" && event.detail === 0) return;
  if (!withholding && armed?.clicks > 0 && !armed.reported) withholding = !judgePointer(armed, event);
  if (withholding) withhold(event);
}

function onKey(event) {
  if (!event.isTrusted) return;
  if (latest) enter(action);
  const attempt = armed?.keys ? armed : null;
  if (!attempt) {
    if (!EXCLUSIVE || armed?.modified) return;
    if (event.type !== "keyup") report({ number: null }, "stale", "the page changed under the keyboard");
    return withhold(event);
  }
  if (!attempt.reported) {
    const hasFocus = isWithin(focusedElement(), attempt.record.element);
    const cause = (attempt.bound && breach(attempt.bound, attempt.presses.length > 0)) ?? (hasFocus ? null : "the field lost the focus");
    attempt.withheld = cause !== null;
    attempt.presses.push(event);
    if (cause) report(attempt, "stale", cause);
    else if (event.type === attempt.keys) report(attempt, "done");
  }
  if (attempt.withheld) withhold(event);
}

/** Again before each action, because `document.open` drops the window's listeners. */
function standGuard() {
  for (const type of POINTER_EVENTS) listen(window, type, onPointer, true);
  for (const type of KEY_EVENTS) listen(window, type, onKey, true);
  listen(window, "invalid", noteInvalid, true);
  listen(window, "error", onError);
  listen(window, "unhandledrejection", onRejection);
}

/** For an action whose events are all sent and which has not reported. */
function conclude() {
  const attempt = armed;
  if (!attempt || attempt.reported) return;
  if (!attempt.presses.length) return report(attempt, "unknown", "the page did not get the input");
  const cause = attempt.keys ? null : breach(attempt.bound, true);
  if (cause) abandon(attempt, cause);
  else if (attempt.keys || attempt.heard) report(attempt, "done");
  else report(attempt, "stale", "it was redrawn between the press and the release");
}
