// What the page listens for. This is how a plain <div> is known to be clickable, and a list to be lazy.

const CLICK = 1, PRESS = 2, DOUBLE = 4, HOVER = 8, SCROLL = 16, WHEEL = 32, DROP = 64, TWICE = 128;
const EVENT_KINDS = new Map([
  ["click", CLICK], ["dblclick", DOUBLE | TWICE], ["contextmenu", DOUBLE], ["scroll", SCROLL], ["wheel", WHEEL], ["drop", DROP], ["dragover", DROP],
  ...["mousedown", "mouseup", "pointerdown", "pointerup"].map((type) => [type, PRESS]),
  ...["mouseenter", "mouseover", "pointerenter", "pointerover"].map((type) => [type, HOVER]),
]);
const REACT_PROPS = [
  ["onClick", CLICK], ["onDoubleClick", DOUBLE | TWICE], ["onContextMenu", DOUBLE], ["onScroll", SCROLL], ["onWheel", WHEEL], ["onDrop", DROP],
  ...["onMouseDown", "onMouseUp", "onPointerDown", "onPointerUp"].map((name) => [name, PRESS]),
  ...["onMouseEnter", "onMouseOver", "onPointerEnter"].map((name) => [name, HOVER]),
];
const ACTION_ATTRIBUTES = "[data-action],[data-toggle],[data-bs-toggle],[phx-click],[jsaction*=click]";
// A delegating handler usually names its targets in its own source.
const NAMED_TARGETS = [
  [/\.(?:closest|matches)\(\s*(["'`])(.+?)\1\s*\)/g, (name) => name],
  [/\.(?:classList\.contains\(|className\s*[!=]==?)\s*(["'`])([\w-]+)\1/g, (name) => `.${name}`],
  [/\.id\s*[!=]==?\s*(["'`])([\w-]+)\1/g, (name) => `#${name}`],
  [/\.(?:get|has)Attribute\(\s*(["'`])(data-[\w-]+)\1/g, (name) => `[${name}]`],
  [/(\.dataset\??\.)(\w+)/g, (name) => `[data-${name.replace(/[A-Z]/g, "-$&").toLowerCase()}]`],
];
// Where a handler names none, these are still meant to be clicked.
const LIKELY_TARGETS = "a:not([href],[name]),[tabindex='0']:not([role],pre,code,table,section,main)";

const listening = new WeakMap();
const clickHandlers = new WeakMap();
const hoverHandlers = new WeakMap();
const watchedForView = new WeakSet();
let reactKey = null;
let hearsEveryScroll = false; // scrolling does not bubble, but a capturing listener gets all of it

function noteListener(target, type, handler) {
  const kind = EVENT_KINDS.get(type);
  if (!kind) return;
  listening.set(target, listening.get(target) | kind);
  if (kind & (CLICK | PRESS | HOVER) && typeof handler === "function") {
    const known = kind === HOVER ? hoverHandlers : clickHandlers;
    if (!known.has(target)) known.set(target, new Set());
    const handlers = known.get(target);
    if (handlers.size < 20) handlers.add(handler);
  }
}

hook(EventTarget.prototype, "addEventListener", (add, target, args) => {
  // Only where the page has one of its own, since any such listener slows each navigation.
  if (args[0] === "beforeunload" && (target ?? window) === window) listen(window, args[0], noteLeaving, true);
  const result = add.apply(target, args);
  noteListener(target ?? window, args[0], args[1]);
  if (args[0] === "scroll" && (args[2] === true || args[2]?.capture)) hearsEveryScroll = true;
  return result;
});

hook(IntersectionObserver.prototype, "observe", (observe, self, args) => {
  observe.apply(self, args);
  watchedForView.add(args[0]);
});

/** React listens for everything at its root, and keeps the real handlers in each element's props. */
function isReactRoot(target) {
  const keys = Object.keys(target);
  if (!keys.some((key) => key.startsWith("_reactListening"))) return false;
  const container = keys.find((key) => key.startsWith("__reactContainer$"));
  if (container) reactKey = container.replace("Container", "Props");
  return true;
}

function listensFor(target) {
  let kinds = listening.get(target) | 0;
  if (kinds & DOUBLE && kinds & PRESS && isReactRoot(target)) return 0;
  const props = reactKey && target[reactKey];
  if (props) for (const [name, kind] of REACT_PROPS) if (props[name]) kinds |= kind;
  if (target.onclick && !props) kinds |= CLICK;
  if (target.onmousedown || target.onmouseup || target.onpointerdown || target.onpointerup) kinds |= PRESS;
  if (target.ondblclick) kinds |= DOUBLE | TWICE;
  if (target.oncontextmenu) kinds |= DOUBLE;
  if (target.onmouseenter || target.onmouseover) kinds |= HOVER;
  return kinds;
}

const listensForScroll = (target) => Boolean(listensFor(target) & SCROLL || target.onscroll);

function selectAll(root, selector) {
  try {
    return root.querySelectorAll(selector);
  } catch {
    return []; // Selectors that come from the page need not be valid CSS.
  }
}

/** The elements within `holder` that its handlers name, whether in their source or through jQuery. */
function namedBy(holder, handlers, types) {
  const events = window.jQuery?._data?.(holder, "events");
  const selectors = types.flatMap((type) => [...(events?.[type] ?? [])].map((each) => each.selector));
  for (const handler of [...(handlers.get(holder) ?? []), holder[`on${types[0]}`] ?? ""]) {
    const source = String(handler).slice(0, 4000);
    for (const [pattern, asSelector] of NAMED_TARGETS) for (const match of source.matchAll(pattern)) selectors.push(asSelector(match[2]));
  }
  return selectors.filter(Boolean).flatMap((selector) => [...selectAll(holder === window ? document : holder, selector)]);
}

const findHoverDelegates = () => new Set([window, document].flatMap((holder) => namedBy(holder, hoverHandlers, ["mouseover"])));

/** Adds to `found` the elements for which `holder` handles clicks, and says whether it names any. */
function findDelegates(holder, found) {
  const delegates = namedBy(holder, clickHandlers, ["click", "dblclick"]);
  for (const element of delegates) found.add(element);
  if ([window, document, document.body].includes(holder) && listensFor(holder) & CLICK) {
    for (const element of document.querySelectorAll(LIKELY_TARGETS)) found.add(element);
  }
  return delegates.length > 0;
}
