// One pass over the page, which finds its blocks of text, controls, scrollables, frames and layers.
// A box is an element that was visited; a place is what it inherits from the boxes around it.

const LINE_BREAK = "\u2028";
const STYLED_INPUTS = "[type=checkbox],[type=radio],[type=file]";
const MARKED_TAGS = new Set(["canvas", "embed", "object"]);

class Walk {
  blocks = [];
  records = [];
  scrollers = [];
  frames = [];
  layers = [];
  blindSpots = [];
  tableParts = [];
  lastColumns = [];
  labels = new Map();
  located = new Map();
  locatedBoxes = [];
  triggers = new Map();
  editors = new Set();
  delegates = new Set();
  seenAlike = new Set();
  hoverDelegates = findHoverDelegates();
  modal = null;
  busy = false;
  hasSelects = false;
  #text = "";
  #holder = null; // the box in which the text so far began
  #parts = []; // the pieces of that text, each followed by its box
  #section = undefined;
  #sectionBox = null;

  /** `at` is what a frame inherits from the page around it. */
  constructor(at) {
    const view = at.view ?? windowRect(), zone = at.zone ?? undefined;
    const page = { element: document.scrollingElement ?? document.documentElement, label: "", lazy: false };
    page.lazy = listensForScroll(window) || listensForScroll(document);
    this.scrollers.push(page);
    this.#enterRoot(document);
    for (const holder of [window, document]) findDelegates(holder, this.delegates);
    const doubles = Boolean((listensFor(window) | listensFor(document)) & DOUBLE);
    this.top = {
      zone, scroller: page, clip: { rect: view, outer: null }, kind: null, dialog: null, layer: null, fixed: null,
      control: null, trigger: null, revealed: false, faded: false, inert: false, delegated: false, doubles, item: null,
      landmarks: at.landmarks.reduce(withLandmark, NO_LANDMARKS), navigates: false, grip: false, marksSuccess: false,
    };
    for (const name of at.sections.toReversed()) this.#section = openSection(name, CAPTION_LEVEL, null, this.top, this.#section);
    if (document.documentElement) this.#visit(document.documentElement, null, this.top);
    this.#flush();
    placeTables(this.tableParts);
  }

  #enterRoot(root) {
    watch(root);
    findLocated(root, this.located);
    findHoverTriggers(root, this.triggers, this.delegates);
    // Asking each field for its `labels` would search the whole page each time.
    for (const label of root.querySelectorAll("label")) {
      const control = label.control ?? root.getElementById(label.htmlFor);
      if (control) this.labels.set(control, [...(this.labels.get(control) ?? []), label]);
    }
    findCodeEditors(root, this.editors);
    for (const element of root.querySelectorAll(ACTION_ATTRIBUTES)) this.delegates.add(element);
    this.hasSelects ||= root.querySelector("select") !== null;
    this.busy ||= [...root.querySelectorAll(BUSY_MARKS)].some(isDrawnBusy);
    this.modal = [...root.querySelectorAll("dialog:modal")].pop() ?? this.modal;
  }

  #flush() {
    const box = this.#holder;
    if (box) {
      const text = clean(this.#text), parts = this.#parts.length > 2 ? this.#parts.slice() : null;
      if (text) this.blocks.push({ text, raw: this.#text, parts, box, kind: box.place.kind, shown: !box.place.faded, index: 0, section: this.#section, titles: undefined, seen: undefined });
      this.#parts.length = 0;
    }
    this.#text = "";
    this.#holder = null;
  }

  #addText(text, box) {
    if (box.place.trigger || box.hidden) return;
    if (!this.#holder && /\S/.test(text)) this.#holder = box;
    if (!this.#holder) return;
    this.#text += text;
    this.#parts.push(text, box);
  }

  #visit(element, parent, place) {
    const tag = element.localName;
    if (UNSEEN_TAGS.has(tag)) return;
    const style = liveStyleOf(element);
    const { display } = style;
    const trigger = this.triggers.size ? this.triggers.get(element) : undefined;
    const isField = FIELD_TAGS.has(tag);
    if (display === "none" && !trigger && !(tag === "input" && /^(file|checkbox|radio)$/.test(element.type))) return;
    if (tag === "br") return this.#addText(LINE_BREAK, parent);

    const attributed = element.hasAttributes();
    const ariaRole = (attributed ? element.getAttribute("role") : null) ?? internals.get(element)?.role ?? null;
    const hidden = display === "none" || style.visibility !== "visible";
    const box = {
      element, tag, ariaRole, attributed, parent, place, style, display, hidden,
      from: 0, to: 0, first: this.records.length, last: 0, rect: null, row: undefined, record: null,
      part: TABLE_PARTS.get(tag) ?? TABLE_PARTS.get(ariaRole) ?? 0, position: null, cells: null, column: 0, heading: "",
      erased: undefined, backdrop: undefined, sorts: false, unclipped: undefined, cursor: undefined,
    };
    const role = this.editors.size && this.editors.has(element) ? "textfield" : roleOf(box);
    if (!this.#place(box, role, trigger)) return;
    if (box.part) this.tableParts.push(box);
    if (this.located.size && this.located.has(element)) this.locatedBoxes.push(box);
    const inner = box.place;
    const record = this.#control(box, role);

    const inline = display === "inline" || display === "contents";
    const breaks = isField || tag === "label" || inner.kind !== place.kind || inner.faded !== place.faded ||
      inner.revealed !== place.revealed || box.place.grip !== place.grip || box.part > 0 || isListItem(box) ||
      (!inline && (record !== null || !display.startsWith("inline")));
    if (breaks) this.#flush();
    else if (!inline || this.#standsApart(box, "marginLeft")) this.#text += " ";
    box.from = this.blocks.length;

    const outerSection = this.#section, outerBox = this.#sectionBox;
    const mayHaveTitle = !inline && !inner.item && !inner.control && !inner.kind && !box.part && tag !== "body";
    const title = mayHaveTitle ? plainTitleOf(box) : "";
    const isSection = title !== "" || SECTION_NAMES.has(ariaRole ?? tag);
    if (isSection && (ariaRole ?? tag) !== "main") this.#sectionBox = box;
    if (isSection && (attributed || title)) this.#open(givenName(element) || title, CAPTION_LEVEL, box, outerSection);
    if (role !== "textfield" && !isField) this.#descend(box);
    else if (role === "button" && !box.hidden) this.#addText(buttonName(element), box);

    if (breaks) this.#flush();
    else if (!inline || (element.nextSibling && (this.#standsApart(box, "marginRight") || (this.#holder && separatorAfter(element))))) this.#text += " ";
    box.to = this.blocks.length;
    box.last = this.records.length;
    this.#sectionBox = outerBox;
    if (title && box.to > box.from) this.blocks[box.from].section = outerSection;
    if (TITLE_TAGS.has(tag) || ariaRole === "heading" || (tag === "tr" && headsGroup(element))) {
      this.#openUnder(box, levelOf(box), outerSection);
    } else if (this.#section !== outerSection && (isSection || isRepeated(element) || CARD_CLASS.test(classOf(element)))) this.#section = outerSection;
    if (record?.role === "clickable") this.#confirm(record);
  }

  /** A margin parts two words as a space does, and so does an empty element that draws a separator. */
  #standsApart(box, margin) {
    if (!this.#holder || !/[\p{L}\p{N}]/u.test(this.#text.at(-1))) return false;
    return parseFloat(box.style[margin]) >= 3 || (!box.element.firstChild && rectOf(box).width >= 3);
  }

  #open(title, level, box, current) {
    const name = asLabel(title);
    this.#section = name ? openSection(name, level, this.#sectionBox, box.place, current) : current;
    return name !== "";
  }

  /** A title stands in the section around its own, and not in the one that it ends. Its tools work on its own. */
  #openUnder(title, level, current) {
    const records = this.records.slice(title.first), tools = records.length ? toolsOf(title, records) : null;
    if (!this.#open(contentOf(title.element, tools?.start), level, title, current)) return;
    this.#section.titles = beforeSmallPrint(title);
    for (const block of this.blocks.slice(title.from)) block.section = this.#section.outer;
    for (const record of records) record.section = tools.records.includes(record) ? this.#section : this.#section.outer;
  }

  #descend(box) {
    const { element, tag, place } = box;
    if (tag === "iframe" || tag === "frame") {
      if (!box.hidden && !place.trigger) this.frames.push({ box, section: this.#section });
      return;
    }
    if (MARKED_TAGS.has(tag)) return void (box.hidden || this.blindSpots.push(box));
    if (box.attributed && isLigature(element)) return;
    if (tag === "img") {
      if (!element.alt || place.control || box.hidden) return;
      // It tells one row from another, but is not text that the page shows.
      return void this.blocks.push({ text: clean(element.alt), raw: "", parts: null, box, kind: null, shown: false, index: 0, section: undefined, titles: undefined, seen: undefined });
    }
    // Flutter puts the text of a group, and a tooltip, in a label.
    if (tag === "flt-semantics" && !box.record && element.ariaLabel) {
      for (const line of element.ariaLabel.split("\n")) this.#addText(line, box), this.#flush();
    }
    const root = shadowOf(element);
    if (root) this.#enterRoot(root);
    if (box.unclipped) {
      for (const child of box.unclipped) this.#visit(child, box, place);
    } else if (tag === "details" && !element.open) {
      const summary = element.querySelector(":scope > summary");
      if (summary) this.#visit(summary, box, place);
    } else if (tag === "slot") {
      for (const child of childrenOf(element)) this.#child(child, box);
    } else if (!root && !element.firstElementChild) {
      // Reaching a text node makes an object for it, which costs more than its text.
      const text = element.textContent;
      if (text) this.#addText(text, box);
    } else if (!root && mayBeOutOfOrder(box)) {
      for (const child of asDrawn(element)) this.#visit(child, box, place);
    } else {
      for (let child = (root ?? element).firstChild; child; child = child.nextSibling) this.#child(child, box);
    }
  }

  #child(node, box) {
    const type = node.nodeType;
    if (type === 1) this.#visit(node, box, box.place);
    else if (type === 3) this.#addText(node.data, box);
  }

  /** Gives the box its own place where it differs from its parent's. False if nothing in it can be seen. */
  #place(box, role, trigger) {
    const { element, tag, ariaRole, attributed, style, display, place: outer } = box;
    const { position } = style;
    let concealed = box.hidden;

    if (style.opacity === "0") ownPlace(box, outer).faded = concealed = true;
    if (position !== "static" && position !== "relative") {
      // A closed list may only be clipped away. So may the input of a styled checkbox, which still counts.
      if (!role && !trigger && !outer.trigger && isClippedAway(style, true) && !element.querySelector(STYLED_INPUTS)) return false;
      const place = ownPlace(box, outer);
      place.layer = box;
      this.layers.push(box);
      if (position === "fixed" && !element.offsetParent) Object.assign(place, { fixed: box, clip: this.top.clip, scroller: this.top.scroller });
      else if (position !== "sticky") {
        // It escapes the clipping of whatever lies between it and the element that it is placed against.
        const anchor = element.offsetParent;
        while (anchor && place.clip.element && !isWithin(anchor, place.clip.element)) place.clip = place.clip.outer;
      }
    }
    const canClip = !role && display !== "inline" && display !== "contents" && !display.startsWith("table");
    if (canClip && style.overflowY !== "visible" && !this.#scrollsPage(element)) {
      const { overflow } = style;
      const rect = rectOf(box);
      const collapsed = (rect.width <= 1 && !overflow.startsWith("visible")) || (rect.height <= 1 && !overflow.endsWith("visible"));
      box.unclipped = collapsed && position === "static" && !trigger && !outer.trigger ? unclippedChildren(element) : undefined;
      if (collapsed && !trigger && !outer.trigger && !box.unclipped) {
        // What is meant for screen readers is not shown, but a styled checkbox may hide its input that way.
        if (rect.width > 1 || !element.querySelector("input")) return false;
        box.hidden = ownPlace(box, outer).faded = true;
      }
      concealed ||= collapsed;
      ownPlace(box, outer).clip = { rect, element, outer: box.place.clip };
      // With a scroll bar of its own, a list hides its overflow and listens to the wheel.
      const byWheel = Boolean(listensFor(element) & WHEEL);
      if ((byWheel || /auto|scroll/.test(overflow)) && (element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1)) {
        const label = asLabel(givenName(element)) || (this.#section?.name ?? "");
        this.scrollers.push((ownPlace(box, outer).scroller = { element, box, label, lazy: byWheel || hearsEveryScroll || listensForScroll(element) }));
      }
    }
    if (trigger) {
      concealed ||= rectOf(box).right <= 0 || rectOf(box).height === 0;
      if (concealed) ownPlace(box, outer).trigger = { element: trigger, outer: outer.trigger };
      // Shown or not, it stays out of its row, so that the pointer's arrival does not change the row.
      if (concealed || trigger.matches(":hover")) ownPlace(box, outer).revealed = concealed || wasConcealed.has(element);
      if (concealed) wasConcealed.add(element);
    }
    if (watchedForView.has(element) && tag !== "img" && tag !== "a") box.place.scroller.lazy = true;
    if (role || outer.control?.role === "button") return true;
    if (attributed && element.inert) ownPlace(box, outer).inert = true;
    if (attributed && element.hidden === "until-found") return false;

    const names = attributed ? `${classOf(element)} ${element.getAttribute("id") ?? ""}` : "";
    if (names.includes("gutters") && element.ariaHidden === "true") return false; // an editor's line numbers
    const zone = zoneOf(box, names, position);
    if (zone && (zone === "menu" || outer.zone !== "dialog")) ownPlace(box, outer).zone = zone;
    if (zone === "dialog") ownPlace(box, outer).dialog = box;
    const kind = tag === "body" || tag === "html" ? null : kindOf(box, names);
    if (kind && outer.kind !== "error") ownPlace(box, outer).kind = kind;
    if (kind === "status" && SUCCESS_CLASS.test(names)) ownPlace(box, outer).marksSuccess = true;
    const landmarks = landmarksOf(box, zone === "dialog" ? NO_LANDMARKS : outer.landmarks, names);
    if (landmarks !== outer.landmarks) ownPlace(box, outer).landmarks = landmarks;
    if (zone === "dialog") ownPlace(box, outer).navigates = false;
    else if (!outer.navigates && navigates(box, zone, names)) ownPlace(box, outer).navigates = true;
    if (tag === "li" || tag === "tr") ownPlace(box, outer).item = box;
    return true;
  }

  #scrollsPage(element) {
    return element === document.documentElement || (element === document.body && styleOf(document.documentElement).overflow === "visible");
  }

  #control(box, role) {
    const { element, tag, place } = box;
    let hoverable = false, presumed = false;
    if (role === "link" && place.control?.role === "link") return null;
    const grips = !place.grip && isGrip(box);
    if (grips) box.place = { ...place, grip: true };
    if (!role) {
      if (place.control && place.control.role !== "clickable" && place.control.role !== "option") return null;
      if (tag === "label" && element.control) {
        box.place = { ...place, control: { role: "label" } };
        return null;
      }
      let kinds = listensFor(element);
      if (kinds & DROP && kinds & PRESS) box.sorts = true;
      if (kinds === HOVER && wrapsARow(element.firstElementChild)) {
        box.place = { ...box.place, delegated: true }; // its grid hears the clicks further out
        return null;
      }
      if (kinds & (CLICK | PRESS | DOUBLE) && element.firstElementChild) kinds = this.#delegate(box, kinds);
      if (tag === "body" || tag === "html" || box === place.dialog) return null;
      hoverable = Boolean(kinds & HOVER) || this.hoverDelegates.has(element);
      const points = !place.control && cursorOf(box) === "pointer" && cursorOf(box.parent) !== "pointer";
      if (!(kinds & (CLICK | PRESS | DOUBLE) || points || hoverable || grips || this.delegates.has(element) || (place.control && isTwisty(element)))) {
        const editable = place.doubles && place.item && tag !== "th" && !element.firstElementChild && element.textContent.trim() !== "";
        presumed = (editable && !place.control) || (place.delegated && tag !== "tbody" && isItem(box) && !wrapsARow(element));
        if (!presumed) return null;
      }
    }
    const record = newRecord(box, role ?? "clickable", this.#section, hoverable, presumed);
    this.records.push((box.record = record));
    box.place = { ...box.place, control: presumed ? null : record, delegated: box.place.delegated && !place.delegated };
    return record;
  }

  /** A listener on a list is there for its items. Returns what the element listens for on its own behalf. */
  #delegate(box, kinds) {
    const { element, tag } = box;
    const named = findDelegates(element, this.delegates);
    if (kinds & DOUBLE) box.place = { ...box.place, doubles: true };
    if (tag === "body" || tag === "html" || cursorOf(box) === "pointer") return kinds;
    if (isItem(box)) return named && window.jQuery ? 0 : kinds;
    const holdsItems = tag === "table" || [...element.children].slice(0, 4).some(isListed);
    // A small panel may hold its items further down, and still be meant itself.
    const within = element.getElementsByTagName("*");
    const holdsDeeper = () => within.length < 200 && [...within].some((each) => each.hasAttribute("class") && isListed(each));
    if (!named && kinds & (CLICK | PRESS) && (holdsItems || holdsDeeper())) box.place = { ...box.place, delegated: true };
    return holdsItems || named ? 0 : kinds;
  }

  /** Drops a clickable that only wraps other controls, or that is most of the page. */
  #confirm(record) {
    const { box } = record;
    // In a drawing, a shape takes the clicks for the words that lie on it.
    for (const shape of box.element instanceof SVGElement && box.to > box.from ? this.records.slice(box.first + 1, box.last) : []) {
      shape.dropped ||= shape.role === "clickable" && shape.box.to === shape.box.from && areaOf(rectOf(shape.box)) > areaOf(rectOf(box)) / 2;
    }
    // A drawn tick box takes the click, whichever of its layers shows the hand.
    if (box.to === box.from && CHECKBOX_CLASS.test(classOf(box.element))) {
      for (const layer of this.records.slice(box.first + 1, box.last)) layer.dropped ||= layer.role === "clickable";
    }
    const holdsControls = this.records.slice(box.first + 1, box.last).some((each) => !each.dropped);
    if (!holdsControls) return void (record.dropped = box.to - box.from > 30);
    // A hidden input beside a drawn box keeps the state, and what is around them takes the click.
    const { box: inner, element: input } = this.records[box.first + 1];
    if (box.last - box.first === 2 && box.to - box.from === 1 && inner.hidden && input.matches("[type=checkbox],[type=radio]")) {
      inner.record.target = box.element;
      return void (record.dropped = true);
    }
    const hasOwnText = this.blocks.slice(box.from, box.to).some((block) => block.box.place.control === record);
    const holdsForm = box.element.querySelector("form,textarea,input:not([type=checkbox],[type=radio],[type=hidden])");
    record.dropped = record.presumed || !hasOwnText || box.to - box.from > 12 || (Boolean(holdsForm) && !box.place.item);
  }
}

/** With every field from the start, so that all records have one shape and stay fast. */
function newRecord(box, role, section, hoverable, presumed) {
  return {
    box, element: box.element, role, section, hoverable, presumed, dropped: false, target: box.element,
    rect: null, label: "", row: null, offscreen: undefined, hint: undefined, key: undefined, detail: undefined,
    before: undefined, after: undefined, covered: undefined, error: undefined, guess: undefined, locators: undefined,
    isWordless: false, isIcon: false, hasList: undefined, titles: undefined,
  };
}

const TWISTY_CLASS = /(?:[_-]toggler?|twist(?:y|ie)|switcher|expander|expand-icon|-ocl)(?:$|\s)/i;

/** The arrow that leads a tree's node, and folds it. */
function isTwisty(element) {
  if (!TWISTY_CLASS.test(classOf(element)) || element.textContent.trim()) return false;
  for (let before = element.previousSibling; before; before = before.previousSibling) if (before.textContent.trim()) return false;
  return Boolean(element.nextElementSibling?.textContent.trim()) && !element.querySelector("input") && element.offsetWidth < 28;
}

/** Those of a box with no height that are placed against something outside it, as under a drawn scroll bar. */
function unclippedChildren(element) {
  const escapes = (child) => styleOf(child).position === "absolute" && child.offsetHeight > 1 && !isWithin(child.offsetParent, element);
  return unlessEmpty([...element.children].filter(escapes));
}

/** A grid may sort its rows by moving them, and leave the markup as it was. */
function mayBeOutOfOrder({ element, display, style }) {
  const first = element.firstElementChild;
  if (!first?.nextElementSibling) return false;
  const isMoved = /(?:^|[\s;])(?:transform|translate|top|order):/.test(first.getAttribute("style") ?? "");
  if (!isMoved && !(display === "flex" && style.flexDirection === "column-reverse")) return false;
  return first.localName === first.nextElementSibling.localName && ![...element.childNodes].some(hasTextAt);
}

function asDrawn(element) {
  const tops = new Map([...element.children].map((child) => [child, Math.round(child.getBoundingClientRect().top)]));
  return [...tops.keys()].sort((a, b) => tops.get(a) - tops.get(b));
}

const isListed = (element) => element.textContent.trim() && isRepeated(element);
const wrapsARow = (element) => element?.childElementCount === 1 && element.firstElementChild.rows?.length === 1;
const headsGroup = (row) => row.childElementCount === 1 && row.firstElementChild.localName === "th";
// Not a closure within `#place`, which would cost several percent of a look.
const ownPlace = (box, outer) => (box.place === outer ? (box.place = { ...outer }) : box.place);
const wasConcealed = new WeakSet();
const rectOf = (box) => (box.rect ??= box.element.getBoundingClientRect());
const cursorOf = (box) => (box.cursor ??= box.style.cursor);
