import * as vscode from "vscode";
import { TestList } from "./test-list";
import { runTests } from "./test-run";

const { Run, Debug } = vscode.TestRunProfileKind;
const PROFILES = [
  { label: "Run", kind: Run, flags: [], isDefault: true },
  { label: "Replay only, as in CI", kind: Run, flags: ["--replay", "frozen"], isDefault: false },
  { label: "Record anew", kind: Run, flags: ["--replay", "record"], isDefault: false },
  { label: "Step through", kind: Debug, flags: ["--paused"], isDefault: true },
];

export function openTestExplorer(): vscode.Disposable {
  const controller = vscode.tests.createTestController("jevd", "jevd");
  const list = new TestList(controller);
  for (const { label, kind, flags, isDefault } of PROFILES) {
    const run = (request: vscode.TestRunRequest, token: vscode.CancellationToken) => {
      if (kind === Debug) void vscode.commands.executeCommand("jevd.runs.focus");
      return runTests(controller, request, flags, token);
    };
    controller.createRunProfile(label, kind, run, isDefault);
  }
  const refresh = () => list.refreshSoon();
  refresh();
  return vscode.Disposable.from(
    list,
    controller,
    vscode.workspace.onDidGrantWorkspaceTrust(refresh),
    vscode.workspace.onDidChangeWorkspaceFolders(refresh),
    // The watcher says nothing of the files in a folder that is renamed or deleted.
    vscode.workspace.onDidRenameFiles(refresh),
    vscode.workspace.onDidDeleteFiles(refresh),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("jevd") && refresh()),
  );
}
