// The tree as it is drawn, through shadow roots and slots, and what changes in it.
// All scripts in this folder share one scope, and run before any script of the page.

// A page may replace these later, with a polyfill or a fake clock.
const { Map, Set, WeakMap, WeakSet, WeakRef, Promise, MutationObserver, MessageChannel, Event } = window;
const { stringify } = JSON;
const { keys: fieldsOf, prototype: { hasOwnProperty } } = Object;
const styleOf = window.getComputedStyle.bind(window);
const later = window.setTimeout.bind(window);
const nextFrame = window.requestAnimationFrame.bind(window);
const now = performance.now.bind(performance);
const listen = Function.prototype.call.bind(EventTarget.prototype.addEventListener);
const tell = (news) => window.__jevdReport(stringify(news));

/** Puts `around(original, self, args)` in place of a built-in, which keeps its name and looks. */
function hook(owner, name, around) {
  owner[name] = new Proxy(owner[name], { apply: around });
}

const closedRoots = new WeakMap();
hook(Element.prototype, "attachShadow", (attach, host, args) => {
  const root = attach.apply(host, args);
  closedRoots.set(host, root);
  return root;
});

// A custom element may keep its role and state here, and not in attributes.
const internals = new WeakMap();
hook(HTMLElement.prototype, "attachInternals", (attach, element) => internals.set(element, attach.call(element)).get(element));

const liveStyles = new WeakMap();

/** A computed style follows its element, so that each look need not make a new one. */
function liveStyleOf(element) {
  let style = liveStyles.get(element);
  if (!style) liveStyles.set(element, (style = styleOf(element)));
  return style;
}

const shadowOf = (element) => element.shadowRoot ?? closedRoots.get(element);
const parentOf = (node) => node.assignedSlot ?? node.parentNode ?? node.host ?? null;

function childrenOf(element) {
  const assigned = element.localName === "slot" ? element.assignedNodes() : [];
  return assigned.length ? assigned : (shadowOf(element) ?? element).childNodes;
}

function isWithin(node, ancestor) {
  for (; node; node = parentOf(node)) if (node === ancestor) return true;
  return false;
}

function elementAt(x, y) {
  let hit = document.elementFromPoint(x, y);
  for (let root; hit && (root = shadowOf(hit)); ) {
    const inner = root.elementFromPoint(x, y);
    if (!inner || inner === hit || !isWithin(inner, hit)) break;
    hit = inner;
  }
  return hit;
}

function focusedElement() {
  let element = document.activeElement;
  while (element && shadowOf(element)?.activeElement) element = shadowOf(element).activeElement;
  return element;
}

const isDrawn = (element) => element.checkVisibility({ visibilityProperty: true });
const classOf = (element) => element.getAttribute("class") ?? "";
const UNTIDY = /[^ -~]|  |^ | $/;
const clean = (text) => (UNTIDY.test(text) ? text.replace(/[\s\u200b\ufeff]+/g, " ").trim().toWellFormed() : text);

function referredBy(element, attribute) {
  const ids = element.getAttribute(attribute)?.split(/\s+/) ?? [];
  return ids.map((id) => element.getRootNode().getElementById?.(id)).filter(Boolean);
}

// Ids start with a mark of their document, so that one from an earlier page can name nothing on this one.
const documentMark = crypto.getRandomValues(new Uint32Array(1))[0].toString(36).slice(-5);
const ids = new WeakMap();
let lastId = 0;

function idOf(element) {
  let id = ids.get(element);
  if (!id) ids.set(element, (id = `${documentMark}.${++lastId}`));
  return id;
}

/** The nodes that changed since it was last cleared. Past a few hundred it only knows that there are many. */
class Changes {
  nodes = new Set();
  many = false;

  add(node) {
    if (this.nodes.size < 300) this.nodes.add(node);
    else this.many = true;
  }

  clear() {
    this.nodes.clear();
    this.many = false;
  }
}

const sinceRead = new Changes();
const sinceAction = new Changes();
let changedBy = null; // the last input event to which the page reacted at once

// Other events follow by themselves, as when something goes from under the pointer or a message arrives.
const PRESSING = /(?:down|up|click|contextmenu)$/;
const LEAVING_EVENTS = new Set(["change", "blur", "focusout"]);

/** The text of the field whose leaving is being handled, now or by a timer. */
const leftValue = () => (LEAVING_EVENTS.has(window.event?.type) ? window.event.target.value : running?.leftValue);

/** A preview may copy a field as it is left, which is between the press on Save and its click. */
function tellOfEchoes(mutations, value) {
  if (typeof value !== "string" || !value.trim()) return;
  const writes = ({ type, addedNodes }) => type === "characterData" || addedNodes.length;
  const texts = mutations.slice(0, 20).filter(writes).map(({ target }) => target.textContent);
  for (const text of new Set(texts)) if (text.length < 500 && text.includes(value.trim())) tell({ echo: clean(text).toWellFormed() });
}

function noteChanges(mutations) {
  if (mutations.length && window.event?.isTrusted && PRESSING.test(window.event.type)) changedBy = window.event;
  if (mutations.length) tellOfEchoes(mutations, leftValue());
  for (const { target, addedNodes } of mutations) {
    sinceRead.add(target);
    if (!addedNodes.length) sinceAction.add(target);
    for (const node of addedNodes) sinceAction.add(node);
  }
}

const observer = new MutationObserver(noteChanges);
const flushChanges = () => noteChanges(observer.takeRecords());
const watch = (root) => observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
