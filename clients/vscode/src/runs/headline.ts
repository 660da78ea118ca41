// What the status bar says.
import { NoLocalDaemon, Refused } from "../daemon/errors";
import { counted, shorten } from "../text";
import { runLook } from "./outline";
import type { Run } from "./run";
import { type Remark, verdictText } from "./wording";

export interface Headline extends Remark {
  detail: string;
}

export function headline(problem: Error | undefined, runs: Run[]): Headline {
  if (problem instanceof NoLocalDaemon) {
    return { icon: "debug-disconnect", text: "no daemon", detail: `${problem.message} Click to start one.` };
  }
  if (problem) {
    const isRefused = problem instanceof Refused;
    return {
      icon: isRefused ? "warning" : "debug-disconnect",
      text: isRefused ? "cannot connect" : "reconnecting",
      detail: problem.message,
    };
  }
  const open = runs.filter((run) => !run.result);
  const lastFinished = runs.toSorted((a, b) => (b.result?.seq ?? 0) - (a.result?.seq ?? 0))[0];
  const run =
    open.find((each) => each.pause) ?? open.find((each) => each.status === "running") ?? open[0] ?? lastFinished;
  if (!run) return { icon: "plug", text: "ready", detail: "Connected to the daemon." };
  const others = open.length > 1 ? ` (+${counted(open.length - 1, "run")})` : "";
  return {
    ...runLook(run),
    text: progress(run) + others,
    detail: `${run.title}: ${run.result?.advice ?? progress(run)}`,
  };
}

function progress(run: Run): string {
  if (run.result) return verdictText(run.result);
  if (run.pause) return `paused before ${shorten(run.pause.option, 32)}`;
  const decided = run.last("step.decided");
  return decided ? `${decided.step}. ${shorten(decided.option, 32)} ${decided.confidence.toFixed(2)}` : run.status;
}
