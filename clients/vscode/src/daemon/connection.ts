// The lasting connection to the daemon: it redials by itself, and resumes the event stream where it left off.
import { EventEmitter } from "node:events";
import { messageOf } from "../text";
import type { Event, Methods } from "../wire.generated";
import { type Environment, findEndpoint } from "./endpoint";
import { isRpcError, Unreachable } from "./errors";
import { Link } from "./link";

const FIRST_RETRY_MS = 100;
const SLOWEST_RETRY_MS = 2000;

interface Signals {
  /** `isConnected` or `problem` changed. */
  state: [];
  /** What was heard so far is from another journal, or has a gap after it. */
  reset: [];
  /** From the stream of all runs: each once, and in order. */
  live: [Event];
  /** From a subscription made with `call`. */
  history: [Event];
}

export class Connection extends EventEmitter<Signals> {
  /** Why it is not connected, once it has tried. */
  problem: Error | undefined;
  private calls: Link | undefined;
  private links: Link[] = [];
  private cursor: { journal?: string; after?: number } = {};
  private dialling: Promise<void> | undefined;
  private retry: NodeJS.Timeout | undefined;
  private retryMs = FIRST_RETRY_MS;
  private isDisposed = false;

  constructor(private readonly environment: () => Environment) {
    super();
  }

  get isConnected(): boolean {
    return this.calls !== undefined;
  }

  /** Tries now, and from then on until it is disposed. It never rejects: see `problem`. */
  connect(): Promise<void> {
    if (this.calls || this.isDisposed) return Promise.resolve();
    clearTimeout(this.retry);
    return (this.dialling ??= this.dial().finally(() => (this.dialling = undefined)));
  }

  /** For when the settings name another daemon. */
  async reconnect(): Promise<void> {
    await this.dialling;
    this.drop();
    await this.connect();
  }

  /** Sent at most once. */
  async call<M extends keyof Methods>(method: M, params: Methods[M]["params"]): Promise<Methods[M]["result"]> {
    await this.connect();
    if (!this.calls) throw this.problem ?? new Unreachable("The daemon is not connected.");
    return this.calls.call(method, params);
  }

  dispose(): void {
    this.isDisposed = true;
    this.removeAllListeners();
    clearTimeout(this.retry);
    this.drop();
  }

  private async dial(): Promise<void> {
    const links: Link[] = (this.links = []);
    try {
      const endpoint = await findEndpoint(this.environment());
      // An event does not name its subscription, so the stream that moves the cursor gets a socket of its own.
      const calls = await Link.open(endpoint, (event) => this.links === links && this.emit("history", event));
      links.push(calls);
      const stream = await Link.open(endpoint, (event) => this.links === links && this.hear(event));
      links.push(stream);
      await this.subscribe(stream);
      if (this.isDisposed) throw new Unreachable("The extension has shut down.");
      [this.calls, this.problem, this.retryMs] = [calls, undefined, FIRST_RETRY_MS];
      void Promise.race(links.map((link) => link.closed)).then(() => {
        if (this.links === links) this.fail(new Unreachable("The connection to the daemon was lost. Reconnecting."));
      });
    } catch (error) {
      for (const link of links) link.close();
      this.fail(error instanceof Error ? error : new Error(messageOf(error)));
      return;
    }
    this.emit("state");
  }

  private async subscribe(stream: Link): Promise<void> {
    try {
      const { journal, seq } = await stream.call("events.subscribe", this.cursor);
      this.cursor = { journal, after: this.cursor.after ?? seq };
    } catch (error) {
      if (!isRpcError(error, "WrongJournal", "CursorPruned") || this.cursor.after === undefined) throw error;
      this.cursor = {};
      this.emit("reset");
      await this.subscribe(stream);
    }
  }

  private hear(event: Event): void {
    if (event.seq <= (this.cursor.after ?? 0)) return;
    this.cursor.after = event.seq;
    this.emit("live", event);
  }

  private fail(problem: Error): void {
    const isNews = problem.message !== this.problem?.message;
    this.drop();
    this.problem = problem;
    if (this.isDisposed) return;
    this.retry = setTimeout(() => void this.connect(), this.retryMs);
    this.retryMs = Math.min(this.retryMs * 2, SLOWEST_RETRY_MS);
    if (isNews) this.emit("state");
  }

  private drop(): void {
    for (const link of this.links) link.close();
    [this.links, this.calls] = [[], undefined];
  }
}
