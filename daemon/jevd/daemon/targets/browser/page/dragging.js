// What can be dragged, and where a drag must end.

const GRIP_CURSORS = new Set(["grab", "move", "all-scroll"]);
const GRIP_MARKS = "[draggable=true],[aria-roledescription=sortable],[aria-roledescription=draggable],[aria-grabbed]";
const HANDLE_CLASS = /(?:^|\s)(?!\S*(?:resiz|slider|split|switch))\S*(?:(?<![a-z])[hg]|[HG])(?:andle|rip)(?:$|\s)/;
const hasHandle = (item) =>
  [...item.querySelectorAll("[class*=handle i],[class*=grip i]")].some((each) => HANDLE_CLASS.test(classOf(each))) ||
  [...item.querySelectorAll("*")].slice(0, 12).some((each) => GRIP_CURSORS.has(styleOf(each).cursor));
const EDGE = 0.25; // how far into an item a drop on its side goes

let dragEnd = null;

/** A list that hears both presses and drops lets its items be dragged, by their handles if they have any. */
function isGrip(box) {
  const { element, parent, attributed } = box;
  if (attributed && element.matches(GRIP_MARKS)) return true;
  if (GRIP_CURSORS.has(cursorOf(box))) return !parent || !GRIP_CURSORS.has(cursorOf(parent));
  if (parent?.sorts) return element.localName !== "thead" && !hasHandle(element);
  return attributed && HANDLE_CLASS.test(classOf(element)) && element.textContent.trim().length < 4;
}

/** The element that moves as one with this: the nearest that has others of its kind beside it. */
function itemAround(element, dragged) {
  for (let node = element; node && node !== document.body; node = node.parentElement) {
    const isPeer = dragged && (node.parentElement === dragged.parentElement || areAlike(node, dragged));
    if (isPeer || node.matches("li,tr,[role=row],[role=listitem],[role=treeitem]") || listensFor(node.parentElement ?? window) & DROP && isRepeated(node)) return node;
  }
  for (let node = element; node && node !== document.body; node = node.parentElement) if (isRepeated(node) && node.textContent.trim()) return node;
  return element;
}

/** A title stands for the column or panel that it begins, and so for the list within that. */
function zoneUnder(title, dragged) {
  let zone = title;
  const begins = (outer) => outer.textContent.trim().startsWith(title.textContent.trim());
  const isTall = () => zone.offsetHeight > 2 * title.offsetHeight;
  while (!(listensFor(zone) & DROP) && !(isRepeated(zone) && (isTall() || zone.matches("li,tr")))) {
    const outer = zone.parentElement;
    if (!outer || outer.matches("body,main") || !begins(outer) || outer.contains(dragged)) break;
    zone = outer;
  }
  return isTall() ? listIn(zone, title) : null;
}

/** On a board that is a table, a card goes to that column's cell in its own row. */
function zoneInColumn(title, grip) {
  const heading = title.closest("th"), own = grip?.closest("td");
  if (!heading || !own || heading.closest("table") !== own.closest("table") || heading.parentElement === own.parentElement) return null;
  const { left, right } = heading.getBoundingClientRect(), middle = (left + right) / 2;
  const cell = [...own.parentElement.cells].find((each) => each.getBoundingClientRect().right > middle);
  if (!cell) return null;
  // The cell is as tall as the fullest column, and the list in it may be short.
  const drawn = [...cell.children].filter((each) => each.offsetHeight > 4);
  return listIn(drawn.length === 1 && !drawn[0].matches(GRIP_MARKS) ? drawn[0] : cell, title);
}

function listIn(zone, title) {
  const lists = [...zone.querySelectorAll("*")].filter((each) => each.offsetHeight > 4 && !each.closest(GRIP_MARKS) && !each.contains(title));
  return lists.find((each) => listensFor(each) & DROP || each.matches("ul,ol,[role=list]")) ?? zone;
}

function bindEnd({ control, text, row, section }, side, draggedId) {
  let element;
  if (control) {
    const stale = breach(control, false);
    if (stale) return { stale };
    element = reading.records.get(control.id).target;
  } else {
    const fits = (block) => block.text === text && block.shown && (positionOf(block.box).row ?? null) === row && (block.section?.name ?? null) === section;
    const blocks = read().walk.blocks.filter(fits);
    if (blocks.length !== 1) return { stale: blocks.length ? "several texts fit it" : "it is gone" };
    element = blocks[0].box.element;
  }
  const grip = reading.records.get(draggedId)?.target;
  const dragged = grip && itemAround(grip);
  const isTitle = !side && (!control || control.role === "clickable");
  const target = side ? itemAround(element, dragged) : zoneInColumn(element, grip) || (isTitle && zoneUnder(element, dragged)) || element;
  dragEnd = { element, text: element.textContent, target, side, dragged, isZone: !side && target !== element };
  // Measured now, as a list has a gap in it once the drag has begun.
  const own = target.getBoundingClientRect(), next = (target.nextElementSibling ?? target.previousElementSibling)?.getBoundingClientRect();
  dragEnd.runsAcross = side === "left" || side === "right" || Boolean(next?.width && Math.abs(next.top - own.top) < own.height / 2);
  dragEnd.began = offsetOfEnd();
  return {};
}

/** Along its list, whatever has been scrolled. */
function offsetOfEnd() {
  const { target, runsAcross } = dragEnd, list = target.parentElement ?? target;
  const [own, outer] = [target, list].map((each) => each.getBoundingClientRect());
  return runsAcross ? own.left - outer.left + list.scrollLeft : own.top - outer.top + list.scrollTop;
}

/** Keeps where the dragged thing is held, so that it comes to lie over its destination and not beside it. */
function noteGrip({ x, y }) {
  const rect = dragEnd?.dragged?.getBoundingClientRect();
  if (rect) dragEnd.grip = { across: x - rect.left, down: y - rect.top };
}

/** Where the pointer must go, or nothing if it `hasArrived` at the right place. */
function aimAtEnd(hasArrived) {
  if (!dragEnd) return { stale: "the page changed" };
  const { element, text, target, side, runsAcross, isZone, grip, dragged } = dragEnd;
  const isSame = element.textContent === text || element.contains(dragged);
  if (!element.isConnected || !isSame) return { stale: "the place to drop on has changed" };
  const isBefore = side === "up" || side === "left";
  let along = isBefore ? EDGE : 1 - EDGE;
  if (hasArrived) {
    const rect = target.getBoundingClientRect(), shift = offsetOfEnd() - dragEnd.began;
    const { x, y } = dragEnd.point;
    // A list that sorts as the pointer passes has made room on the wrong side if the item has moved the wrong way.
    const isRight = side ? (isBefore ? -shift : shift) < (runsAcross ? rect.width : rect.height) / 2 : x >= rect.left && x <= rect.right && y >= rect.top && y <= rect.bottom;
    if (isRight) return {};
    along = 0.5;
  } else target.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  const { left, top, right, bottom } = overlap(target.getBoundingClientRect(), windowRect());
  const within = (low, high, wanted) => Math.min(Math.max(wanted, low + 2), high - 2);
  let x = (left + right) / 2, y = (top + bottom) / 2;
  if (side && runsAcross) [x, y] = [left + (right - left) * along, grip ? within(top, bottom, top + grip.down) : y];
  else if (side) [x, y] = [grip ? within(left, right, left + grip.across) : x, top + (bottom - top) * along];
  else if (isZone) {
    // Past what it holds already.
    const last = [...target.children].findLast((each) => each !== dragged && each.textContent.trim());
    if (last) y = within(top, bottom - 4, last.getBoundingClientRect().bottom + 16);
  }
  return (dragEnd.point = { x, y });
}

/** Libraries answer a move on the next frame or after a short timer, and then slide their items. */
async function afterMove() {
  const began = now();
  const isDue = (work) => work.action === action && work.kind === "timer" && !work.loopSince && work.delay <= 300;
  do await afterFrame();
  while (now() - began < 500 && (isAnimating() || [...pending].some(isDue)));
}

/** Escape is how a person calls off a drag that a script draws. */
function callOffDrag() {
  const keys = { key: "Escape", code: "Escape", keyCode: 27, bubbles: true, cancelable: true };
  if (dragEnd?.dragged) (focusedElement() ?? document).dispatchEvent(new KeyboardEvent("keydown", keys));
  dragEnd = null;
}

function dropFile(number, file) {
  const { x, y, stale } = aimAtEnd(false);
  if (stale) return { stale };
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(asFile(file));
  beginAction(dragEnd.element);
  enter(action);
  report({ number }, "done");
  // What a page shows once a file is over it takes the drop.
  for (const type of ["dragenter", "dragover", "drop"]) {
    const hit = elementAt(x, y) ?? dragEnd.element;
    if (type === "drop" && hit.matches("input[type=file]")) PERFORM.upload({ reported: true }, { element: hit }, file);
    else hit.dispatchEvent(new DragEvent(type, { dataTransfer, clientX: x, clientY: y, bubbles: true, cancelable: true, composed: true }));
  }
  dragEnd = null;
  return {};
}
