// When the page has finished what the last action began.

const SHORT_TIMER_MS = 1000; // always awaited
const LONG_TIMER_MS = 3000; // awaited unless it only takes a notice away
const LOOP_MS = 700; // how long a fast loop counts as an animation
const READ_MS = 4000; // a read that takes longer is a long poll
const REPLY_MS = 500; // a websocket message need not get a reply
const MARK_MS = 3000; // how long a busy mark is believed while no work is known
const START_MS = 30_000; // for an app that shows nothing to work yet
const LOAD_MS = 2000; // for images and frames, once the document is parsed

const BUSY_MARKS =
  "[aria-busy=true],progress:not([value]),[role=progressbar]:not([aria-valuenow])," +
  ".spinner,.spinner-border,.loader,.loading,.is-loading,.skeleton,[class*=skeleton i]:empty,[class*=shimmer i]:empty";
const ONGOING = String.raw`(?:\p{L}+${WORDS.ongoing_endings}(?!\w)|${WORDS.ongoing_openings}).{0,40}(?:…|\.\.\.|。。。)`;
const BUSY_TEXT = new RegExp(String.raw`^\s*(?:${ONGOING}|${WORDS.busy}|${WORDS.busy_openings}.{0,40})\s*$`, "iu");
const NOTICE_CLASS = /toast|snack|flash|notif|growl/i;
const REQUESTING = /fetch\(|\.then\(|await |XMLHttpRequest/;
const DISMISSING = /hid[de]|dismiss|close|fade|remove|replaceChildren\(\)|["']none["']|[(=]\s*(?:""|''|null|false|!1)/i;

let parsedAt = 0;
let flutterWokenAt = 0;

const isVisible = (element) =>
  element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) && element.getClientRects().length > 0;

/** A button may keep an empty place for its spinner. */
function isDrawnBusy(mark) {
  if (!isVisible(mark)) return false;
  return mark.offsetWidth !== 0 || mark.childElementCount > 0 || ["::before", "::after"].some((each) => styleOf(mark, each).content !== "none");
}

function changedElements() {
  const nodes = action.element === undefined || sinceAction.many ? [document.documentElement] : [...sinceAction.nodes];
  return nodes.map((node) => (node?.nodeType === 3 ? node.parentElement : node)).filter((node) => node?.matches && node.isConnected);
}

/** "Saving" on a tab is a subject, and no work under way. */
const namesAPlace = (text, element) => /\p{L}\s*$/u.test(text) && Boolean(element.closest("[role=tab],[role=switch]"));

function showsBusy(element) {
  if ([element, ...element.querySelectorAll(BUSY_MARKS)].some((each) => each.matches(BUSY_MARKS) && isDrawnBusy(each))) {
    return true;
  }
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  for (let left = 2000; left-- && texts.nextNode(); ) {
    const { data, parentElement } = texts.currentNode;
    if (data.length < 80 && BUSY_TEXT.test(data) && isVisible(parentElement) && !namesAPlace(data, parentElement)) return true;
  }
  return false;
}

function showsNotice(element) {
  const names = [element, element.parentElement].map((each) => (each ? `${classOf(each)} ${each.getAttribute("id")}` : ""));
  return (NOTICE_CLASS.test(names.join(" ")) || styleOf(element).position === "fixed") && isVisible(element);
}

/** To wait out the timer that hides a toast would be to miss the toast. */
function dismissesNotice(work) {
  const changed = changedElements();
  return changed.length > 0 && !REQUESTING.test(work.source) && (DISMISSING.test(work.source) || changed.some(showsNotice));
}

function isAwaited(work, looksBusy) {
  const age = now() - work.started;
  if (work.kind === "message") return age < REPLY_MS;
  if (work.loopSince) {
    if (action.element === undefined && work.kind === "interval") return false;
    return (!(work.delay > 50) && work.kind !== "request" && now() - work.loopSince < LOOP_MS) || looksBusy();
  }
  if (work.kind === "request") return work.writes || age < READ_MS || looksBusy();
  if (work.delay <= SHORT_TIMER_MS) return true;
  if (work.delay <= START_MS && isStarting()) return true;
  if (work.delay <= 3 * LONG_TIMER_MS && (action.element?.disabled || looksBusy())) return true;
  return work.delay <= LONG_TIMER_MS && !dismissesNotice(work);
}

function isAnimating() {
  return document.getAnimations().some((animation) => {
    if (animation.playState !== "running" || !(animation.effect?.getComputedTiming().endTime <= SHORT_TIMER_MS)) return false;
    // A colour that fades under the pointer changes nothing that is read.
    return !/color|shadow|background|outline|filter|decoration|fill|stroke/.test(animation.transitionProperty ?? "");
  });
}

listen(window, "load", () => onWorkDone());

const scriptsDone = new WeakSet();
for (const type of ["load", "error"]) listen(document, type, ({ target }) => scriptsDone.add(target), true);

/** Until its own scripts have run, a page that the server drew has buttons that do nothing. */
function awaitsOwnScript() {
  if (document.readyState === "complete" || now() > START_MS) return false;
  const willRun = (script) => /^(?:|module|.*script)$/.test(script.type) && !script.noModule && !scriptsDone.has(script);
  return [...document.scripts].some((script) => script.src?.startsWith(`${location.origin}/`) && willRun(script));
}

function isLoading() {
  if (document.readyState === "loading" || awaitsOwnScript()) return true;
  parsedAt ||= now();
  // The whole page is read, and so a frame may not wait to be scrolled to.
  for (const frame of document.querySelectorAll("iframe[loading=lazy]")) frame.loading = "eager";
  return document.readyState !== "complete" && now() - parsedAt < LOAD_MS;
}

/** Flutter draws on a canvas, and builds a tree that can be read only when asked to. */
function isWakingFlutter() {
  const placeholder = document.querySelector("flt-semantics-placeholder");
  if (placeholder && !flutterWokenAt) {
    flutterWokenAt = now();
    placeholder.click();
  }
  if (flutterWokenAt) return now() - flutterWokenAt < 5000 && !document.querySelector("flt-semantics flt-semantics");
  return Boolean(window._flutter?.loader) && !document.querySelector("flt-semantics") && now() < 60_000;
}

/** A page that has loaded, and shows nothing to work yet. Whatever it has under way may be what it waits for. */
function isStarting() {
  if (action.element !== undefined || !document.body || now() > START_MS) return false;
  const shown = [...document.body.querySelectorAll("a[href],button,input,select,textarea,canvas,iframe,[role],[tabindex]")].slice(0, 50);
  if (shown.some(isVisible) || document.body.querySelectorAll("*").length >= 200) return false;
  const text = clean(document.body.innerText);
  return text.length < 40 || BUSY_TEXT.test(text);
}

function hasAwaitedWork() {
  let busy;
  const looksBusy = () => (busy ??= isStarting() || changedElements().some(showsBusy));
  for (const work of pending) {
    if (work.action === action) {
      if (isAwaited(work, looksBusy)) return true;
      if (work.kind === "message") pending.delete(work);
    } else if (!isOutstandingWrite(work)) pending.delete(work);
  }
  return false;
}

function isAtWork(began) {
  if (isLoading() || isWakingFlutter() || hasAwaitedWork()) return true;
  const waited = now() - began;
  if (waited < SHORT_TIMER_MS + 100 && isAnimating()) return true;
  return (waited < MARK_MS || isStarting()) && changedElements().some(showsBusy);
}

/** For the screen's busy flag. */
function hasOutstandingWork() {
  return [...pending].some(isOutstandingWrite) || (latest !== null && hasAwaitedWork());
}

/** After the next frame, when scroll handlers and observers have run. A frame out of view draws none. */
function afterFrame() {
  return new Promise((resolve) => {
    const channel = new MessageChannel();
    channel.port1.onmessage = () => resolve(channel.port1.close());
    nextFrame(() => channel.port2.postMessage(0));
    later(resolve, window === top ? 500 : 60);
  });
}

/** Whether the page came to rest within `ms`. */
async function settle(ms) {
  if (!latest || matchMedia("(scripting: none)").matches) return true;
  const mine = action;
  const deadline = now() + ms;
  mine.settlingSince ??= now();
  while (action === mine) {
    if (!isLoading()) {
      await afterFrame();
      flushChanges();
      if (!isAtWork(mine.settlingSince)) break;
    }
    if (now() >= deadline) return false;
    await new Promise((resolve) => later((onWorkDone = resolve), 20));
  }
  return true;
}
