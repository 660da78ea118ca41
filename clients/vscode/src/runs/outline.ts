// A run as the rows of a tree.
import { counted, duration } from "../text";
import type { CheckEvaluated, Ranked, RunFinished, RunPaused, StepDecided } from "../wire.generated";
import type { Run } from "./run";
import { checkOutcome, describeCheck, gauge, type Look, remarkOn, spending, verdictLook, verdictText } from "./wording";

const LISTED_OPTIONS = 8;

/** What a command acts on. `pause` is the number of the pause that the user was looking at. */
export interface Subject {
  run?: string;
  pause?: number;
  option?: string;
  /** The `seq` of a decision. */
  decision?: number;
  /** The name of a target, or the id of a debug session. */
  target?: string;
}

export interface Row extends Partial<Look>, Subject {
  id: string;
  label: string;
  description?: string;
  tooltip?: string[];
  /** Picks the row's buttons, as `viewItem` in package.json. */
  kind?: "moving" | "paused" | "stopped" | "pause" | "option" | "step" | "target" | "session";
  children?: Row[];
  isOpen?: boolean;
}

export function runLook(run: Run): Look {
  if (run.result) return verdictLook(run.result.verdict);
  if (run.pause) return { icon: "debug-pause", tone: "held" };
  return { icon: run.status === "queued" ? "clock" : "loading~spin" };
}

export function runRow(run: Run): Row {
  const { result, pause, summary } = run;
  const state = result ? `${result.verdict} · ${duration(result.ms.total)}` : run.status;
  const openKind = pause ? "paused" : "moving";
  return {
    ...runLook(run),
    id: run.id,
    run: run.id,
    pause: pause?.pause,
    label: run.title,
    description: `${state} · ${summary?.target ?? ""}`,
    tooltip: [
      run.title,
      `${run.id} on ${summary?.target ?? ""}, decided by ${summary?.decider ?? ""}`,
      ...(summary?.parent ? [`It continues ${summary.parent}.`] : []),
      ...(result ? [`${verdictText(result)}: ${spending(result)}`, result.advice ?? ""] : []),
    ],
    kind: result ? (run.canContinue ? "stopped" : undefined) : openKind,
  };
}

/** Each goal with its steps and checks, then the pause or the verdict. A run's only goal needs no row of its own. */
export function outline(run: Run): Row[] {
  const rows: Row[] = [];
  const isOneGoal = run.summary?.goals.length === 1 && run.summary.name === null;
  let goal: Row | undefined;
  let step: Row | undefined;
  for (const event of run.events) {
    const id = `${run.id}/${event.seq}`;
    const siblings = goal?.children ?? rows;
    if (event.type === "goal.started" && !(isOneGoal && event.attempt === 1)) {
      const description = event.attempt > 1 ? `attempt ${event.attempt}` : "";
      goal = { id, label: event.do ?? "Checks only", description, icon: "target", children: [], isOpen: true };
      rows.push(goal);
    } else if (event.type === "goal.finished" && goal) {
      goal.tone = event.holds ? "good" : "bad";
    } else if (event.type === "step.decided") {
      step = stepRow(run, id, event);
      siblings.push(step);
    } else if (event.type === "step.acted" && step && event.fate === "done") {
      step.icon = "arrow-small-right";
    } else if (event.type === "check.evaluated") {
      siblings.push(checkRow(id, event));
    }
    const remark = remarkOn(event);
    if (remark) siblings.push({ ...remark, id: `${id}/remark`, label: remark.text });
  }
  if (run.pause) rows.push(pauseRow(run, run.pause));
  if (run.result) rows.push(verdictRow(run, run.result));
  return rows;
}

function stepRow(run: Run, id: string, decided: StepDecided): Row {
  const isSure = decided.confidence >= decided.floor;
  const givesUp = decided.option === "give_up";
  const certainty = givesUp ? "" : gauge(decided);
  return {
    id,
    run: run.id,
    decision: decided.seq,
    kind: "step",
    label: `${decided.step}. ${decided.option}`,
    description: decided.by === "user" ? "chosen by the user" : certainty,
    tooltip: [
      decided.sentence,
      `Decided by ${decided.by} in ${duration(decided.ms)}, among ${counted(decided.options, "option")}:`,
      ...decided.top.map((each) => `${each.probability.toFixed(2)}  ${each.option}`),
    ],
    icon: decided.option === "finish" && isSure ? "arrow-small-right" : "circle-small",
    tone: isSure && !givesUp ? undefined : "unsure",
  };
}

function checkRow(id: string, evaluated: CheckEvaluated): Row {
  const [label, description] = [describeCheck(evaluated), checkOutcome(evaluated)];
  return {
    id,
    label,
    description,
    ...(evaluated.holds ? { icon: "check", tone: "good" } : { icon: "close", tone: "bad" }),
  };
}

function pauseRow(run: Run, pause: RunPaused): Row {
  const subject = { run: run.id, pause: pause.pause };
  const id = `${run.id}/${pause.seq}/pause`;
  const children = optionRows(id, pause.options, subject);
  const more = pause.options.length - children.length;
  if (more) children.push({ ...subject, id: `${id}/more`, kind: "pause", label: `${more} more`, icon: "ellipsis" });
  const label = `Paused before ${pause.option}`;
  return { ...subject, id, kind: "pause", label, icon: "debug-pause", tone: "held", children, isOpen: true };
}

function verdictRow(run: Run, result: RunFinished): Row {
  const id = `${run.id}/${result.seq}/verdict`;
  const children = run.canContinue ? optionRows(id, optionsAtStop(result), { run: run.id }) : [];
  return {
    ...verdictLook(result.verdict),
    id,
    run: run.id,
    kind: run.canContinue ? "stopped" : undefined,
    label: verdictText(result),
    description: result.advice ?? spending(result),
    tooltip: [result.advice ?? "", spending(result)],
    children: children.length ? children : undefined,
    isOpen: true,
  };
}

export function optionsAtStop(result: RunFinished): Ranked[] {
  return result.top.filter((each) => each.option !== "give_up");
}

function optionRows(parent: string, options: Ranked[], subject: Subject): Row[] {
  return options.slice(0, LISTED_OPTIONS).map(({ option, probability, sentence }) => ({
    ...subject,
    id: `${parent}/option/${option}`,
    kind: "option",
    option,
    label: `${probability.toFixed(2)}  ${option}`,
    description: sentence,
  }));
}

/** The screen and the ranking behind a decision, as a plain document. */
export function screenReport(run: Run, decision: number): string | undefined {
  const earlier = run.events.filter((each) => each.seq <= decision);
  const observed = earlier.findLast((each) => each.type === "step.observed");
  const decided = earlier.findLast((each) => each.type === "step.decided");
  if (!observed || !decided) return undefined;
  return [
    `Step ${decided.step}: ${decided.option}, decided by ${decided.by} (${gauge(decided)})`,
    "",
    ...decided.top.map((each) => `  ${each.probability.toFixed(2)}  ${each.option}: ${each.sentence}`),
    "",
    `${counted(observed.controls, "control")}, ${counted(observed.options, "option")}, ${observed.left_out} left out`,
    "",
    observed.view,
  ].join("\n");
}
