// Where a control can be hit, and what lies over it when it cannot.

const SPOTS = [[0.5, 0.5], [0.2, 0.5], [0.8, 0.5], [0.5, 0.15], [0.5, 0.85], [0.04, 0.1], [0.96, 0.9], [0.96, 0.1], [0.04, 0.9]];
const foundCovered = new WeakSet(); // by an action, under something that is not a layer
let lastFilled = null;
const windowRect = () => ({ left: 0, top: 0, right: innerWidth, bottom: innerHeight });
const areaOf = (rect) => (rect.right - rect.left) * (rect.bottom - rect.top);

/** Whether a click on `hit` is a click on the control, and not on another control within it. */
function isHitOn(record, hit, others) {
  const { element, target } = record;
  if (!hit) return false;
  if (record.role === "trigger") return isWithin(hit, element); // whatever is in it counts as hovering over it
  for (let node = hit; node; node = parentOf(node)) {
    if (node === element || node === target || (node.localName === "label" && node.control === element)) return true;
    const other = others.get(ids.get(node));
    const isItsDrawing = other?.role === "clickable" && other.isWordless && isTick(record) && node.parentElement === element.parentElement;
    if (other && !isItsDrawing && !isWithin(element, node) && !(other.role === "clickable" && record.role !== "clickable" && isWithin(node, element))) {
      // The link that fills a tab or a menu entry stands for it.
      return other.label === record.label && isWithin(node, element);
    }
  }
  if (element.matches("input[role=combobox]") && isInItsPicker(hit, element)) return true;
  // A field's own decoration: a floating placeholder, or the drawn box of a checkbox.
  if (!FIELD_TAGS.has(element.localName) || !isWithin(hit, element.parentNode)) return false;
  return areaOf(element.parentElement?.getBoundingClientRect() ?? windowRect()) < 3 * areaOf(target.getBoundingClientRect());
}

/** A picker draws its placeholder or its entry over its input, in a box of one line around both. */
function isInItsPicker(hit, input) {
  const picker = input.parentElement?.parentElement;
  return Boolean(picker) && isWithin(hit, picker) && picker.offsetHeight < 2 * input.offsetHeight && picker.querySelectorAll("input").length === 1;
}

/** The middle of a tree's node may be its indent, its arrow or the space after its name. */
function titleRects({ box, target }) {
  const texts = box.ariaRole === "treeitem" ? document.createTreeWalker(target, NodeFilter.SHOW_TEXT) : null;
  for (let text; (text = texts?.nextNode()); ) {
    const holder = text.parentElement;
    if (WORDY.test(text.data) && isVisible(holder)) return [holder.getBoundingClientRect()];
  }
  return [];
}

/** A point of the control that takes a click, or else the element in the way. */
function reach(record, others) {
  let cover = null;
  const rects = [...titleRects(record), ...record.target.getClientRects()].slice(0, 3);
  for (const whole of rects.length ? rects : [record.rect]) {
    let rect = overlap(whole, windowRect());
    for (let clip = record.box.place.clip; clip?.element; clip = clip.outer) rect = overlap(rect, clip.element.getBoundingClientRect());
    if (!areaOf(rect)) continue;
    for (const [across, down] of SPOTS) {
      const x = rect.left + (rect.right - rect.left) * across, y = rect.top + (rect.bottom - rect.top) * down;
      const hit = elementAt(x, y);
      if (isHitOn(record, hit, others)) return { x, y };
      cover ??= hit;
    }
  }
  return { cover };
}

/** The outermost positioned element around `hit` that does not also hold `element`. */
function layerOver(hit, element) {
  let layer = hit;
  for (let node = hit; node?.nodeType && !isWithin(element, node); node = parentOf(node)) {
    if (node.nodeType === 1 && styleOf(node).position !== "static") layer = node;
  }
  return layer;
}

/** The widest thing around `hit` that does not also hold `element`, short of a wrapper with no size. */
function panelOf(hit, element) {
  let panel = hit;
  for (let node = hit; node?.nodeType && !isWithin(element, node); node = parentOf(node)) {
    if (node.nodeType === 1 && areaOf(node.getBoundingClientRect()) >= areaOf(panel.getBoundingClientRect())) panel = node;
  }
  return panel;
}

function nameOfCover(cover) {
  const text = clean(givenName(cover) || contentOf(cover.querySelector("h1,h2,h3,h4,[role=heading]") ?? cover));
  const noun = cover.matches("dialog,[role$=dialog]") ? "dialog" : "overlay";
  const name = text.length > 60 ? `${text.slice(0, 60).toWellFormed()}…` : text;
  return name ? `the ${noun} "${name}"` : `an overlay (${[cover.localName, keyOf(cover) ?? firstClass(cover)].join(" ").trim()})`;
}

/** Whether scrolling could move the control out from under a bar that stays where it is. */
function canScrollClear(record, cover) {
  const { scroller, fixed } = record.box.place;
  const isPage = !scroller.box;
  const { position } = styleOf(cover);
  const stays = position === "fixed" || position === "sticky" || (!isPage && !isWithin(cover, scroller.element));
  if (!stays || (fixed && isPage)) return false;
  const view = isPage ? windowRect() : overlap(rectOf(scroller.box), windowRect());
  const bar = cover.getBoundingClientRect(), room = roomToScroll(scroller.element), { top, bottom, left, right } = record.rect;
  // A pinned column stands at one side of a table that scrolls sideways.
  const isColumn = position === "sticky" && bar.width < (view.right - view.left) / 2;
  if (isColumn && (bar.left + bar.right > view.left + view.right ? left - room.right < bar.left - 2 : right + room.left > bar.right + 2)) return true;
  return (bar.top > view.top + 8 && top - room.down < bar.top - 2) || (bar.bottom < view.bottom - 8 && bottom + room.up > bar.bottom + 2);
}

/** A calendar or a list of suggestions that hangs from the field just filled. It closes when that loses the focus. */
function hangsFromFilledField(hit, element) {
  const field = focusedElement();
  if (field !== lastFilled?.deref()) return false;
  const own = field.getBoundingClientRect(), { top, bottom, left, right } = panelOf(hit, element).getBoundingClientRect();
  return (Math.abs(top - own.bottom) < 24 || Math.abs(bottom - own.top) < 24) && left < own.right && right > own.left;
}

class Covers {
  #names = new Map();

  constructor(walk, others) {
    this.modal = walk.modal;
    this.others = others;
    const view = windowRect();
    this.layers = walk.layers.filter((box) => !box.hidden && !box.place.trigger && areaOf(overlap(rectOf(box), view)) > 0);
    this.blanket = this.layers.findLast((box) => areaOf(overlap(box.rect, view)) > 0.9 * areaOf(view) && this.#liesOverContent(box));
    this.dialog = walk.layers.findLast((box) => box === box.place.dialog && !box.hidden)?.element;
    if (!this.blanket || this.dialog) return;
    // The backdrop may be drawn by a child, beside the dialog's own content.
    const { fixed } = this.blanket.place, holder = fixed && fixed !== this.blanket && this.#liesOverContent(fixed) ? fixed : this.blanket;
    holder.asDialog = holder;
  }

  /** A backdrop has content beneath it. A page's background and an app's frame have none. */
  #liesOverContent(box) {
    if (box.tag.startsWith("fl")) return false; // Flutter's own layers
    const beneath = (x, y) => {
      const stack = document.elementsFromPoint(x * innerWidth, y * innerHeight);
      const at = stack.indexOf(box.element);
      return at < 0 ? [] : stack.slice(at + 1).filter((each) => !each.contains(box.element) && each.textContent.trim());
    };
    const under = [[0.5, 0.5], [0.5, 0.06], [0.1, 0.06], [0.1, 0.15], [0.3, 0.3]].flatMap(([x, y]) => beneath(x, y));
    return under.length > 0;
  }

  #name(cover) {
    if (cover === this.blanket?.element && this.dialog) cover = this.dialog;
    if (!this.#names.has(cover)) this.#names.set(cover, nameOfCover(cover));
    return this.#names.get(cover);
  }

  /** What keeps everything in this box out of reach, wherever it is scrolled to. */
  overAll({ element, place }) {
    if (this.modal) return isWithin(element, this.modal) ? undefined : this.#name(this.modal);
    if (place.inert) return this.dialog ? this.#name(this.dialog) : "an inert part of the page";
    if (!this.blanket || place.dialog || place.zone === "menu" || place.zone === "snackbar") return undefined;
    if (isWithin(element, this.blanket.element)) return undefined;
    if (place.layer && this.#isAboveBlanket(place.layer)) return undefined;
    return this.#name(this.blanket.element);
  }

  #isAboveBlanket(layer) {
    const { left, top, right, bottom } = overlap(rectOf(layer), windowRect());
    return (layer.above ??= isWithin(elementAt((left + right) / 2, (top + bottom) / 2), layer.element));
  }

  over(record) {
    const { box, rect, element } = record;
    if (this.modal && !isWithin(element, this.modal)) return this.#name(this.modal);
    if (!rect || record.offscreen || box.place.inert || record.role === "file") return this.overAll(box); // a file is given with no click
    const x = (rect.left + rect.right) / 2, y = (rect.top + rect.bottom) / 2;
    const mayCover = ({ rect: r, element: layer }) => r.left <= x && x <= r.right && r.top <= y && y <= r.bottom && !isWithin(element, layer);
    if (!foundCovered.has(element) && !this.blanket && !this.layers.some(mayCover)) return undefined;
    const { cover } = reach(record, this.others);
    if (!cover) return undefined;
    if (isWithin(element, cover) || isWithin(cover, element)) return this.dialog && !box.place.dialog ? this.#name(this.dialog) : undefined;
    const layer = layerOver(cover, element);
    if (!this.blanket && hangsFromFilledField(cover, element)) return undefined;
    return canScrollClear(record, layer) ? this.overAll(box) : this.#name(layer);
  }
}
