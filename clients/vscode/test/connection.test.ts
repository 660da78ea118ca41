import assert from "node:assert/strict";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { findEndpoint } from "../src/daemon/endpoint";
import { NoLocalDaemon, Refused } from "../src/daemon/errors";
import { headline } from "../src/runs/headline";
import { StandIn, until } from "./daemon";

test("events come once each and in order through a lost socket", async (context) => {
  const daemon = new StandIn(context);
  const heard: number[] = [];
  (await daemon.connect()).on("live", (event) => heard.push(event.seq));
  daemon.emit();
  await until(() => heard.length === 1);
  daemon.hangUp();
  daemon.emit();
  daemon.emit();
  await until(() => heard.length >= 3);
  assert.deepEqual(heard, [1, 2, 3]);
});

test("a new journal voids what was heard", async (context) => {
  const daemon = new StandIn(context);
  let resets = 0;
  const connection = (await daemon.connect()).on("reset", () => (resets += 1));
  daemon.journal = "second";
  daemon.hangUp();
  await until(() => resets > 0 && connection.isConnected);
  assert.equal(resets, 1);
});

test("a call whose answer is lost is not sent again", async (context) => {
  const daemon = new StandIn(context);
  const connection = await daemon.connect();
  await assert.rejects(connection.call("run.step", { run: "r", pause: 1 }), /connection to the daemon was lost/);
  await until(() => daemon.calls.length >= 3 && connection.isConnected);
  assert.equal(daemon.calls.filter((call) => call.method === "run.step").length, 1);
});

test("a wrong token is named", async (context) => {
  const { problem } = await new StandIn(context).connect("wrong");
  assert.match(problem?.message ?? "", /refused the token/);
  assert.equal(headline(problem, []).text, "cannot connect");
});

test("a newer protocol is named, and a daemon that fits is taken up later", async (context) => {
  const daemon = new StandIn(context);
  daemon.oldestProtocol += 1;
  const connection = await daemon.connect();
  await assert.rejects(connection.call("run.list", {}), /needs protocol \d+ or newer.*Upgrade the extension/);
  daemon.oldestProtocol -= 1;
  await until(() => connection.isConnected);
  assert.equal(connection.problem, undefined);
});

test("a remote daemon that is gone is waited for, not started", async (context) => {
  const daemon = new StandIn(context);
  const connection = await daemon.connect();
  daemon.stop();
  await until(() => !!connection.problem?.message.startsWith("No daemon answers"));
  assert.equal(headline(connection.problem, []).text, "reconnecting");
});

test("the daemon is found through its file, or its variables", async (context) => {
  const home = await mkdtemp(join(tmpdir(), "jevd-"));
  context.after(() => rm(home, { recursive: true }));
  await assert.rejects(findEndpoint({ JEVD_HOME: home }), NoLocalDaemon);
  await writeFile(join(home, "daemon.json"), '{"url": "ws://127.0.0.1:1", "tok');
  await assert.rejects(findEndpoint({ JEVD_HOME: home }), NoLocalDaemon);
  await writeFile(join(home, "daemon.json"), '{"url": "ws://127.0.0.1:1", "token": "t"}');
  assert.deepEqual(await findEndpoint({ JEVD_HOME: home }), { url: "ws://127.0.0.1:1", token: "t", isLocal: true });
  await assert.rejects(findEndpoint({ JEVD_HOME: home, JEVD_URL: "ws://127.0.0.1:2" }), Refused);
  assert.equal((await findEndpoint({ JEVD_URL: "ws://127.0.0.1:2", JEVD_TOKEN: "u\n" })).token, "u");
});
