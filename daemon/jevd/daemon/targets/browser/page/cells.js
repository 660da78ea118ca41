// One line often holds several cells: `<span>Ann</span> <span>Sales</span>`, `<b>Ann</b> has left`, `Ann <a>Edit</a>`.

const WORDY = /[\p{L}\p{N}]/u;

/** The runs of a block's text, each with the inline element that holds it, or null where it stands bare. */
function runsOf({ parts, box }) {
  const childAround = (inner, outer) => {
    while (inner && inner.parent !== outer) inner = inner.parent;
    return inner;
  };
  const pieces = parts.flatMap((text, index) => (index % 2 ? [] : { text, box: parts[index + 1] }));
  let around = box;
  while (pieces.some((piece) => piece.text.trim() && piece.box !== around && !childAround(piece.box, around))) around = around.parent;
  // A group of several links is a run of its own, however deep it lies: `<i><a>Ann</a> <i><a>mail</a> <a>call</a></i></i>`.
  const ownerOf = (inner) => {
    const child = childAround(inner, around);
    if (!child || child.last - child.first < 2) return child;
    while (inner.last - inner.first < 2) inner = inner.parent;
    return inner;
  };
  const runs = [];
  for (const piece of pieces) {
    const owner = ownerOf(piece.box);
    if (runs.length && runs.at(-1).owner === owner) runs.at(-1).text += piece.text;
    else runs.push({ text: piece.text, owner });
  }
  return runs;
}

const isAction = ({ owner }) => Boolean(owner?.record?.before || owner?.record?.after);

const isSeparator = (element) => Boolean(element) && !element.firstChild && /sep|divider|dot|bullet/i.test(classOf(element));
const isTag = (box) => Boolean(box) && /(?:^|[\s_-])(?:tag|badge|chip|pill)(?:$|[\s_-])/i.test(classOf(box.element));

function cellsOf(block) {
  if (!block.parts || block.parts.length > 40) return block;
  const runs = runsOf(block), worded = runs.filter(({ text }) => WORDY.test(text));
  const words = worded.slice(0, worded.findLastIndex((run) => !isAction(run)) + 1);
  const allHeld = words.every(({ owner }) => owner);
  const isSpacedBefore = (run, index) => /\s/.test(worded[index - 1].text.at(-1) + runs[runs.indexOf(run) - 1].text.at(-1) + run.text[0]);
  const startsCell = (run, index) => {
    const last = worded[index - 1];
    if (!last || last.owner?.tag === "mark" || run.owner?.tag === "mark") return false;
    if (index >= words.length) return true;
    if (block.box.place.control?.role !== "link" && (isTag(run.owner) || run.owner?.tag === "small" || isSeparator(last.owner?.element.nextElementSibling))) return true;
    if (!allHeld) return index === 1 && last.owner !== null && /^\s+\p{Ll}/u.test(run.text);
    // Within a word, an element marks a search's hit or a style.
    return isSpacedBefore(run, index) || (classOf(last.owner.element) !== classOf(run.owner.element) && /^\p{Lu}/u.test(run.text));
  };
  const starts = new Set(worded.filter(startsCell)), texts = [""];
  if (!starts.size) return block;
  for (const run of runs) {
    if (starts.has(run)) texts.push("");
    texts[texts.length - 1] += run.text;
  }
  // Two elements side by side may as well be a first and a last name.
  if (allHeld && words.length === 2 && starts.has(words[1]) && isSpacedBefore(words[1], 1)) texts.push(texts[0] + texts[1]);
  return texts.map((text) => ({ text: clean(text).replace(/ ?[|·•—–]$/, ""), kind: block.kind, box: block.box }));
}
