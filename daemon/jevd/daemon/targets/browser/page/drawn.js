// Where things are drawn, so that a screenshot can black them out.

/** The lines of a block of text, as wide as what holds them, so that their width does not tell their length. */
function linesOf(block) {
  let holder = block.box;
  while (holder.parent && (holder.display === "inline" || holder.display === "contents")) holder = holder.parent;
  const around = holder.element.getBoundingClientRect(), range = document.createRange(), lines = [];
  for (const { element } of new Set(block.parts?.filter((_, at) => at % 2) ?? [block.box])) {
    const nodes = [...childrenOf(element)].filter((node) => node.nodeType === 3 && node.data.trim() && block.raw.includes(node.data.trim()));
    // Flutter draws on a canvas, somewhere within the element that stands for the text.
    if (!nodes.length || flutterWokenAt) lines.push((element.closest("flt-semantics") ?? element).getBoundingClientRect());
    for (const node of nodes) range.selectNodeContents(node), lines.push(...range.getClientRects());
  }
  return lines.map(({ left, top, right, bottom }) => ({ left: Math.min(left, around.left), top, right: Math.max(right, around.right), bottom }));
}

/** The bounds of these controls, texts and frames of the last reading, and of its blind spots; null if one of them is not found. */
function placesOf(controls, texts, frames) {
  if (visualViewport.scale !== 1 || !reading.walk) return null;
  const elements = [...controls.map((id) => reading.records.get(id)?.element), ...frames.map((id) => frameElements.get(id)?.deref())];
  const wanted = new Set(texts), blocks = reading.walk.blocks.filter((block) => wanted.has(block.text));
  if (elements.includes(undefined) || new Set(blocks.map((block) => block.text)).size < wanted.size) return null;
  const rects = [...elements.map((element) => element.getBoundingClientRect()), ...blocks.flatMap(linesOf)];
  for (const box of reading.walk.blindSpots) if (describeBlindSpot(box).length) rects.push(box.element.getBoundingClientRect());
  for (const element of elements) {
    // What is typed into an editable element may overflow it.
    if (!element.isContentEditable || styleOf(element).overflow !== "visible") continue;
    const range = document.createRange();
    range.selectNodeContents(element);
    rects.push(range.getBoundingClientRect());
  }
  return rects.map((rect) => boundsOf(rect, TOP));
}
