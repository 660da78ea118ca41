// Rows as tree items. All text in the side bar passes through here.
import * as vscode from "vscode";
import type { Row } from "../runs/outline";
import type { Tone } from "../runs/wording";
import { inert, printable, shorten } from "../text";

const COLOURS: Record<Tone, string> = {
  good: "testing.iconPassed",
  bad: "testing.iconFailed",
  unsure: "debugIcon.breakpointCurrentStackframeForeground", // amber; the warning colour is olive in some themes
  held: "debugIcon.pauseForeground",
  quiet: "descriptionForeground",
};

export function treeItem(row: Row): vscode.TreeItem {
  const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
  const item = new vscode.TreeItem(
    inert(shorten(row.label, 200)),
    row.children ? (row.isOpen ? Expanded : Collapsed) : None,
  );
  item.id = row.id;
  item.description = inert(shorten(row.description ?? "", 200));
  item.contextValue = row.kind;
  // A string, which the editor never reads as Markdown.
  item.tooltip = (row.tooltip ?? [row.label, row.description ?? ""])
    .filter(Boolean)
    .map((line) => printable(shorten(line, 2000)))
    .join("\n");
  item.accessibilityInformation = { label: printable(shorten(`${row.label} ${row.description ?? ""}`.trim(), 400)) };
  if (row.icon) item.iconPath = new vscode.ThemeIcon(row.icon, row.tone && new vscode.ThemeColor(COLOURS[row.tone]));
  return item;
}
