// Tells the daemon whether a step caused each uncaught error, and which requests failed.

const isStep = (begun) => begun?.element !== undefined;
/** A loop that outlasts the settling is the page's own, whoever began it. */
const isOfStep = (work) => isStep(actionOf(work)) && (!work.loopSince || (latest !== null && work.action === action));
const isOwnAddress = (url) => URL.canParse(url, document.baseURI) && new URL(url, document.baseURI).origin === location.origin;

let leftBy = null; // the action after which the page was told that it is being left

function noteLeaving() {
  leftBy = action;
}

/** `likely` is for what may also be noise. `load` is for the page's own scripts, if it was a step that led here. */
function causeOf(suspects, script) {
  if (leftBy === action) return null; // it closes its connections, and nobody is left to see what that throws
  if (suspects.length) return suspects.every(isOfStep) ? "step" : suspects.some(isOfStep) ? "likely" : null;
  if (!latest || (window !== top && !action.element)) return null;
  if (isStep(action)) return "likely";
  return !script || isOwnAddress(script) ? "load" : null;
}

// The browser reports the error itself right after these events.
function onError(event) {
  if (event.isTrusted) tell({ blame: causeOf(running ? [running] : [], event.filename) });
}

function onRejection(event) {
  if (event.isTrusted) tell({ blame: causeOf([...justRan], /\bhttps?:\/\/[^\s)]+/.exec(event.reason?.stack)?.[0]) });
}

/** `status` is 0 where no answer came. */
function noteAnswer(work, status) {
  if (status && status < 400) return;
  const url = URL.canParse(work.url, document.baseURI) ? new URL(work.url, document.baseURI).href : "";
  const isForPage = work.action === action && !work.writes && !work.loopSince && isOwnAddress(url);
  tell({ failed: work.method.toUpperCase().toWellFormed(), url, status, byStep: work.writes && isOfStep(work), isForPage });
}

/** Many servers refuse a write with 200, and say so in its JSON. GraphQL's way is `errors` and no data. */
function noteBody(work, body) {
  if (!work.writes || !isOfStep(work)) return;
  try {
    const { ok, success, errors, data } = typeof body === "string" && body.length < 10_000 ? JSON.parse(body) : body;
    const hasData = Object.values(data ?? {}).some((each) => each !== null);
    if (ok === false || success === false || (errors?.length && !hasData)) tell({ refused: true });
  } catch {} // it is no JSON object
}
