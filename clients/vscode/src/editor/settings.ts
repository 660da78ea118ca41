// The extension's settings. In a workspace that is not trusted, the editor hides that workspace's own values.
import { homedir } from "node:os";
import { resolve } from "node:path";
import * as vscode from "vscode";
import { type Environment, expandUser } from "../daemon/endpoint";
import { findExecutable, type Launch } from "../suites/command";

export class NotTrusted extends Error {}

function firstFolder(): string {
  return vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? homedir();
}

export function environment(): Environment {
  const added = vscode.workspace.getConfiguration("jevd").get<Record<string, unknown>>("environment", {});
  const all = { ...process.env, ...Object.fromEntries(Object.entries(added).map(([name, to]) => [name, String(to)])) };
  // The extension and the command run in different folders, and must mean the same home.
  return all.JEVD_HOME ? { ...all, JEVD_HOME: resolve(firstFolder(), expandUser(all.JEVD_HOME)) } : all;
}

export function launchIn(folder = firstFolder()): Launch {
  if (!vscode.workspace.isTrusted) {
    throw new NotTrusted("This workspace is not trusted, so the jevd command is not run in it.");
  }
  const setting = vscode.workspace.getConfiguration("jevd", vscode.Uri.file(folder)).get("executable", "");
  return { executable: findExecutable(setting, folder), folder, environment: environment() };
}
