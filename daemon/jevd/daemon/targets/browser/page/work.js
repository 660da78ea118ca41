// The timers, frames and requests under way, each with whether the last action began it.

const pending = new Set();
let action = { root: true }; // loading the page is the first action
let running = null; // the work whose callback is on the stack
let latest = action; // the action's work that ran last, until the page has settled
let onWorkDone = () => {};

const taskEnd = new MessageChannel();
// A rejection is reported in a task of its own, so what may have caused it is kept for one task more.
const justRan = new Set();
const nextTaskEnd = new MessageChannel();
let tasksEnding = 0;
taskEnd.port1.onmessage = () => {
  running = null;
  nextTaskEnd.port2.postMessage(0);
};
nextTaskEnd.port1.onmessage = () => {
  if (--tasksEnding === 0 || justRan.size > 20) justRan.clear();
};

function beginAction(element) {
  latest = action = { root: true, element };
  watch(document);
  flushChanges();
  sinceAction.clear();
}

const actionOf = (work) => (work?.root ? work : work?.action);

function enter(work) {
  if (!running) {
    tasksEnding++;
    taskEnd.port2.postMessage(0);
  }
  justRan.add((running = work));
  if (actionOf(work) !== action) return;
  if (latest) latest = work;
  else if (work.kind === "timer" && !work.loopSince && action.element) resume(work);
}

const RESUMED_MS = 100;

/** A step's timer may fire after the page has settled, and leave its work to a framework's scheduler. */
function resume(timer) {
  latest = timer;
  later(() => action === timer.action && (latest = null), RESUMED_MS);
}

/** Work that starts outside any known callback, as in a framework's scheduler, is laid at the action's door. */
function startWork(kind, source, fields) {
  const parent = running ?? latest;
  const work = { kind, started: now(), action: actionOf(parent), ...fields };
  if (work.action === action || isStep(work.action)) {
    work.loopSince = parent.loopSince;
    if (!work.loopSince) {
      work.source = `${work.delay} ${String(source).slice(0, 300)}`;
      let repeats = 0;
      for (let each = parent; each; each = each.parent) repeats += each.source === work.source;
      if (repeats >= (kind === "request" ? 3 : 1)) work.loopSince = work.started;
      else work.parent = parent;
    }
    if (work.action === action) pending.add(work);
  }
  return work;
}

function endWork(work) {
  if (work && pending.delete(work)) onWorkDone();
}

function trackCallbacks(start, cancels, kind) {
  const handles = new Map();
  hook(window, start, (schedule, _, [callback, ...rest]) => {
    if (typeof callback !== "function") return schedule.call(window, callback, ...rest);
    const work = startWork(kind, callback, { delay: Number(rest[0]) || 0, callback });
    if (kind === "interval") work.loopSince ??= work.started;
    if (!work.loopSince) work.leftValue = leftValue();
    const handle = schedule.call(window, function (...args) {
      enter(work);
      if (kind !== "interval") {
        handles.delete(handle);
        endWork(work);
      }
      return callback.apply(this, args);
    }, ...rest);
    handles.set(handle, work);
    return handle;
  });
  for (const name of cancels) {
    hook(window, name, (cancel, _, [handle]) => {
      endWork(handles.get(handle));
      handles.delete(handle);
      return cancel.call(window, handle);
    });
  }
}

trackCallbacks("setTimeout", ["clearTimeout", "clearInterval"], "timer");
trackCallbacks("setInterval", ["clearTimeout", "clearInterval"], "interval");
trackCallbacks("requestAnimationFrame", ["cancelAnimationFrame"], "frame");

function startRequest(method, url) {
  const writes = !/^(?:GET|HEAD|OPTIONS|PROPFIND|REPORT|SEARCH|QUERY)$/i.test(method);
  const work = startWork("request", `${method} ${String(url).split("?")[0]}`, { writes, method: String(method), url: String(url) });
  // A loop that outlasts the settling is the page's own, whoever began it. The daemon is told now, as the page may leave.
  if (writes && work.action === action && action.element !== undefined && (latest || !work.loopSince)) tell({ wrote: true });
  return work;
}

function finishRequest(work) {
  enter(work);
  endWork(work);
}

const responses = new WeakMap();

hook(window, "fetch", (send, _, args) => {
  const [resource, options] = args;
  const work = startRequest(options?.method ?? resource?.method ?? "GET", resource?.url ?? resource);
  const answered = (response) => {
    responses.set(response, work);
    if (response.status) noteAnswer(work, response.status); // an opaque answer has none
    return response;
  };
  const failed = (error) => {
    if (error?.name === "TypeError") noteAnswer(work, 0);
    throw error;
  };
  return send.apply(window, args).then(answered, failed).finally(() => finishRequest(work));
});

for (const name of ["json", "text", "blob", "arrayBuffer", "formData"]) {
  hook(Response.prototype, name, (read, response, args) => {
    const work = responses.get(response);
    if (!work) return read.apply(response, args);
    if (work.action === action) pending.add(work);
    return read.apply(response, args).then((body) => (noteBody(work, body), body)).finally(() => finishRequest(work));
  });
}

const openedRequests = new WeakMap();

hook(XMLHttpRequest.prototype, "open", (open, request, args) => {
  openedRequests.set(request, args);
  return open.apply(request, args);
});

hook(XMLHttpRequest.prototype, "send", (send, request, args) => {
  const work = startRequest(...(openedRequests.get(request) ?? ["GET", ""]));
  // In the capturing phase, to come before the page's own handlers.
  const onChange = () => {
    if (request.readyState !== 4) return;
    request.removeEventListener("readystatechange", onChange, true);
    if (request.status) noteAnswer(work, request.status);
    noteBody(work, request.response);
    finishRequest(work);
  };
  listen(request, "readystatechange", onChange, true);
  listen(request, "error", () => noteAnswer(work, 0), { once: true });
  try {
    return send.apply(request, args);
  } catch (error) {
    endWork(work);
    throw error;
  }
});

hook(WebSocket.prototype, "send", (send, socket, args) => {
  send.apply(socket, args);
  const work = startWork("message", socket.url);
  if (pending.has(work)) listen(socket, "message", () => finishRequest(work), { once: true, capture: true });
});

const WRITE_MS = 60_000;
const isOutstandingWrite = (work) => work.writes && !work.loopSince && now() - work.started < WRITE_MS;
