// The menu from which a stopped run goes on. It keeps what was typed until the daemon has taken it.
import * as vscode from "vscode";
import type { Connection } from "../daemon/connection";
import { isRpcError } from "../daemon/errors";
import { type Additions, pairsText, readBudget } from "../runs/additions";
import { inert } from "../text";
import { showError } from "./notices";

interface Entry extends vscode.QuickPickItem {
  paused?: boolean;
  edit?: () => Promise<void>;
}

export async function continueRun(connection: Connection, run: string, advice: string): Promise<void> {
  const added: Additions = { goal: null, values: {}, secrets: {}, budget: {} };
  const menu = { title: "Continue", placeHolder: inert(advice), ignoreFocusOut: true };
  for (let entry; (entry = await vscode.window.showQuickPick(entries(added), menu));) {
    if (entry.edit) {
      await entry.edit();
      continue;
    }
    try {
      await connection.call("run.continue", { run, ...added, paused: entry.paused });
      return;
    } catch (error) {
      if (!isRpcError(error, "InvalidParams", "LimitExceeded")) throw error;
      showError(error);
    }
  }
}

function entries(added: Additions): Entry[] {
  const reword = async () => {
    const goal = await ask("Goal", "What is left to do from the present screen.", { value: added.goal ?? "" });
    if (goal !== undefined) added.goal = goal.trim() || null;
  };
  const budget = async () => {
    const example = "Such as steps=50, seconds=120. There are also decisions and cost.";
    const validateInput = (text: string) => (readBudget(text) ? undefined : example);
    const text = await ask("Budget", example, { value: pairsText(added.budget), validateInput });
    if (text !== undefined) added.budget = readBudget(text) ?? {};
  };
  const [values, secrets] = [pairsText(added.values), Object.keys(added.secrets).join(", ")];
  return [
    { label: "Go on", description: "from the present screen, with a fresh budget", paused: false },
    { label: "Go on step by step", description: "each pause lists all options", paused: true },
    { label: "Reword the goal...", description: inert(added.goal ?? ""), edit: reword },
    { label: "Give a value...", description: inert(values), edit: () => askPair("Value", added.values) },
    { label: "Give a secret...", description: inert(secrets), edit: () => askPair("Secret", added.secrets) },
    { label: "Set the budget...", description: pairsText(added.budget), edit: budget },
  ];
}

async function askPair(kind: "Value" | "Secret", into: Record<string, string>): Promise<void> {
  const name = (await ask(`${kind}'s Name`, "The name of its field, or of a {placeholder} in the goal."))?.trim();
  if (!name) return;
  const text = await ask(kind, inert(`The text for ${name}.`), { password: kind === "Secret" });
  if (text !== undefined) into[name] = text;
}

function ask(title: string, prompt: string, box: vscode.InputBoxOptions = {}): Thenable<string | undefined> {
  return vscode.window.showInputBox({ title, prompt, ignoreFocusOut: true, ...box });
}
