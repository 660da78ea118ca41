// The name of a control that has only a tooltip.

const TOOLTIP_ATTRIBUTES = ["data-tooltip", "data-tooltip-content", "data-tip", "data-tippy-content", "data-bs-original-title", "data-bs-title", "data-original-title"];
const TOOLTIP_MARKS = [...TOOLTIP_ATTRIBUTES, "aria-describedby"].map((name) => `[${name}]`).join();
const RANDOM_ID = /^(?=.*[a-z][A-Z\d].*[a-z][A-Z\d])[\w-]{16,}$/; // some libraries keep the tooltip's id there
const tooltips = new WeakMap(); // what appeared when each was hovered over
let hovered = null;

const titles = new WeakMap();

/** A tooltip library takes the title away while the pointer is there. */
function titleOf(element) {
  const title = element.getAttribute("title");
  if (title) titles.set(element, title);
  return title || (titles.has(element) && element.matches(":hover") ? titles.get(element) : undefined);
}

function tooltipOf(element) {
  if (!element.matches(TOOLTIP_MARKS)) return undefined;
  const told = TOOLTIP_ATTRIBUTES.map((name) => element.getAttribute(name)).find((each) => each !== null && each !== "true");
  if (told !== undefined && !RANDOM_ID.test(told)) return told;
  return referredBy(element, "aria-describedby").find((each) => each.getAttribute("role") === "tooltip")?.textContent;
}

const anyTooltipOf = (element) => titleOf(element) || tooltipOf(element);

/** Flutter puts the tooltip of a lone button on the node around it. Around several, that label is not theirs. */
function nameOfGroup(element) {
  const group = element.parentElement?.closest("flt-semantics");
  return group?.ariaLabel && group.querySelectorAll("[role=button]").length < 2 ? group.ariaLabel : "";
}

const mayHaveTooltip = ({ element, tag }) => tag === "flt-semantics" || element.hasAttribute("data-state") ||
  [element, element.parentElement].some((each) => each && listensFor(each) & HOVER);
const shownBlocks = (walk) => walk.blocks.filter((block) => block.shown);

function awaitTooltip({ element, isWordless }) {
  hovered = !isWordless ? null : { element, action, before: new Set(shownBlocks(reading.walk).map((block) => block.text + idOf(block.box.element))) };
}

/** The one short text that the hover brought up, close to the control. A menu has several, or controls. */
function learnTooltip(walk) {
  if (hovered?.action !== action) return void (hovered = null);
  const own = hovered.element.getBoundingClientRect();
  const isNear = ({ left, top, right, bottom }) => left < own.right + 60 && right > own.left - 60 && top < own.bottom + 60 && bottom > own.top - 60;
  const fresh = shownBlocks(walk).filter(({ text, box }) => !hovered.before.has(text + idOf(box.element)) && isNear(rectOf(box)));
  const [{ text, box } = {}] = fresh;
  if (fresh.length === 1 && text.length <= 80 && (box.place.control?.role ?? "clickable") === "clickable") tooltips.set(hovered.element, text);
}
