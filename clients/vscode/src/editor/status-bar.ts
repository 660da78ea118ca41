import * as vscode from "vscode";
import type { Connection } from "../daemon/connection";
import { NoLocalDaemon } from "../daemon/errors";
import type { Board } from "../runs/board";
import { headline } from "../runs/headline";
import { inert } from "../text";

export class StatusBar {
  private readonly item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Left);

  constructor(
    private readonly connection: Connection,
    private readonly board: Board,
  ) {
    this.item.name = "jevd";
  }

  redraw(): void {
    const { problem } = this.connection;
    const { icon, tone, text, detail } = headline(problem, this.board.runs);
    this.item.text = `$(${icon}) jevd: ${inert(text)}`;
    this.item.tooltip = inert(detail);
    this.item.backgroundColor = tone === "held" ? new vscode.ThemeColor("statusBarItem.warningBackground") : undefined;
    this.item.command = problem instanceof NoLocalDaemon ? "jevd.startDaemon" : "jevd.runs.focus";
    this.item.show();
  }

  dispose(): void {
    this.item.dispose();
  }
}
