// Plain texts that lead a part of the page, as a heading would. They count only where a goal names one.

const HEAD_CLASS = /head|title/i;
const MOST_TITLED_BLOCKS = 200;

/** The box that the text leads, and its `head`: the child of that box which holds the text, if any. */
function ledBy(block, index) {
  const holdsMore = (box) => box.to > index + 1 || box.from < index || box.last > box.first;
  let head = null, holder = block.box;
  while (holder.parent && !holdsMore(holder)) [head, holder] = [holder, holder.parent];
  // A bar with the title and its tools leads the box around it.
  if (holder.from === index && holder.to - index <= 3 && holder.parent && HEAD_CLASS.test(classOf(holder.element))) [head, holder] = [holder, holder.parent];
  return { head, holder };
}

/** The next of its class holds a label and a value, so this is only a label whose value is missing. */
function isAnEmptyCell(element) {
  const next = element.nextElementSibling;
  return next?.childElementCount > 1 && classOf(element) !== "" && classOf(next) === classOf(element);
}

/** Each is the first text of its box, or is built like that one, and lasts until the next that is. */
function titlesIn(blocks) {
  const titles = [], latest = new Map();
  blocks.forEach((block, index) => {
    const { place } = block.box;
    if (!block.shown || block.kind || place.item || place.control || block.text.length > 60) return;
    const { head, holder } = ledBy(block, index);
    const look = head ? `${head.tag} ${classOf(head.element)}` : "", earlier = latest.get(holder);
    if (earlier ? earlier.look !== look : holder.from !== index) return;
    if (!earlier && head && isAnEmptyCell(head.element)) return;
    if (holder.to - holder.from > MOST_TITLED_BLOCKS || (holder.ariaRole ?? holder.tag) === "main") return;
    if (earlier) Object.assign(earlier, { to: index, last: head?.first ?? holder.last });
    latest.set(holder, { block, look, from: index, to: holder.to, first: head?.first ?? holder.first, last: holder.last });
    titles.push(latest.get(holder));
  });
  return titles;
}

/** Gives each block and record its `titles`, from the nearest. A real heading ends them. */
function findTitles({ blocks, records }) {
  for (const { block, from, to, first, last } of titlesIn(blocks)) {
    const names = [asLabel(block.text), ...(titlesOf(block) ?? [])].slice(0, 6);
    const led = records.slice(first, last).filter(({ box }) => box.from > from && box.from <= to);
    for (const item of [...led, ...blocks.slice(from + 1, to)]) if (item.section === block.section) item.titles = names;
  }
}

const titlesOf = (item) => item.titles ?? item.section?.titles;

/** A heading also goes by what it says before its small print. */
function beforeSmallPrint({ element }) {
  const aside = element.lastElementChild;
  const name = aside?.matches("small,[class*=badge i]") && !hasTextAt(aside.nextSibling) && asLabel(contentOf(element, aside));
  return name ? [name] : undefined;
}
