import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { test } from "node:test";
import { homeFolder } from "../src/daemon/endpoint";
import { findExecutable, NoExecutable, runJevd, whyEnded } from "../src/suites/command";
import { outcomeOf, outputOf } from "../src/suites/outcome";
import type { TestFinished } from "../src/suites/records";
import { inert } from "../src/text";
import type { Event } from "../src/wire.generated";

const NODE = { executable: process.execPath, folder: ".", environment: {} };

function stateOf(verdict: string): string {
  return outcomeOf({ verdict, line: 1 } as TestFinished, []).state;
}

test("only passed is green", () => {
  assert.deepEqual(["passed", "error", "cancelled"].map(stateOf), ["passed", "errored", "skipped"]);
  for (const verdict of ["failed", "stopped", "drifted", "unverified", "from_a_newer_jevd"]) {
    assert.equal(stateOf(verdict), "failed", verdict);
  }
});

test("text from an app stays text", () => {
  const message = "$(bug) [x](command:quit) \x1b]0;title\x07\u202e";
  assert.doesNotMatch(inert(message), /\$\(|\]\(|\p{Cc}|\u202e/u);
  const output = outputOf({ type: "app.error", message } as Event);
  assert.equal(output, "\x1b[33m      App error: $(bug) [x](command:quit) \\u001b]0;title\\u0007\\u202e\x1b[0m\r\n");
});

test("the command gets each argument whole, and only its JSON lines are records", async () => {
  const script = `console.log("hello\\n{broken\\n" + JSON.stringify({ got: process.argv[1] }));
    console.error("jevd: no such test"); process.exitCode = 2`;
  const records: object[] = [];
  const exit = await runJevd(NODE, ["-e", script, "a $HOME 'b'"], (record) => records.push(record));
  assert.deepEqual([records, exit.code, whyEnded(exit)], [[{ got: "a $HOME 'b'" }], 2, "no such test"]);
});

test("a command that is missing is named", async () => {
  await assert.rejects(runJevd({ ...NODE, executable: "./missing/jevd" }, []), NoExecutable);
});

test("cancelling lets the command finish, which it does at the end of its input", async () => {
  const script = `process.stdin.resume().on("end", () => console.log('{"cancelled": true}')); console.log("{}")`;
  const [records, cancel]: [object[], AbortController] = [[], new AbortController()];
  const onRecord = (record: object) => {
    records.push(record);
    cancel.abort();
  };
  const exit = await runJevd(NODE, ["-e", script], onRecord, cancel.signal);
  assert.deepEqual([records, exit.code], [[{}, { cancelled: true }], 0]);
});

test("the executable as users type it", () => {
  assert.equal(findExecutable(' "${workspaceFolder}/my env/jevd" ', "/shop"), resolve("/shop/my env/jevd"));
  assert.equal(findExecutable("bin/jevd", "/shop"), resolve("/shop/bin/jevd"));
  assert.equal(findExecutable("bin\\jevd.exe", "/shop"), resolve("/shop", "bin\\jevd.exe"));
  assert.equal(findExecutable("", "/shop"), "jevd");
});

test("on Windows, the project's own command and the daemon's home", (context) => {
  const folder = mkdtempSync(join(tmpdir(), "jevd-"));
  context.after(() => rmSync(folder, { recursive: true }));
  const command = join(folder, ".venv", "Scripts", "jevd.exe");
  mkdirSync(dirname(command), { recursive: true });
  writeFileSync(command, "");
  assert.deepEqual([findExecutable("", folder, "win32"), findExecutable("", folder, "linux")], [command, "jevd"]);
  assert.equal(homeFolder({ LOCALAPPDATA: folder, XDG_STATE_HOME: "/state" }, "win32"), join(folder, "jevd"));
});
