// Fields that are more than one element: code editors, and the boxes of a one-time code.

const LINE_CLASS = /(?:^|[\s_-])line(?:$|\s)/i;
const GUTTERS = "[class*=gutter i],[class*=margin i],[class*=measure i],[class*=placeholder i]";
const keyTakers = new WeakMap(); // for an editor that draws its own text, the hidden element that takes its keys
const editorsByKeyTaker = new WeakMap();

const keyTakerOf = (element) => keyTakers.get(element) ?? element;
const focusedControl = () => editorsByKeyTaker.get(focusedElement()) ?? focusedElement();
const isCodeEditor = (element) => keyTakers.has(element) || (element.isContentEditable && LINE_CLASS.test(element.firstElementChild?.getAttribute("class") ?? ""));

/** A text area that is drawn and cannot be seen, within something that shows lines or a text cursor. */
function findCodeEditors(root, editors) {
  for (const taker of root.querySelectorAll("textarea:not([aria-hidden=true]),div[role=textbox]:not([contenteditable])")) {
    if (!isDrawn(taker) || !(taker.localName === "textarea" || taker.editContext)) continue;
    const isOutOfSight = taker.editContext || taker.offsetWidth < 16 || taker.parentElement?.offsetHeight < 2 || styleOf(taker).opacity === "0";
    if (!isOutOfSight || styleOf(taker).position === "static") continue;
    let host = taker.parentElement;
    for (let levels = 0; host && levels < 2 && (host.offsetWidth < 60 || host.offsetHeight < 12); levels++) host = host.parentElement;
    if (!host || host.matches("body,main,form") || !(styleOf(host).cursor === "text" || linesIn(host).length)) continue;
    keyTakers.set(host, taker);
    editorsByKeyTaker.set(taker, host);
    editors.add(host);
  }
}

const linesIn = (editor) => [...editor.querySelectorAll("[class*=line i]")].filter((each) => LINE_CLASS.test(classOf(each)) && !editor.contains(each.closest(GUTTERS)));

/** As much of it as is drawn: an editor builds only the lines in view, and not always in their order. */
function codeIn(editor) {
  const lines = linesIn(editor).map((line) => [line.getBoundingClientRect().top, line.querySelector(GUTTERS) ? "" : line.textContent]);
  const text = lines.length ? lines.sort(([a], [b]) => a - b).map(([, each]) => each).join("\n") : editor.innerText;
  return text.replaceAll("\u00a0", " ").replace(/[\u200b\u200c]/g, "").replace(/\n+$/, "").toWellFormed();
}

/** An editor closes brackets and indents what is typed, but takes what is pasted as it is. False if it hears no paste. */
function pasteInto(id, text) {
  const editor = reading.records.get(id)?.element, taker = focusedElement();
  if (!editor || !isWithin(taker, editor)) return true; // reading it back will tell
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  enter(action);
  return !taker.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true, composed: true }));
}

function isCodeBox(element) {
  if (element.localName !== "input" || !/^(?:text|tel|number|password)$/.test(element.type)) return false;
  return element.maxLength === 1 || element.getAttribute("size") === "1" || (element.autocomplete === "one-time-code" && element.offsetWidth < 70);
}

/** This box of a code, and those after it. */
function boxesFrom(element) {
  if (!isCodeBox(element)) return [];
  for (let group = element.parentElement, levels = 0; group && levels < 4; group = group.parentElement, levels++) {
    const inputs = [...group.querySelectorAll("input")].filter((each) => isDrawn(each) && each.offsetWidth > 1);
    const rest = inputs.slice(inputs.indexOf(element)), end = rest.findIndex((each) => !isCodeBox(each));
    const outer = group.parentElement?.querySelectorAll("input") ?? [];
    if (levels === 3 || end >= 0 || [...outer].filter(isCodeBox).length <= inputs.length && inputs.length > 1) return end < 0 ? rest : rest.slice(0, end);
  }
  return [];
}

/** The first box takes the whole code, so it also goes by the name of them all. */
function nameCodeBoxes(walk, records) {
  let left = 0;
  for (const record of records) {
    if (record.role !== "textfield" || left-- > 0) continue;
    const boxes = boxesFrom(record.element);
    if (boxes.length < 3) continue;
    left = boxes.length - 1;
    const group = record.element.closest("fieldset,[role=group]");
    const name = (group && asLabel(givenName(group) || contentOf(group.querySelector("legend") ?? document.createElement("p")))) || asLabel(blockBefore(walk, record.box)?.text ?? "");
    if (name && name !== record.label) Object.assign(record, { hint: name, guess: undefined });
  }
}

/** Whether the box that many after the first is there, and has taken the focus. */
function focusBox(id, number) {
  const first = reading.records.get(id)?.element, box = first?.isConnected && boxesFrom(first)[number];
  if (!box) return false;
  box.focus();
  box.select();
  armed = { reported: true, keys: "keydown" };
  return focusedElement() === box;
}
