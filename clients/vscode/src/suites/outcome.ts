// A test's events and result, as the Test Explorer shows them.
import { checkOutcome, describeCheck, gauge, remarkOn, spending, verdictText } from "../runs/wording";
import { printable, printableLines } from "../text";
import type { CheckEvaluated, Event } from "../wire.generated";
import type { TestFinished } from "./records";

export interface Failure {
  line: number;
  message: string;
  expected?: string;
  actual?: string;
}

export type Outcome = { state: "passed" | "skipped" } | { state: "failed" | "errored"; failures: Failure[] };

/** Only `passed` is green, whatever verdicts a newer jevd adds. */
export function outcomeOf(finished: TestFinished, checks: CheckEvaluated[]): Outcome {
  const { verdict } = finished;
  if (verdict === "passed") return { state: "passed" };
  if (verdict === "skipped" || verdict === "cancelled") return { state: "skipped" };
  const line = finished.goal_line ?? finished.failure_line ?? finished.line;
  const broken = verdict === "failed" ? checks.filter((each) => !each.holds) : [];
  const failures = broken.map((each) => ({
    line,
    message: printable(`${describeCheck(each)}: ${checkOutcome(each)}`),
    expected: shown(each.expected),
    actual: shown(each.actual),
  }));
  const message = printableLines(finished.message ?? finished.advice ?? verdict);
  return {
    state: verdict === "error" ? "errored" : "failed",
    failures: failures.length ? failures : [{ line, message }],
  };
}

function shown(value: unknown): string {
  return printableLines(typeof value === "string" ? value : JSON.stringify(value, null, 2));
}

/** For a terminal: the only escape codes in it are these colours. */
export function outputOf(event: Event): string {
  const remark = remarkOn(event);
  return [...linesOf(event), ...(remark ? [styled("33", `      ${remark.text}`)] : [])]
    .map((line) => `${line}\r\n`)
    .join("");
}

function linesOf(event: Event): string[] {
  switch (event.type) {
    case "goal.started":
      return [styled("1", `goal ${event.goal}: ${event.do ?? "checks only"}`)];
    case "step.decided": {
      const start = printable(`${String(event.step).padStart(4)}. ${event.option.padEnd(28)}`);
      return [
        `${start} ${styled(event.confidence >= event.floor ? "32" : "33", gauge(event))} ${styled("2", event.by)}`,
      ];
    }
    case "check.evaluated": {
      const mark = event.holds ? styled("32", "✓") : styled("31", "✗");
      return [`    ${mark} ${printable(describeCheck(event))} ${styled("2", checkOutcome(event))}`];
    }
    case "run.finished": {
      const verdict = styled(event.verdict === "passed" ? "1;32" : "1;31", verdictText(event));
      return [`${verdict} ${styled("2", spending(event))}`, ...(event.advice ? [printable(event.advice)] : []), ""];
    }
    default:
      return [];
  }
}

export function styled(style: string, text: string): string {
  return `\x1b[${style}m${printable(text)}\x1b[0m`;
}
