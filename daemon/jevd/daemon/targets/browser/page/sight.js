// How much of a block of text a person can see.

const FAINTEST = 0.05;
const channelsOf = (colour) => (colour.startsWith("rgb") ? [...colour.match(/[\d.]+/g).map(Number), 1].slice(0, 4) : null);
const CLIPPED_AWAY = /^(?:inset\((?:(?:[5-9]\d|100)%\)|(?:\S+ ){0,3}100%)|(?:circle|ellipse)\(0(?:px|%)[ )])/;
const isClippedAway = (style, isPlaced) => CLIPPED_AWAY.test(style.clipPath) || (isPlaced && /^rect\((?:[01]px,? ?){4}\)/.test(style.clip));

/** Whether the box or one around it is drawn as nothing. */
function isErased(box) {
  if (!box) return false;
  if (box.erased === undefined) {
    const { style } = box;
    // Few boxes without attributes are styled so, and each read of a style costs.
    const own = box.attributed && (style.opacity < FAINTEST || isClippedAway(style, box.place.layer === box) || style.filter.includes("opacity(0)") ||
      ((box.place.layer === box || box.parent?.display === "grid") && facesAway(box)));
    box.erased = own || isErased(box.parent);
  }
  return box.erased;
}

const changedCaseOf = ({ style: { textTransform } }) => (textTransform === "uppercase" || textTransform === "capitalize" ? textTransform : undefined);
const drawnCaseOf = ({ box, parts }) => (parts ? parts.filter((_, index) => index % 2).map(changedCaseOf).find(Boolean) : changedCaseOf(box));

/** The back of a card that has not been turned over. */
function facesAway(box) {
  if (box.style.backfaceVisibility !== "hidden") return false;
  let turn = new DOMMatrix(box.style.transform);
  for (let each = box.parent; each?.style.transformStyle === "preserve-3d"; each = each.parent) turn = new DOMMatrix(each.style.transform).multiply(turn);
  return turn.m33 < 0;
}

/** Whether a text that no scrolling moves lies wholly under a solid layer, as a toast may under the page's header. */
function isBuried(box, rect, covers) {
  if (!box.place.fixed || box.style.pointerEvents === "none") return false;
  const holdsIt = (layer) => !isWithin(box.element, layer.element) && areaOf(overlap(rectOf(layer), rect)) > 0.9 * areaOf(rect);
  const solid = covers.layers.filter((layer) => holdsIt(layer) && channelsOf(layer.style.backgroundColor)?.[3] === 1 && !isErased(layer));
  const hit = solid.length && elementAt((rect.left + rect.right) / 2, (rect.top + rect.bottom) / 2);
  return Boolean(hit) && !isWithin(hit, box.element) && solid.some((layer) => isWithin(hit, layer.element) && !isWithin(layer.element, box.element));
}

/** For a fixed box, which may lie over any part of the page. */
function colourUnder(box) {
  const { left, top, right, bottom } = rectOf(box);
  const stack = document.elementsFromPoint((left + right) / 2, (top + bottom) / 2);
  for (const element of stack.filter((each) => !isWithin(each, box.element))) {
    const { backgroundImage, backgroundColor } = styleOf(element), colour = channelsOf(backgroundColor);
    if (backgroundImage !== "none" || element.shadowRoot || element.matches("img,video,canvas,iframe,svg *,svg")) return null;
    if (colour?.[3] !== 0) return colour?.[3] === 1 ? colour : null;
  }
  return stack.length ? backdropOf(null) : null;
}

/** The plain colour behind a box, or null where a picture or another layer may be. */
function backdropOf(box) {
  if (!box) return styleOf(document.documentElement).colorScheme.includes("dark") ? null : [255, 255, 255];
  if (box.backdrop === undefined) {
    const colour = box.style.backgroundImage === "none" ? channelsOf(box.style.backgroundColor) : null;
    const through = () => (box.place.layer !== box ? backdropOf(box.parent) : box.place.fixed === box ? colourUnder(box) : null);
    box.backdrop = colour?.[3] === 1 ? colour : colour?.[3] === 0 ? through() : null;
  }
  return box.backdrop;
}

/** Whether something that is no ancestor's background may be painted behind the text. */
function hasArtBehind(box, walk) {
  const rect = rectOf(box);
  if (walk.layers.some((each) => !isWithin(box.element, each.element) && areaOf(overlap(rectOf(each), rect)) > 0)) return true;
  for (let each = box; each; each = each.parent) {
    if (["::before", "::after"].some((part) => styleOf(each.element, part).position === "absolute")) return true;
    if (each.element.querySelector(":scope > :is(img,picture,video,canvas,svg)") && each.style.display === "grid") return true;
  }
  return window !== top;
}

function isInkless(box, walk) {
  const { style } = box;
  if (parseFloat(style.fontSize) < 2) return true;
  const ink = channelsOf(style.webkitTextFillColor);
  if (!ink || !(box.element instanceof HTMLElement)) return false;
  const blends = ink[3] < FAINTEST || (backdropOf(box)?.slice(0, 3).every((value, at) => Math.abs(value - ink[at]) < 6) && !hasArtBehind(box, walk));
  if (!blends || style.textShadow !== "none" || parseFloat(style.webkitTextStrokeWidth) > 0) return false;
  for (let each = box; each; each = each.parent) if (each.style.backgroundClip.includes("text")) return false;
  return true;
}

/** The nearest clip, if no scrolling moves things through it. */
function hardClipOf({ place }) {
  const { element, rect } = place.clip;
  return element && element !== place.scroller.element && /^(?:hidden|clip)/.test(styleOf(element).overflow) ? rect : null;
}

/** The whole words of a lone text node that lie within the clip. */
function wordsWithin(node, clip) {
  const range = new Range();
  const fits = (end) => {
    range.setStart(node, 0);
    range.setEnd(node, end);
    const { left, right, bottom, width } = range.getBoundingClientRect();
    return !width || (left >= clip.left - 3 && right <= clip.right + 3 && bottom - parseFloat(styleOf(node.parentElement).fontSize) / 2 <= clip.bottom);
  };
  if (fits(node.length)) return undefined;
  let [least, most] = [0, node.length];
  while (most - least > 1) {
    const middle = (least + most) >> 1;
    if (fits(middle)) least = middle;
    else most = middle;
  }
  const isCutWord = /[\w.,]/.test(node.data[least]);
  return clean(isCutWord ? node.data.slice(0, least).replace(/[\w.,]+$/, "") : node.data.slice(0, least));
}

/** Styles are slow to read, so in the rows that are out of view, one box that can be seen answers for its like. */
function seenInRowAway(block, rect, walk) {
  if (hardClipOf(block.box)) return seenOf(block, rect, walk);
  let likeness = "";
  for (let box = block.box; box && box !== block.box.place.item.parent; box = box.parent) {
    likeness += box.attributed ? `<${box.tag} ${classOf(box.element)} ${box.element.getAttribute("style")}` : `<${box.tag}`;
  }
  if (!block.parts && walk.seenAlike.has(likeness)) return undefined;
  const seen = seenOf(block, rect, walk);
  if (seen === undefined) walk.seenAlike.add(likeness);
  return seen;
}

/** Undefined where all of it can be seen. `rect` is its own, or that of its row where that is out of view. */
function seenOf(block, rect, walk) {
  const { box, parts } = block;
  if (flutterWokenAt) return undefined; // its text is drawn on a canvas, under elements that cannot be seen
  const isUnseen = (each) => isErased(each) || isInkless(each, walk);
  if (parts) {
    const kept = parts.filter((part, at) => at % 2 === 0 && (!/\S/.test(part) || !isUnseen(parts[at + 1])));
    if (kept.length < parts.length / 2) return clean(kept.join(""));
  } else if (isUnseen(box)) return "";
  const isFlat = rect.width < 1 || rect.height < 1;
  if (isFlat || (box.attributed && parseFloat(box.style.textIndent) < -100)) {
    // Text may spill out of a box with no size, and be seen.
    const range = new Range();
    range.selectNodeContents(box.element);
    const drawn = range.getBoundingClientRect();
    if (box.element.firstChild && (drawn.width < 1 || drawn.height < 1 || drawn.right + scrollX < 0)) return "";
  }
  const clip = hardClipOf(box);
  if (!clip) return undefined;
  if (sideOf(rect, clip)) return "";
  const node = box.element.firstChild;
  return node?.nodeType === 3 && !node.nextSibling ? wordsWithin(node, clip) : undefined;
}

/** A switch may hold the words for both of its states, and clip one away. */
function seenOfControl({ label, detail }, blocks) {
  const said = [label, ...detail];
  const seen = said.map((text) => blocks.find((block) => block.text === text)?.seen ?? text);
  return areSame(said, seen) ? undefined : seen;
}
