// The Runs view.
import * as vscode from "vscode";
import type { Connection } from "../daemon/connection";
import { NoLocalDaemon } from "../daemon/errors";
import type { Board } from "../runs/board";
import { outline, type Row, runRow } from "../runs/outline";
import { counted, inert } from "../text";
import { treeItem } from "./tree";

export class RunsView implements vscode.TreeDataProvider<Row> {
  private readonly changed = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly view = vscode.window.createTreeView("jevd.runs", { treeDataProvider: this, showCollapseAll: true });

  constructor(
    private readonly connection: Connection,
    private readonly board: Board,
  ) {}

  redraw(): void {
    const { problem, isConnected } = this.connection;
    const isAbsent = problem instanceof NoLocalDaemon;
    const paused = this.shownRuns.filter((run) => run.pause).length;
    this.view.message = problem && !isAbsent ? inert(problem.message) : undefined;
    this.view.badge = { value: paused, tooltip: `${counted(paused, "run")} paused` };
    void vscode.commands.executeCommand("setContext", "jevd.link", isConnected ? "connected" : isAbsent && "absent");
    this.changed.fire(undefined);
  }

  getChildren(row?: Row): Row[] {
    if (!row) {
      // The newest is open, and so is any that waits for the user. The id has that in it, as the editor keeps a row as it was.
      return this.shownRuns.map((run, place) => {
        const isOpen = place === 0 || !!run.pause;
        return { ...runRow(run), id: `${run.id}:${String(isOpen)}`, isOpen, children: [] };
      });
    }
    const run = row.id.startsWith(`${row.run ?? ""}:`) ? this.board.get(row.run ?? "") : undefined;
    if (!run) return row.children ?? [];
    this.board.loadHistory(run);
    return outline(run);
  }

  getTreeItem(row: Row): vscode.TreeItem {
    return treeItem(row);
  }

  dispose(): void {
    this.view.dispose();
    this.changed.dispose();
  }

  /** With no daemon, runs would seem to be going on, and the view offers to start one instead. */
  private get shownRuns() {
    return this.connection.isConnected ? this.board.runs : [];
  }
}
