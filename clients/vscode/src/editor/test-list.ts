// The suites of the workspace as test items. `jevd run --list` reads them, so the editor and CI never disagree.
import { basename, dirname } from "node:path";
import * as vscode from "vscode";
import { runJevd, whyEnded } from "../suites/command";
import type { ListedTest, Mistake, Printed } from "../suites/records";
import { inert, messageOf, printable } from "../text";
import { showError } from "./notices";
import { launchIn } from "./settings";

const SUITES = "**/*.jevd.{yaml,yml}";
const WATCHED = "**/*.{jevd.yaml,jevd.yml,feature,JEVD.YAML,JEVD.YML,FEATURE}";
const NOT_SEARCHED = "**/{node_modules,site-packages,.*}/**";
const SETTLE_MS = 200;

export function lineRange(line: number): vscode.Range {
  return new vscode.Range(line - 1, 0, line - 1, 1000);
}

/** The suites that list feature files. Given whole to `jevd run`, such a one runs those too. */
export const listsFeatures = new WeakSet<vscode.TestItem>();

/** A file's id is its path, and a test's id is its name. */
export class TestList {
  private readonly problems = vscode.languages.createDiagnosticCollection("jevd");
  private readonly watcher = vscode.workspace.createFileSystemWatcher(WATCHED);
  private listing = Promise.resolve();
  private timer: NodeJS.Timeout | undefined;
  private lastTrouble = "";

  constructor(private readonly controller: vscode.TestController) {
    for (const on of [this.watcher.onDidCreate, this.watcher.onDidChange, this.watcher.onDidDelete]) {
      on(() => this.refreshSoon());
    }
    controller.refreshHandler = () => {
      this.lastTrouble = "";
      return this.refresh();
    };
  }

  refreshSoon(): void {
    clearTimeout(this.timer);
    if (vscode.workspace.isTrusted) this.timer = setTimeout(() => void this.refresh(), SETTLE_MS);
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.watcher.dispose();
    this.problems.dispose();
  }

  /** One at a time, so that an old listing never overwrites a newer one. */
  private refresh(): Promise<void> {
    return (this.listing = this.listing
      .then(() => this.list())
      .catch((error: unknown) => {
        if (messageOf(error) !== this.lastTrouble) showError(error);
        this.lastTrouble = messageOf(error);
      }));
  }

  private async list(): Promise<void> {
    const found = new Map<string, (ListedTest | Mistake)[]>();
    for (const folder of vscode.workspace.workspaceFolders ?? []) {
      const files = await vscode.workspace.findFiles(new vscode.RelativePattern(folder, SUITES), NOT_SEARCHED);
      const paths = files
        .map((file) => file.fsPath)
        .filter((path) => !found.has(path) && !basename(path).startsWith("."));
      if (!paths.length) continue;
      for (const path of paths) found.set(path, []);
      let records = 0;
      const exit = await runJevd(launchIn(folder.uri.fsPath), ["run", "--list", "--json", "--", ...paths], (line) => {
        const record = line as Printed;
        records += 1;
        if ((record.type !== "test" && record.type !== "mistake") || !record.path) return;
        // A feature file, a table or a file of groups is found through its suite.
        found.set(record.path, found.get(record.path) ?? []);
        found.get(record.path)?.push(record);
      });
      if (exit.code !== 0 && !records) throw new Error(`The suites cannot be listed: ${whyEnded(exit)}`);
    }
    this.problems.clear();
    const listing = new Set([...found.values()].flat().map((each) => each.type === "test" && each.listed_in));
    const shown = [...found].filter(([path, records]) => records.length || !listing.has(path));
    const files = shown.map(([path, records]) => this.fileItem(path, records));
    for (const file of files) if (listing.has(file.id)) listsFeatures.add(file);
    this.controller.items.replace(files);
    this.lastTrouble = "";
  }

  private fileItem(path: string, records: (ListedTest | Mistake)[]): vscode.TestItem {
    const uri = vscode.Uri.file(path);
    const file = this.controller.items.get(path) ?? this.controller.createTestItem(path, inert(basename(path)), uri);
    const folder = dirname(vscode.workspace.asRelativePath(uri));
    const mistakes = records.filter((each) => each.type === "mistake");
    file.description = folder === "." ? undefined : inert(folder);
    file.error = mistakes[0] && inert(`Line ${mistakes[0].line ?? 1}: ${mistakes[0].message}`);
    file.children.replace(records.filter((each) => each.type === "test").map((test) => this.testItem(file, test)));
    this.problems.set(
      uri,
      mistakes.map(({ line, message }) =>
        Object.assign(new vscode.Diagnostic(lineRange(line ?? 1), printable(message)), { source: "jevd" }),
      ),
    );
    return file;
  }

  private testItem(file: vscode.TestItem, test: ListedTest): vscode.TestItem {
    const item = file.children.get(test.name) ?? this.controller.createTestItem(test.name, inert(test.name), file.uri);
    item.range = lineRange(test.line);
    item.tags = test.tags.map((tag) => new vscode.TestTag(tag));
    item.description = test.skip ? "skipped" : undefined;
    return item;
  }
}
