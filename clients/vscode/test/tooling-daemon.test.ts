import assert from "node:assert/strict";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { test } from "node:test";
import { WebSocketServer } from "ws";
import { listDebugSessions } from "../src/dart/tooling-daemon";

const SESSION = { id: "s1", name: "My app", debuggerType: "Flutter", vmServiceUri: "ws://127.0.0.1:1/token=/ws" };

test("the sessions that began earlier are listed, and a daemon that cannot tell gives none", async () => {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  await once(server, "listening");
  const uri = `ws://127.0.0.1:${(server.address() as AddressInfo).port}`;
  server.on("connection", (socket, { url }) =>
    socket.on("message", (frame: Buffer) => {
      const { id, method } = JSON.parse(frame.toString()) as { id: string; method: string };
      const result = { type: "GetDebugSessionsResult", debugSessions: [SESSION] };
      const isKnown = url === "/new" && method === "Editor.getDebugSessions";
      socket.send(JSON.stringify({ jsonrpc: "2.0", id, ...(isKnown ? { result } : { error: { code: -32601 } }) }));
    }),
  );
  try {
    assert.deepEqual(await listDebugSessions(`${uri}/new`), [SESSION]);
    assert.deepEqual(await listDebugSessions(`${uri}/old`), []);
  } finally {
    server.close();
  }
  assert.deepEqual(await listDebugSessions(uri), []);
  assert.deepEqual(await listDebugSessions("no address"), []);
});
