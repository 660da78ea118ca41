// Events in words. The text is as the app gave it; whoever shows it makes it safe for that place.
import { counted, duration } from "../text";
import type { CheckEvaluated, Event, RunFinished, StepDecided } from "../wire.generated";

export type Tone = "good" | "bad" | "unsure" | "held" | "quiet";
export interface Look {
  /** The name of one of the editor's icons. */
  icon: string;
  tone?: Tone;
}
export interface Remark extends Look {
  text: string;
}

const VERDICTS: Partial<Record<string, Look>> = {
  passed: { icon: "pass", tone: "good" },
  failed: { icon: "error", tone: "bad" },
  error: { icon: "warning", tone: "bad" },
  stopped: { icon: "stop-circle", tone: "unsure" },
  drifted: { icon: "diff", tone: "unsure" },
  cancelled: { icon: "circle-slash", tone: "quiet" },
};

export function verdictLook(verdict: string): Look {
  return VERDICTS[verdict] ?? { icon: "question", tone: "unsure" };
}

export function verdictText({ verdict, reason }: RunFinished): string {
  return reason && reason !== verdict ? `${verdict} (${reason.replaceAll("_", " ")})` : verdict;
}

export function spending({ steps, ms, tokens, cost, unpriced_tokens }: RunFinished): string {
  const split = `model ${duration(ms.model)}, transport ${duration(ms.transport)}, app ${duration(ms.app)}`;
  const dollars = () =>
    unpriced_tokens && !cost ? "cost unknown" : `${unpriced_tokens ? "over " : ""}$${cost.toFixed(4)}`;
  const paid = tokens ? `, ${counted(tokens, "token")}, ${dollars()}` : "";
  return `${counted(steps, "action")} in ${duration(ms.total)} (${split})${paid}`;
}

export function gauge({ confidence, floor, tier }: Pick<StepDecided, "confidence" | "floor" | "tier">): string {
  return `${confidence.toFixed(2)} ${confidence >= floor ? "≥" : "<"} ${floor.toFixed(2)} ${tier}`;
}

/** As the user wrote it: its sentence, or else its fields, of which the daemon sends the kind first. */
export function describeCheck({ said, check }: CheckEvaluated): string {
  if (said) return said;
  const { after_reload, ...fields } = check;
  const parts = Object.entries(fields).map(([name, value]) => `${name} ${JSON.stringify(value)}`);
  return parts.join(" ") + (after_reload ? " after a reload" : "");
}

export function checkOutcome({ check, holds, proves, actual }: CheckEvaluated): string {
  if (holds) return proves ? "" : "held all along";
  return check.text !== undefined && typeof actual === "string" ? actual : `found ${JSON.stringify(actual)}`;
}

/** What happened between the steps, if the event is worth a line. */
export function remarkOn(event: Event): Remark | undefined {
  switch (event.type) {
    case "run.started":
      return event.warnings.length ? { icon: "warning", tone: "unsure", text: event.warnings.join(" ") } : undefined;
    case "step.decided":
      return event.healed ? { icon: "wrench", tone: "held", text: `Healed: ${event.healed}` } : undefined;
    case "step.refereed":
      return { icon: "law", text: `Referee: ${event.option}${event.accepted ? "" : ", which the gate refused"}` };
    case "step.written": {
      const names = (event as Partial<typeof event>).invented ?? []; // a journal of 0.1 has none
      const invented = names.length ? `; invented: ${names.join(", ")}` : "";
      return { icon: "edit", text: `Writer: ${JSON.stringify(event.texts)}${invented}` };
    }
    case "step.stale": {
      const text = `Stale: ${event.cause}${event.rebound ? "; the same option was found again" : ""}`;
      return { icon: "history", tone: "unsure", text };
    }
    case "step.acted":
      if (event.fate === "done") return event.note ? { icon: "info", text: event.note } : undefined;
      return { icon: "question", tone: "unsure", text: `It may or may not have arrived: ${event.note ?? ""}` };
    case "value.remembered":
      return { icon: "symbol-variable", text: `${event.said}: {${event.name}} is ${JSON.stringify(event.value)}` };
    case "target.launching":
      return { icon: "tools", text: `Flutter: ${event.message}` };
    case "target.connected":
      return event.notes.length ? { icon: "info", text: event.notes.join(" ") } : undefined;
    case "target.restarted":
      return { icon: "debug-restart", tone: "unsure", text: `Restarted: ${event.cause}` };
    case "target.lost":
      return { icon: "debug-disconnect", tone: "bad", text: `Lost: ${event.cause}` };
    case "request.stubbed":
      return { icon: "beaker", tone: "unsure", text: `Stubbed: ${event.request}: ${event.answer}` };
    case "download.finished":
      return { icon: "cloud-download", tone: "unsure", text: `Download: ${event.name} ${event.note ?? ""}`.trim() };
    case "app.error":
      return { icon: "bug", tone: "bad", text: `App error: ${event.message}` };
    default:
      return undefined;
  }
}
