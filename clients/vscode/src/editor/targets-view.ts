// The Targets view.
import * as vscode from "vscode";
import type { Board } from "../runs/board";
import type { Row } from "../runs/outline";
import type { DebugSessions } from "./debug-sessions";
import { treeItem } from "./tree";

export class TargetsView implements vscode.TreeDataProvider<Row> {
  private readonly changed = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly view = vscode.window.createTreeView("jevd.targets", { treeDataProvider: this });

  constructor(
    private readonly board: Board,
    private readonly sessions: DebugSessions,
  ) {}

  redraw(): void {
    this.changed.fire(undefined);
  }

  getChildren(): Row[] {
    return targetRows(this.board, this.sessions);
  }

  getTreeItem(row: Row): vscode.TreeItem {
    return treeItem(row);
  }

  dispose(): void {
    this.view.dispose();
    this.changed.dispose();
  }
}

export function targetRows(board: Board, sessions: DebugSessions): Row[] {
  const apps = sessions.apps.map((app): Row => ({
    id: `session/${app.id}`,
    kind: "session",
    target: app.id,
    label: app.name,
    description: `Flutter debug session at ${app.place}`,
    icon: "debug-alt",
  }));
  // The daemon lists an app that has no name by its address without the token, which is no way to reach it.
  const named = board.targets
    .filter((target) => !target.name.includes(":"))
    .map((target): Row => ({
      id: `target/${target.name}`,
      kind: "target",
      target: target.name,
      label: target.name,
      description: target.connected ? target.address : `not connected · ${target.address}`,
      tooltip: [target.name, target.address, ...target.notes],
      icon: target.kind === "flutter" ? "device-mobile" : "globe",
      tone: target.connected ? undefined : "unsure",
    }));
  return [...apps, ...named];
}
