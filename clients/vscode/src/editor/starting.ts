// The commands that start something: the daemon, a run, a named target.
import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import type { Connection } from "../daemon/connection";
import { NoLocalDaemon } from "../daemon/errors";
import type { Board } from "../runs/board";
import type { Subject } from "../runs/outline";
import { runJevd, whyEnded } from "../suites/command";
import { inert } from "../text";
import type { DebuggedApp, DebugSessions } from "./debug-sessions";
import { showNote } from "./notices";
import { launchIn } from "./settings";
import { targetRows } from "./targets-view";

export class Starting {
  // What was typed last is offered again. It may hold a password or a token, so it is never stored.
  private readonly typed = { address: "http://localhost:3000", goal: "", text: "", name: "app" };

  constructor(
    private readonly connection: Connection,
    private readonly board: Board,
    private readonly sessions: DebugSessions,
  ) {}

  async startDaemon(): Promise<void> {
    await this.connection.connect();
    if (this.connection.problem instanceof NoLocalDaemon) {
      // Any command that needs a daemon starts one that outlives it, with the lock and the log that a terminal would get.
      const exit = await vscode.window.withProgress({ location: { viewId: "jevd.runs" } }, () =>
        runJevd(launchIn(), ["target", "list", "--json"]),
      );
      if (exit.code !== 0) throw new Error(whyEnded(exit));
      await this.connection.reconnect();
    }
    if (this.connection.problem) throw this.connection.problem;
  }

  async runGoal(subject: Subject | undefined, paused: boolean): Promise<void> {
    await this.board.listTargets();
    const target = subject?.target === undefined ? await this.askForTarget() : this.addressOf(subject.target);
    if (target === undefined) return;
    const goal = await this.ask("goal", {
      title: "Goal",
      prompt: "What to do, in plain language.",
      placeHolder: 'type "Ada" into Name and click Save',
      validateInput: (text) => (text.trim() ? undefined : "Say what to do."),
    });
    if (goal === undefined) return;
    const text = await this.ask("text", {
      title: "Check",
      prompt: "Text that shows once it has worked. With none, the run ends as unverified.",
    });
    if (text === undefined) return;
    const goals = [{ do: goal, expect: text ? [{ text }] : [] }];
    // First, as taking the focus once the run shows would close a menu that the user has opened for it.
    await vscode.commands.executeCommand("jevd.runs.focus");
    await this.connection.call("run.submit", { target, goals, paused, key: randomUUID() });
  }

  /** So that a suite or a terminal can say `app`. The name moves from the last launch of the app to this one. */
  async nameTarget(subject: Subject | undefined): Promise<void> {
    await this.board.listTargets();
    const app = this.sessions.apps.find((each) => each.id === subject?.target) ?? (await this.askForApp());
    if (!app) return;
    const name = await this.ask("name", { title: "Target Name", prompt: "A suite's `target` can then be this name." });
    if (!name) return;
    const holder = this.board.targets.find((each) => each.name === name);
    if (holder?.kind === "flutter" && !holder.connected) await this.connection.call("target.remove", { target: name });
    await this.connection.call("target.add", { name, address: app.address });
    await this.board.listTargets();
  }

  private async askForApp(): Promise<DebuggedApp | undefined> {
    const { apps } = this.sessions;
    if (!apps.length) showNote("No Flutter debug session is running.");
    if (apps.length < 2) return apps[0];
    const items = apps.map((app) => ({ label: inert(app.name), description: app.place, app }));
    return (await vscode.window.showQuickPick(items, { title: "Flutter Debug Session" }))?.app;
  }

  private async askForTarget(): Promise<string | undefined> {
    const known = targetRows(this.board, this.sessions).map(({ icon, label, description, target }) => ({
      label: inert(label),
      description: inert(description ?? ""),
      iconPath: new vscode.ThemeIcon(icon ?? "blank"),
      target,
    }));
    if (known.length) {
      const other = { label: "Another address...", iconPath: new vscode.ThemeIcon("edit"), target: undefined };
      const picked = await vscode.window.showQuickPick([...known, other], { title: "Target", ignoreFocusOut: true });
      if (!picked) return undefined;
      if (picked.target !== undefined) return this.addressOf(picked.target);
    }
    const address = await this.ask("address", {
      title: "Target",
      prompt: "A page's URL, or flutter: and a VM service address or the full path of a file that holds one.",
      validateInput: (text) => (text.trim() ? undefined : "Give an address."),
    });
    if (address?.includes("=/")) this.typed.address = "flutter:"; // not to show its token a second time
    return address;
  }

  private addressOf(target: string): string {
    return this.sessions.apps.find((app) => app.id === target)?.address ?? target;
  }

  private async ask(what: keyof typeof this.typed, box: vscode.InputBoxOptions): Promise<string | undefined> {
    const answer = (
      await vscode.window.showInputBox({ ...box, value: this.typed[what], ignoreFocusOut: true })
    )?.trim();
    this.typed[what] = answer ?? this.typed[what];
    return answer;
  }
}
