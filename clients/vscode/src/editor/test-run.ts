// Running suite tests through `jevd run --json`.
import * as vscode from "vscode";
import { runJevd, whyEnded } from "../suites/command";
import { type Failure, outcomeOf, outputOf, styled } from "../suites/outcome";
import type { Printed, TestFinished } from "../suites/records";
import { messageOf, printableLines } from "../text";
import type { CheckEvaluated } from "../wire.generated";
import { showError } from "./notices";
import { launchIn } from "./settings";
import { lineRange, listsFeatures } from "./test-list";

/** One call of the command. A name would select its namesakes in other files, so part of a file is a call of its own. */
interface Batch {
  folder: string | undefined;
  paths: string[];
  names: string[];
  tests: vscode.TestItem[];
}

export async function runTests(
  controller: vscode.TestController,
  request: vscode.TestRunRequest,
  flags: string[],
  token: vscode.CancellationToken,
): Promise<void> {
  const run = controller.createTestRun(request);
  const cancelled = new AbortController();
  const listeners = [token, run.token].map((each) => each.onCancellationRequested(() => cancelled.abort()));
  try {
    const batches = batchesOf(controller, request);
    for (const test of batches.flatMap((batch) => batch.tests)) run.enqueued(test);
    for (const batch of batches) await new BatchRun(run, batch).execute(flags, cancelled.signal);
  } finally {
    for (const listener of listeners) listener.dispose();
    run.end();
  }
}

function batchesOf(controller: vscode.TestController, { include, exclude }: vscode.TestRunRequest): Batch[] {
  const covers = (items: readonly vscode.TestItem[], test: vscode.TestItem) =>
    items.some((item) => item === test || item === test.parent);
  const batches: Batch[] = [];
  for (const [path, file] of controller.items) {
    const tests = [...file.children]
      .map(([, test]) => test)
      .filter((test) => (!include || covers(include, test)) && !covers(exclude ?? [], test));
    if (!tests.length) continue;
    const folder = vscode.workspace.getWorkspaceFolder(vscode.Uri.file(path))?.uri.fsPath;
    const isPart = tests.length < file.children.size || listsFeatures.has(file);
    const names = isPart ? tests.map((test) => test.id) : [];
    const shared = batches.find((batch) => batch.folder === folder && !batch.names.length && !names.length);
    shared?.paths.push(path);
    shared?.tests.push(...tests);
    if (!shared) batches.push({ folder, paths: [path], names, tests });
  }
  return batches;
}

class BatchRun {
  private readonly unfinished: Set<vscode.TestItem>;
  private readonly byRun = new Map<
    string | null,
    { test: vscode.TestItem; output: string; checks: CheckEvaluated[] }
  >();
  private readonly mistakes: string[] = [];

  constructor(
    private readonly run: vscode.TestRun,
    private readonly batch: Batch,
  ) {
    this.unfinished = new Set(batch.tests);
  }

  async execute(flags: string[], signal: AbortSignal): Promise<void> {
    const { folder, paths, names } = this.batch;
    const chosen = names.map((name) => `--test=${name}`);
    const args = ["run", "--json", "--until-stdin-closes", ...flags, ...chosen, "--", ...paths];
    let cause = "";
    try {
      if (!signal.aborted)
        cause = whyEnded(await runJevd(launchIn(folder), args, (each) => this.take(each as Printed), signal));
    } catch (error) {
      cause = messageOf(error);
      showError(error);
    }
    // No word of a test is no pass.
    const message = printableLines(this.mistakes.join("\n") || cause);
    for (const test of this.unfinished) {
      if (signal.aborted) this.run.skipped(test);
      else this.run.errored(test, testMessage(test, { line: (test.range?.start.line ?? 0) + 1, message }));
    }
  }

  private take(record: Printed): void {
    if (record.type === "mistake") {
      const place = record.path ? `${vscode.workspace.asRelativePath(record.path)}:${record.line ?? 1}: ` : "";
      this.mistakes.push(place + record.message);
    } else if (record.type === "test.started") {
      const test = this.find(record);
      if (!test) return;
      this.byRun.set(record.run, { test, output: `${styled("1;4", record.name)}\r\n`, checks: [] });
      this.run.started(test);
    } else if (record.type === "test.finished") {
      this.finish(record);
    } else if ("seq" in record) {
      const running = this.byRun.get(record.run);
      if (!running) return;
      running.output += outputOf(record);
      if (record.type === "check.evaluated") running.checks.push(record);
    }
  }

  private finish(finished: TestFinished): void {
    const [test, running] = [this.find(finished), this.byRun.get(finished.run)];
    if (!test) return;
    this.unfinished.delete(test);
    // In one piece, since tests run side by side.
    if (running) this.run.appendOutput(running.output, undefined, test);
    const outcome = outcomeOf(finished, running?.checks ?? []);
    if ("failures" in outcome) {
      const messages = outcome.failures.map((failure) => testMessage(test, failure));
      this.run[outcome.state](test, messages, finished.ms);
    } else {
      this.run[outcome.state](test, finished.ms);
    }
  }

  private find({ path, name }: { path: string; name: string }): vscode.TestItem | undefined {
    return this.batch.tests.find((test) => test.id === name && test.parent?.id === path);
  }
}

/** Its text is a string, which the editor never reads as Markdown. */
function testMessage(test: vscode.TestItem, { line, message, expected, actual }: Failure): vscode.TestMessage {
  const location = test.uri && new vscode.Location(test.uri, lineRange(line));
  return Object.assign(new vscode.TestMessage(message), { location, expectedOutput: expected, actualOutput: actual });
}
