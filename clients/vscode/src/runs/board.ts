// The recent runs and the targets of the daemon, kept up to date.
import { EventEmitter } from "node:events";
import type { Connection } from "../daemon/connection";
import { Unreachable } from "../daemon/errors";
import type { Event, TargetInfo } from "../wire.generated";
import { Run } from "./run";

export const FINISHED_RUNS = 50;

export class Board extends EventEmitter<{ change: []; trouble: [unknown] }> {
  targets: TargetInfo[] = [];
  private readonly byId = new Map<string, Run>();
  /** The runs whose history was asked for on this socket, each with its subscription. */
  private readonly loading = new Map<string, Promise<string | undefined>>();

  constructor(private readonly connection: Connection) {
    super();
    connection.on("live", (event) => this.hearLive(event));
    connection.on("history", (event) => this.hearHistory(event));
    connection.on("reset", () => this.byId.clear());
    connection.on("state", () => {
      this.loading.clear();
      this.targets = [];
      if (connection.isConnected) void this.attempt(Promise.all([this.listRuns(), this.listTargets()]));
      this.emit("change");
    });
  }

  /** Open runs, then finished ones; the newest first. */
  get runs(): Run[] {
    const runs = [...this.byId.values()].filter((run) => run.summary).reverse();
    const submitted = (run: Run) => Date.parse(run.summary?.time ?? "");
    return runs.sort((a, b) => Number(!!a.result) - Number(!!b.result) || submitted(b) - submitted(a));
  }

  get(id: string): Run | undefined {
    return this.byId.get(id);
  }

  /** Fetches the events from before this client joined. They arrive as changes. */
  loadHistory(run: Run): void {
    if (run.isWhole || this.loading.has(run.id) || !this.connection.isConnected) return;
    const subscribed = this.attempt(this.connection.call("events.subscribe", { run: run.id }));
    this.loading.set(
      run.id,
      subscribed.then((result) => result?.subscription),
    );
  }

  async listTargets(): Promise<void> {
    this.targets = (await this.connection.call("target.list", {})).targets;
    this.emit("change");
  }

  private async listRuns(): Promise<void> {
    const { runs } = await this.connection.call("run.list", { limit: FINISHED_RUNS });
    for (const info of runs.reverse()) this.run(info.run).learn(info);
    for (const run of this.byId.values()) if (!run.result) this.loadHistory(run);
    this.tidy();
    this.emit("change");
  }

  private hearLive(event: Event): void {
    if (event.type.startsWith("target.") && this.connection.isConnected) void this.attempt(this.listTargets());
    if (event.run === null) return;
    const run = this.run(event.run);
    run.add(event);
    run.isWhole ||= event.type === "run.queued";
    if (!run.summary) this.loadHistory(run);
    if (event.type === "run.queued" || event.type === "run.finished") this.tidy();
    this.emit("change");
  }

  private hearHistory(event: Event): void {
    if (event.run === null) return;
    const run = this.byId.get(event.run);
    run?.add(event);
    if (event.type === "run.finished") {
      if (run) run.isWhole = true;
      void this.attempt(this.stopLoading(event.run));
    }
    this.emit("change");
  }

  private async stopLoading(id: string): Promise<void> {
    const subscription = await this.loading.get(id);
    this.loading.delete(id);
    if (subscription) await this.connection.call("events.unsubscribe", { subscription });
  }

  private run(id: string): Run {
    const run = this.byId.get(id) ?? new Run(id);
    this.byId.set(id, run);
    return run;
  }

  private tidy(): void {
    const runs = this.runs;
    const parents = new Set(runs.map((run) => run.summary?.parent));
    for (const run of runs) run.isContinued ||= parents.has(run.id);
    const byEnd = runs.filter((run) => run.result).sort((a, b) => (b.result?.seq ?? 0) - (a.result?.seq ?? 0));
    for (const run of byEnd.slice(FINISHED_RUNS)) this.byId.delete(run.id);
  }

  /** A lost socket is no trouble here: everything is asked for again on the next one. */
  private async attempt<T>(work: Promise<T>): Promise<T | undefined> {
    try {
      return await work;
    } catch (error) {
      if (!(error instanceof Unreachable)) this.emit("trouble", error);
      return undefined;
    }
  }
}
