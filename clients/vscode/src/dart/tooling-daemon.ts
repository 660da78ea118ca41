// The Dart Tooling Daemon, at which the Dart extension lists its debug sessions.
import WebSocket from "ws";

const ANSWER_MS = 5000;

export interface ListedSession {
  id: string;
  name: string;
  debuggerType?: unknown;
  vmServiceUri?: unknown;
}

/** It never rejects. With no answer, as from an older Dart extension, there are none. */
export function listDebugSessions(uri: string): Promise<ListedSession[]> {
  return new Promise<ListedSession[]>((resolve) => {
    const socket = new WebSocket(uri);
    const deadline = setTimeout(() => socket.terminate(), ANSWER_MS);
    socket.on("error", () => undefined); // a close follows
    socket.once("close", () => {
      clearTimeout(deadline);
      resolve([]);
    });
    socket.once("open", () => socket.send('{"jsonrpc": "2.0", "id": "1", "method": "Editor.getDebugSessions"}'));
    socket.once("message", (frame: Buffer) => {
      socket.close();
      const answer = JSON.parse(frame.toString()) as { result?: { debugSessions?: ListedSession[] } };
      resolve(answer.result?.debugSessions ?? []);
    });
  }).catch(() => []);
}
