import * as vscode from "vscode";
import { Connection } from "./daemon/connection";
import { DebugSessions } from "./editor/debug-sessions";
import { showError } from "./editor/notices";
import { RunsView } from "./editor/runs-view";
import { environment } from "./editor/settings";
import { Starting } from "./editor/starting";
import { StatusBar } from "./editor/status-bar";
import { SCREEN_SCHEME, Steering } from "./editor/steering";
import { TargetsView } from "./editor/targets-view";
import { openTestExplorer } from "./editor/test-explorer";
import { Board } from "./runs/board";
import type { Subject } from "./runs/outline";

// The editor waits for 200 ms of quiet before it redraws a tree, so a busy run must leave it longer gaps than that.
const REDRAW_MS = 250;

export function activate(context: vscode.ExtensionContext): void {
  const connection = new Connection(environment);
  const board = new Board(connection);
  const redraw = throttled(() => views.forEach((view) => view.redraw()));
  const sessions = new DebugSessions(redraw.ask);
  const views = [new RunsView(connection, board), new TargetsView(board, sessions), new StatusBar(connection, board)];
  const starting = new Starting(connection, board, sessions);
  const steering = new Steering(connection, board);
  const commands: Record<string, (subject?: Subject) => Promise<void>> = {
    startDaemon: () => starting.startDaemon(),
    runGoal: (subject) => starting.runGoal(subject, false),
    stepGoal: (subject) => starting.runGoal(subject, true),
    nameTarget: (subject) => starting.nameTarget(subject),
    pause: (subject) => steering.pause(subject),
    resume: (subject) => steering.resume(subject),
    step: (subject) => steering.step(subject),
    choose: (subject) => steering.choose(subject),
    take: (subject) => steering.take(subject),
    continue: (subject) => steering.continue(subject),
    cancel: (subject) => steering.cancel(subject),
    showScreen: (subject) => steering.showScreen(subject),
  };
  const reconnect = () => void connection.reconnect();

  context.subscriptions.push(
    connection,
    redraw,
    sessions,
    ...views,
    openTestExplorer(),
    ...Object.entries(commands).map(([name, command]) =>
      vscode.commands.registerCommand(`jevd.${name}`, (subject?: Subject) => command(subject).catch(showError)),
    ),
    vscode.workspace.registerTextDocumentContentProvider(SCREEN_SCHEME, steering),
    vscode.workspace.onDidChangeConfiguration(
      (change) => change.affectsConfiguration("jevd.environment") && reconnect(),
    ),
  );
  board.on("change", redraw.ask).on("trouble", showError);
  void connection.connect();
}

/** Runs `action` at once if it may, and else once for all the asks in between. */
function throttled(action: () => void): { ask: () => void; dispose: () => void } {
  let timer: NodeJS.Timeout | undefined;
  let lastRun = -Infinity;
  const run = () => {
    [timer, lastRun] = [undefined, performance.now()];
    action();
  };
  return {
    ask: () => void (timer ??= setTimeout(run, Math.max(0, lastRun + REDRAW_MS - performance.now()))),
    dispose: () => clearTimeout(timer),
  };
}
