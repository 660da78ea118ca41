// One run, as its events tell it. They may arrive twice and out of order, since history loads while the run goes on.
import type { Event, RunFinished, RunInfo, RunPaused, RunQueued } from "../wire.generated";

export type EventOf<T extends Event["type"]> = Extract<Event, { type: T }>;
export type Summary = Pick<RunQueued, "target" | "goals" | "decider" | "name" | "parent" | "time">;

export class Run {
  readonly events: Event[] = [];
  summary: Summary | undefined;
  /** Whether `events` lacks nothing that has happened so far. */
  isWhole = false;
  isContinued = false;
  private hasStarted = false;

  constructor(readonly id: string) {}

  learn(info: RunInfo): void {
    this.summary ??= { ...info, time: info.submitted };
    this.hasStarted ||= info.status !== "queued";
    for (const event of [info.pause, info.result]) if (event) this.add(event);
  }

  add(event: Event): void {
    const before = this.events.findLastIndex((each) => each.seq <= event.seq);
    if (this.events[before]?.seq === event.seq) return;
    this.events.splice(before + 1, 0, event);
    if (event.type === "run.queued") this.summary = event;
    else this.hasStarted = true;
  }

  last<T extends Event["type"]>(...types: T[]): EventOf<T> | undefined {
    return this.events.findLast((each): each is EventOf<T> => (types as string[]).includes(each.type));
  }

  get title(): string {
    return this.summary?.name ?? this.summary?.goals.findLast((goal) => goal !== null) ?? "Checks only";
  }

  get result(): RunFinished | undefined {
    const last = this.events.at(-1);
    return last?.type === "run.finished" ? last : undefined;
  }

  /** The pause that waits for an answer. A restart voids one without a `run.resumed`. */
  get pause(): RunPaused | undefined {
    const last = this.last("run.paused", "run.resumed", "run.finished", "step.stale", "step.observed", "goal.started");
    return last?.type === "run.paused" ? last : undefined;
  }

  get status(): RunInfo["status"] {
    if (this.result) return "finished";
    if (this.pause) return "paused";
    return this.hasStarted ? "running" : "queued";
  }

  get canContinue(): boolean {
    const result = this.result;
    return !!result?.continuable_seconds && !this.isContinued && Date.now() < this.keptUntil(result);
  }

  private keptUntil(result: RunFinished): number {
    return Date.parse(result.time) + result.continuable_seconds * 1000;
  }
}
