// Errors as notifications, each with a button for its fix where there is one.
import * as vscode from "vscode";
import { NoLocalDaemon, Refused } from "../daemon/errors";
import { NoExecutable } from "../suites/command";
import { inert, messageOf } from "../text";
import { NotTrusted } from "./settings";

function fixFor(error: unknown): { title: string; command: string; argument?: string } | undefined {
  const settings = { title: "Open Settings", command: "workbench.action.openSettings" };
  if (error instanceof NoLocalDaemon) return { title: "Start the Daemon", command: "jevd.startDaemon" };
  if (error instanceof NotTrusted) return { title: "Manage Trust", command: "workbench.trust.manage" };
  if (error instanceof NoExecutable) return { ...settings, argument: "jevd.executable" };
  return error instanceof Refused ? { ...settings, argument: "jevd.environment" } : undefined;
}

export function showError(error: unknown): void {
  const fix = fixFor(error);
  void vscode.window.showErrorMessage(inert(messageOf(error)), ...(fix ? [fix] : [])).then((chosen) => {
    if (chosen) void vscode.commands.executeCommand(chosen.command, chosen.argument);
  });
}

export function showNote(text: string): void {
  void vscode.window.showInformationMessage(inert(text));
}
