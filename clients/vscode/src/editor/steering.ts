// The commands that steer a run. Each answer names the pause that the user saw, so it can never land on a later one.
import * as vscode from "vscode";
import type { Connection } from "../daemon/connection";
import type { Board } from "../runs/board";
import { optionsAtStop, runRow, screenReport, type Subject } from "../runs/outline";
import type { Run } from "../runs/run";
import { inert, printableLines } from "../text";
import { continueRun } from "./continuing";
import { showNote } from "./notices";

export const SCREEN_SCHEME = "jevd-screen";

type OfRun = Subject & { run: string };

export class Steering implements vscode.TextDocumentContentProvider {
  constructor(
    private readonly connection: Connection,
    private readonly board: Board,
  ) {}

  async pause(given?: Subject): Promise<void> {
    const subject = await this.pick(given, (run) => !run.result && !run.pause, "No run is under way.");
    if (subject) await this.connection.call("run.pause", { run: subject.run });
  }

  async resume(given?: Subject): Promise<void> {
    const subject = await this.pick(given, (run) => !!run.pause, "No run is paused.");
    if (subject) await this.connection.call("run.resume", { run: subject.run });
  }

  async step(given?: Subject): Promise<void> {
    const subject = await this.pick(given, (run) => !!run.pause, "No run is paused.");
    if (subject?.pause !== undefined)
      await this.connection.call("run.step", { run: subject.run, pause: subject.pause });
  }

  async cancel(given?: Subject): Promise<void> {
    const subject = await this.pick(given, (run) => !run.result, "No run is under way.");
    if (subject) await this.connection.call("run.cancel", { run: subject.run });
  }

  async choose(given?: Subject): Promise<void> {
    const subject = await this.pick(given, (run) => !!run.pause || run.canContinue, "No run is paused or stopped.");
    const run = subject && this.board.get(subject.run);
    if (!run) return;
    const { pause, result } = run;
    const items = (pause?.options ?? (result ? optionsAtStop(result) : [])).map(
      ({ option, probability, sentence }) => ({
        label: inert(option),
        description: probability.toFixed(2),
        detail: inert(sentence),
        option,
      }),
    );
    if (!items.length) {
      showNote(
        result
          ? "The run stopped with no option to take. Continue it step by step to see all."
          : "The run has moved on.",
      );
      return;
    }
    const picked = await vscode.window.showQuickPick(items, { title: "Choose an Option", matchOnDetail: true });
    if (picked) await this.take({ run: run.id, pause: pause?.pause, option: picked.option });
  }

  /** On a paused run it is the next step; on a stopped one, the first step of the run that continues it. */
  async take({ run, pause, option }: Subject = {}): Promise<void> {
    // The editor passes no row for a click that lands while it redraws the tree.
    if (run === undefined || option === undefined) return this.choose();
    if (pause === undefined) await this.connection.call("run.continue", { run, option });
    else await this.connection.call("run.choose", { run, pause, option });
  }

  async continue(given?: Subject): Promise<void> {
    const subject = await this.pick(given, (run) => run.canContinue, "No stopped run can be continued.");
    if (subject) await continueRun(this.connection, subject.run, this.board.get(subject.run)?.result?.advice ?? "");
  }

  async showScreen(given?: Subject): Promise<void> {
    const subject = await this.pick(given, (run) => !!run.last("step.decided"), "No run has taken a step.");
    if (!subject) return;
    const decision = subject.decision ?? this.board.get(subject.run)?.last("step.decided")?.seq;
    const uri = vscode.Uri.from({ scheme: SCREEN_SCHEME, path: `/${subject.run}/${decision ?? 0}/screen.txt` });
    await vscode.window.showTextDocument(uri, { preview: true });
  }

  provideTextDocumentContent(uri: vscode.Uri): string {
    const [, id = "", decision] = uri.path.split("/");
    const run = this.board.get(id);
    return printableLines((run && screenReport(run, Number(decision))) ?? `\`jevd show ${id}\` has this run's steps.`);
  }

  /** The run whose button was pressed, or else the only one that fits, or else the user's pick. */
  private async pick(
    given: Subject | undefined,
    fits: (run: Run) => boolean,
    none: string,
  ): Promise<OfRun | undefined> {
    if (given?.run !== undefined) return { ...given, run: given.run };
    await this.connection.connect();
    if (this.connection.problem) throw this.connection.problem;
    const items = this.board.runs.filter(fits).map((run) => {
      const { label, description, pause } = runRow(run);
      return { label: inert(label), description: inert(description ?? ""), run: run.id, pause };
    });
    if (!items.length) showNote(none);
    return items.length < 2 ? items[0] : vscode.window.showQuickPick(items, { title: "Which Run?" });
  }
}
