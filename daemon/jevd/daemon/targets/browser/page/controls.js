// From a control's element to its description, in the fields of the protocol's Control.

const reportedInvalid = new WeakSet();
let checksQuietly = false;
let chooser = null; // the file input for which the page asked to open a file chooser

// `checkValidity` fires the same event as a refused submit, but shows nothing.
for (const kind of [HTMLFormElement, HTMLInputElement, HTMLSelectElement, HTMLTextAreaElement]) {
  hook(kind.prototype, "checkValidity", (check, self) => {
    checksQuietly = true;
    try {
      return check.call(self);
    } finally {
      checksQuietly = false;
    }
  });
}

const noteInvalid = (event) => checksQuietly || reportedInvalid.add(event.target);
const ariaFlag = (element, name) => (element.hasAttribute(name) ? element.getAttribute(name) === "true" : undefined);
const unlessEmpty = (list) => (list?.length ? list : undefined);
const optionLabel = (option) => clean(option.label || option.text);
const isPrompt = (option) => !option.value && option.index === 0 && option.parentElement.required;
const isChoice = (option) => !option.matches(":disabled") && !option.hidden && !isPrompt(option) && optionLabel(option) !== "";

function valueOf({ element, role }) {
  if (role === "file") return [...element.files].map((file) => file.name).join("\n");
  if (element.localName === "select") {
    return [...element.selectedOptions].filter((option) => option.value || isChoice(option)).map(optionLabel).join("\n");
  }
  if (role === "dropdown") return asLabel(contentOf(element));
  if (role !== "textfield" && role !== "slider") return undefined;
  if (isCodeEditor(element)) return codeIn(element);
  if (FIELD_TAGS.has(element.localName)) return element.value.toWellFormed();
  if (role === "slider") return element.getAttribute("aria-valuenow") ?? "";
  return element.innerText.replaceAll("\u00a0", " ").replace(/\n+$/, "").toWellFormed();
}

function checkedOf({ element, role }) {
  if (role !== "checkbox" && role !== "radio" && role !== "switch") return undefined;
  if (element.localName === "input") return element.checked;
  const told = element.getAttribute("aria-checked") ?? element.getAttribute("aria-pressed") ?? internals.get(element)?.ariaChecked;
  return told ? told === "true" : (drawnSwitchIn(element)?.isOn ?? looksChecked(element));
}

function isEnabled({ element }) {
  return !element.matches(":disabled,[aria-disabled=true],[aria-disabled=true] *,a.disabled,button.disabled,li.disabled > a");
}

/** The way to disable a link, which has no attribute for it. */
function ignoresPointer({ box, role, covered }) {
  if (covered || box.place.trigger || FIELD_ROLES.has(role) || box.tag === "flt-semantics") return false;
  return box.style.pointerEvents === "none";
}

const isTiny = ({ width, height }) => width <= 1 || height <= 1;

function isUnderAnotherInput(element, rect) {
  const hit = elementAt(rect.left + rect.width / 2, rect.top + rect.height / 2);
  return hit !== element && hit?.localName === "input";
}

/** Finds what to click for the control, and where it is. False if a person could not use it. */
function locate(record, labels) {
  const { box, element, role } = record;
  if (box.place.trigger) return !box.hidden || styleOf(element).display !== "none" || record.box.place.trigger !== box.parent.place.trigger;
  let rect = rectOf(box);
  if (element.localName === "input" && (role === "file" || checkedOf(record) !== undefined)) {
    // Styled ones hide the input itself, behind a label or a drawing.
    if ((labels.has(element) && box.style.opacity === "0" && isUnderAnotherInput(element, rect)) || box.hidden || isTiny(rect) || rect.right <= 0 || box.style.pointerEvents === "none" || box.style.clip !== "auto") {
      const label = labels.get(element)?.find((each) => isDrawn(each) && each.getClientRects().length);
      const wrapper = record.target === element ? null : record.target;
      if (!label && (box.parent.hidden || (role !== "file" && box.hidden && !wrapper))) return false;
      record.target = label ?? wrapper ?? box.parent.element;
      rect = record.target.getBoundingClientRect();
      while (box.place.clip.element && !isWithin(record.target, box.place.clip.element)) box.place = { ...box.place, clip: box.place.clip.outer };
    }
  } else if (box.hidden || (box.place.faded && box.style.pointerEvents === "none" && box.tag !== "flt-semantics")) return false;
  else if (isTiny(rect) && box.tag === "body") rect = new DOMRect(0, 0, innerWidth, innerHeight); // an empty editor still fills its frame
  else if (isTiny(rect) && element.firstElementChild && !FIELD_TAGS.has(box.tag) && box.style.overflow === "visible") {
    record.target = [...element.children].find((child) => child.getBoundingClientRect().height > 1) ?? element;
    rect = record.target.getBoundingClientRect();
  }
  if (isTiny(rect) && role !== "file") return false;
  record.rect = rect;
  record.offscreen = offscreenOf(rect, box.place);
  return !(record.offscreen && isParked(rect, box.place, record.offscreen));
}

const TABS_CLASS = /(?:^|[\s_-])tabs?(?:$|[\s_-](?!content|pane|body|page))/i;

/** One of a strip of worded switches, of which one alone is on, and whose class calls them tabs. */
function isInTabStrip({ parentElement: strip }) {
  if (!strip || !TABS_CLASS.test(classOf(strip))) return false;
  const all = [...strip.children];
  const isWorded = (each) => each.matches("[role=switch]") && each.textContent.trim();
  return all.length > 1 && all.every(isWorded) && all.filter((each) => ariaFlag(each, "aria-checked")).length === 1;
}

/** The hidden dropdown that a widget stands next to, and whose chosen entry or placeholder it shows. */
function selectShownBy(element) {
  const isShown = (select) => {
    const chosen = select?.localName === "select" && select.offsetWidth <= 1 && select.selectedOptions[0];
    return chosen && (optionLabel(chosen) || select.dataset.placeholder) === clean(element.textContent);
  };
  const around = element.parentElement;
  return [element.previousElementSibling, around?.previousElementSibling, element.nextElementSibling, around?.nextElementSibling].find(isShown) ?? null;
}

/** It stands among the chosen entries of a widget, next to the hidden list that the widget replaces. */
function searchesTags({ place }) {
  const widget = place.item?.tag === "li" && place.item.element.parentElement.parentElement;
  const isHiddenList = (each) => each?.matches("select[multiple]") && each.offsetWidth <= 1;
  return Boolean(widget) && [widget.previousElementSibling, widget.nextElementSibling].some(isHiddenList);
}

/** A widget that is built by hand shows what it is only by its class, or by what it opens. */
function builtRole({ box, element, role }, walk) {
  if (role === "switch" && isInTabStrip(element)) return "tab";
  if (walk.hasSelects && !FIELD_ROLES.has(role) && selectShownBy(element)) return "dropdown";
  if (!box.attributed || (role !== "clickable" && role !== "button")) return role;
  if (box.last - box.first > 1 && element.querySelector("input,button,a[href],[role]:not([role=img])")) return role;
  if (drawnSwitchIn(element) && !element.hasAttribute("aria-haspopup")) return "switch";
  // With words of its own, a "toggle" may as well fold a section.
  const isSwitch = role === "clickable" && element.classList.contains("toggle") && !element.textContent.trim();
  if (isSwitch || (role === "clickable" && CHECKBOX_CLASS.test(classOf(element)))) return "checkbox";
  if (opensList(element) && givenName(element, walk.labels.get(element))) return "dropdown";
  const unfolds = opensList(element) || (role === "clickable" && DROPDOWN_CLASS.test(`${classOf(element)} ${classOf(box.parent.element)}`));
  return unfolds && box.to - box.from === 1 && !isRepeated(element) && labelBefore(walk, box) ? "dropdown" : role;
}

/** Initials in a circle. */
function isAnAvatar({ text, box }) {
  const isRound = (each) => Math.abs(rectOf(each).width - rectOf(each).height) < 2 && isRounded(each.style, rectOf(each));
  return /^\p{Lu}{1,2}$/u.test(text) && (isRound(box) || isRound(box.parent));
}

const isAllOfItsParent = ({ parent, from, to }) => parent.last - parent.first === (parent.record ? 2 : 1) && parent.to - parent.from === to - from;
const lastLabels = new WeakMap();

/** A label that stands in its field goes when that gets the focus or a text. */
function keptLabel(field, label) {
  if (label) lastLabels.set(field, label);
  return label || ((field.value || field === focusedElement()) && lastLabels.get(field)) || "";
}

function name(record, walk) {
  const { box, element } = record;
  const role = (record.role = builtRole(record, walk));
  const isField = FIELD_TAGS.has(box.tag) ? role !== "button" : role === "textfield" || role === "dropdown" || role === "slider";
  const { attributed } = box;
  const named = isField ? keyTakerOf(element) : element;
  let label = attributed || isField ? givenName(named, walk.labels.get(named)) : "";
  if (named !== element && /\d/.test(named.ariaLabel) && label === named.ariaLabel) label = ""; // it tells where the cursor is
  let hint = attributed ? element.getAttribute("placeholder") || element.getAttribute("aria-placeholder") || titleOf(element) : null;
  if (!label && attributed) hint ||= tooltipOf(element);
  if (!label && !isField && box.to === box.from && !element.textContent.trim() && element.parentElement?.childElementCount === 1) hint ||= anyTooltipOf(element.parentElement);
  if (!label && !isField && box.to === box.from && element.childElementCount === 1) hint ||= tooltipOf(element.firstElementChild);
  if (isField && attributed) hint ||= element.getAttribute("data-placeholder");
  if (FIELD_ROLES.has(role) && label.length > 24) hint ||= firstLineOf(walk.labels.get(named)?.[0]);
  if (!isField) {
    const cells = box.to - box.from > 1 ? walk.blocks.slice(box.from, box.to).filter(isCell) : [];
    const shown = cells.filter((block) => block.shown && (record.presumed || block.box.place.control === record));
    // A badge that floats to the end comes first in the markup, and is no name.
    const floats = (part) => Boolean(part) && part !== box && (/right|end/.test(part.style.float) || floats(part.parent));
    const own = (shown.length > 1 ? shown.sort((a, b) => floats(a.box) - floats(b.box)) : shown).map((block) => block.text);
    if (own.length > 1 && isAnAvatar(shown[0])) own.push(own.shift());
    if (own.length > 1 || (own.length && role === "clickable")) {
      record.detail = own.slice(label ? 0 : 1, 9);
      label ||= own[0];
    } else if (!label) {
      label = buttonName(element);
      if (element.firstElementChild) {
        const seen = clean((element.querySelector(":scope > br") && firstLineOf(element)) || seenContentOf(element));
        if (WORDY.test(seen) && seen !== clean(label)) [label, hint] = clean(label) === `${seen} ${seen}` ? [seen, hint] : [label, seen];
        else hint ||= wordsBeforeCount(element);
      }
    } else {
      const seen = clean(seenContentOf(element));
      if (!WORDY.test(seen) && isAllOfItsParent(box)) hint ||= anyTooltipOf(box.parent.element);
      hint = (WORDY.test(seen) && seen !== label && seen) || (hint !== label && hint) || seen;
      record.isIcon = !WORDY.test(seen);
    }
  }
  const around = !label && role === "textfield" && element.parentElement?.closest("[role=combobox]");
  label ||= around ? givenName(around, walk.labels.get(around)) : hostName(element, walk.labels);
  // The label still points at the dropdown that a widget replaces.
  const widget = !label && (around || (role === "dropdown" && element));
  const replaced = widget && (widget.querySelector("select") ?? selectShownBy(widget));
  label = asLabel(replaced ? givenName(replaced, walk.labels.get(replaced)?.filter((each) => !each.contains(widget))) : label);
  const wrapping = !label && widget && widget.closest("label");
  if (wrapping && wrapping.control?.localName === "select" && wrapping.control !== element) label = asLabel(contentOf(wrapping, wrapping.control));
  if (!label && !FIELD_ROLES.has(role)) {
    label = asLabel(hint || nameOfGroup(element));
    record.isWordless = !label;
    // A folded sidebar keeps each link's own words out of sight.
    if (label === asLabel(hint ?? "") && element.textContent.length < 200) hint = asLabel(element.textContent) || hint;
    hint ||= tooltips.get(element);
    label ||= asLabel(iconName(element) || hint || "");
    if (record.isWordless && (role === "button" || role === "link") && !hint) record.hoverable ||= mayHaveTooltip(box);
  } else if (label && label.length <= 3) hint ||= SIGNS.get(label) ?? (/[\p{L}\p{N}]/u.test(label) ? null : iconName(element));
  if (role === "textfield") label = keptLabel(element, label);
  record.label = label;
  record.hint = (hint && asLabel(hint) !== label && asLabel(hint)) || undefined;
  record.key = attributed ? keyOf(element) : undefined;
}

function errorOf(record, walk, hasErrors) {
  const { element } = record;
  if (reportedInvalid.has(element) && element.validationMessage) return clean(element.validationMessage);
  const invalid = element.getAttribute("aria-invalid") === "true";
  if (!hasErrors && !invalid) return undefined;
  const told = [...referredBy(element, "aria-errormessage"), ...referredBy(element, "aria-describedby")];
  const isTold = (block) => told.some((each) => each.contains(block.box.element));
  const { from, to } = wrapperOf(walk.records, record);
  let blocks = walk.blocks.filter((block, index) => block.kind === "error" && (told.length ? isTold(block) : index >= from && index < to));
  if (!blocks.length && invalid) blocks = walk.blocks.filter(isTold);
  for (const block of blocks) block.kind = "error";
  return blocks.filter((block) => block.shown).map((block) => block.text).join(" ") || (invalid ? "invalid" : undefined);
}

function describeField(control, record) {
  const { element, role, box } = record;
  control.value = valueOf(record);
  control.checked = checkedOf(record);
  if (element.required || element.getAttribute("aria-required") === "true") control.required = true;
  if (element.readOnly || element.getAttribute("aria-readonly") === "true") control.read_only = true;
  if (box.tag === "select") {
    control.choices = [...new Set([...element.options].filter(isChoice).map(optionLabel))];
    if (element.multiple) control.multiple = true;
  } else if (role === "textfield") {
    if (box.tag !== "input") control.input_type = element.getAttribute("aria-multiline") === "false" ? undefined : "multiline";
    else if (element.type !== "text") control.input_type = element.type;
    if (isCodeEditor(element)) control.input_type = "code";
    if (isSecret(element, box.style)) control.secret = true;
  }
}

const wasSecret = new WeakSet(); // "Show password" makes it no less a secret

function isSecret(field, style = styleOf(field)) {
  if (field.type === "password" || style.webkitTextSecurity !== "none" || /-password$/.test(field.getAttribute("autocomplete"))) wasSecret.add(field);
  return wasSecret.has(field);
}

const STATE_MARKS = "[aria-pressed],[aria-selected],[aria-current],[aria-expanded],[aria-autocomplete],[data-toggle=dropdown],[data-bs-toggle=dropdown],[role],.selected,.active";

function describeStates(control, record) {
  const { element, role, box } = record;
  const href = role === "link" && !/^#(?![/!].)/.test(element.getAttribute("href")) && element.href; // "#/users" is a route
  if (href && /^(https?|file):/.test(href)) control.href = href;
  if (role === "tab" && !box.ariaRole && box.tag === "a") return void (control.selected = Boolean(element.closest("a.active,li.active")));
  if (!element.matches(STATE_MARKS)) return;
  const pressed = ariaFlag(element, "aria-pressed") ?? ariaFlag(element, "aria-selected") ?? (role === "tab" ? ariaFlag(element, "aria-checked") : undefined);
  control.selected = pressed ?? (element.matches(".selected,.active,[aria-current]:not([aria-current=false])") || undefined);
  control.expanded = ariaFlag(element, "aria-expanded");
  if (element.matches("[data-toggle=dropdown],[data-bs-toggle=dropdown]")) control.expanded ??= Boolean(element.nextElementSibling && isDrawn(element.nextElementSibling));
  if (box.ariaRole === "combobox" || element.ariaAutoComplete === "list" || (role === "menuitem" && record.hoverable)) control.expanded ??= false;
}

/** For the node of a tree with no ARIA: whether the list within it shows. */
function isUnfolded(item) {
  const list = item.querySelector(":scope > ul,:scope > ol");
  return list ? isDrawn(list) : undefined;
}

function isTwistedOpen(twisty) {
  const told = twisty.closest("[role=treeitem]")?.ariaExpanded;
  return told ? told === "true" : /(?:^|[\s_-])(?:open|opened|expanded)(?:$|\s)/.test(`${classOf(twisty)} ${classOf(twisty.parentElement)}`);
}

/** The first thing in an item is its name. A listener on the whole page says nothing of any one list. */
function opensOnDoubleClick({ box, role }) {
  const item = box.place.item ?? box;
  if (box.from > item.from + 1 || (role !== "clickable" && role !== "button" && role !== "option")) return false;
  for (let each = box; each && each.tag !== "body"; each = each.parent) if (listensFor(each.element) & TWICE) return item !== box || each === box || isItem(box);
  return false;
}

/** Two menus of one name are one, if their entries lead to the same addresses. */
function menuTargets({ box, role }) {
  let holder = box.parent;
  if (holder.element.childElementCount === 1) holder = holder.parent ?? holder;
  if (FIELD_ROLES.has(role) || holder.to - holder.from > 2) return undefined;
  const entries = [...holder.element.querySelectorAll("a[href]:not([href^='#'],[href^='javascript:']),form[action]")].slice(0, 20);
  return entries.filter((each) => !isDrawn(each)).map((each) => each.getAttribute("href") ?? each.getAttribute("action")).join(" ") || undefined;
}

/** `at` is where this frame's viewport lies in the tab's. */
function describe(record, walk, at, focused) {
  const { box, element, role, rect } = record;
  const { place } = box;
  const { row: item, column } = positionOf(box);
  const isAColumnsTool = !item && column && record.label !== column;
  const control = {
    id: idOf(element), role, label: record.label, key: record.key, hint: record.hint, guessed: record.guess,
    section: record.section?.name, outer_sections: unlessEmpty(record.section?.outers), landmarks: unlessEmpty(place.landmarks),
    titles: isAColumnsTool ? [column] : titlesOf(record), item, row: record.row?.texts, columns: columnsOf(record, walk),
    zone: element === chooser ? "dialog" : place.zone ?? (place.fixed?.asDialog ? "dialog" : undefined),
    bounds: rect ? boundsInOrder(rect, at) : undefined, offscreen: record.offscreen, covered: record.covered,
    value: undefined, checked: undefined, href: undefined, // the commonest of the rest, so that most controls have one shape
  };
  if (!isEnabled(record) || ignoresPointer(record)) control.enabled = false;
  if (FIELD_ROLES.has(role)) describeField(control, record);
  if (box.attributed) describeStates(control, record);
  if (!item && column) control.sorted = /^(?:a|de)scending$/.exec(element.closest("[aria-sort]")?.ariaSort)?.[0];
  if (record.hasList || (box.tag === "input" && role === "textfield" && searchesTags(box))) control.expanded ??= false;
  const picker = box.tag === "input" && role === "textfield" && element.parentElement?.closest("[role=combobox]");
  if (picker) control.expanded ??= ariaFlag(picker, "aria-expanded") ?? false;
  const wrapper = role === "button" && box.parent.attributed && box.parent.element; // a popover's may hold the state
  if (wrapper?.ariaHasPopup && !box.parent.record?.rect && wrapper.childElementCount === 1) control.expanded ??= ariaFlag(wrapper, "aria-expanded");
  if (role === "clickable" && box.to === box.from && isTwisty(element)) control.expanded ??= isTwistedOpen(element);
  if (box.tag === "summary") control.expanded = element.parentElement?.open;
  else if (role === "clickable" && place.item?.element === box.parent.element) control.expanded ??= isUnfolded(box.parent.element);
  const { form } = element;
  if (form?.nodeType) {
    control.form = idOf(form);
    if (element.type === "submit" || element.type === "image") control.submits = true;
  }
  if (record.locators) Object.assign(control, { locators: record.locators, located_only: record.locatedOnly });
  if (walk.located.size) control.within = [...(record.locators ?? []), ...(locatorsAround(box, walk) ?? [])];
  if (record.error) control.error = record.error;
  if (record.detail?.length) control.detail = record.detail;
  if (record.hoverable) control.hoverable = true;
  if ((record.before || record.after) && !control.item && !control.href) control.menu_targets = menuTargets(record);
  const mayBeAnIcon = record.isIcon || ((record.before || record.after) && !control.item);
  if (mayBeAnIcon && !FIELD_ROLES.has(role) && box.tag !== "input") control.is_an_icon = record.isIcon || !WORDY.test(seenContentOf(element)) || undefined;
  if ((box.to === box.from || record.isIcon) && !FIELD_ROLES.has(role) && !/^[a-z ]*$/.test(record.label)) control.picture = pictureName(element);
  if (place.trigger) control.awaits_hover = true;
  if (place.doubles || role === "clickable") control.double_taps = opensOnDoubleClick(record) || undefined;
  if (place.grip) control.draggable = true;
  if (element === focused) control.focused = true;
  if (place.scroller.box) control.scrollable = idOf(place.scroller.element);
  return control;
}

function boundsOf(rect, at) {
  const { round } = Math;
  return { x: round(rect.left + at.x), y: round(rect.top + at.y), width: round(rect.right - rect.left), height: round(rect.bottom - rect.top) };
}

function boundsInOrder(rect, at) {
  const { x, y, width, height } = boundsOf(rect, at);
  return [x, y, width, height];
}
