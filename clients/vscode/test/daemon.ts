// A stand-in for the daemon on a real socket, for the faults that a real one cannot be made to have.
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import type { TestContext } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { type WebSocket, WebSocketServer } from "ws";
import { Connection } from "../src/daemon/connection";
import { ERROR_CODES, PROTOCOL } from "../src/wire.generated";

const TOKEN = "right";

interface Call {
  id: number;
  method: string;
  params: { after?: number; journal?: string };
}

export class StandIn {
  journal = "first";
  oldestProtocol = PROTOCOL;
  readonly calls: Call[] = [];
  private readonly events: object[] = [];
  private readonly subscribers = new Set<WebSocket>();
  private readonly server = new WebSocketServer({
    host: "127.0.0.1",
    port: 0,
    verifyClient: ({ req }, done) => done(req.headers.authorization === `Bearer ${TOKEN}`, 401),
  });

  constructor(private readonly context: TestContext) {
    this.server.on("headers", (headers) => headers.push(`Jevd-Oldest-Protocol: ${this.oldestProtocol}`));
    this.server.on("connection", (socket) =>
      socket.on("message", (frame: Buffer) => this.answer(socket, JSON.parse(frame.toString()) as Call)),
    );
    context.after(() => this.stop());
  }

  async connect(token = TOKEN): Promise<Connection> {
    if (!this.server.address()) await once(this.server, "listening");
    const url = `ws://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    const connection = new Connection(() => ({ JEVD_URL: url, JEVD_TOKEN: token }));
    this.context.after(() => connection.dispose());
    await connection.connect();
    return connection;
  }

  emit(): void {
    const event = { type: "run.started", seq: this.events.length + 1, run: "r" };
    this.events.push(event);
    for (const socket of this.subscribers) tell(socket, event);
  }

  hangUp(): void {
    this.subscribers.clear();
    for (const socket of this.server.clients) socket.terminate();
  }

  stop(): void {
    this.hangUp();
    this.server.close();
  }

  private answer(socket: WebSocket, call: Call): void {
    const { id, method, params } = call;
    this.calls.push(call);
    if (method !== "events.subscribe") {
      this.hangUp();
    } else if ((params.journal ?? this.journal) !== this.journal) {
      socket.send(JSON.stringify({ id, error: { code: ERROR_CODES.WrongJournal, message: "Another journal." } }));
    } else {
      socket.send(JSON.stringify({ id, result: { journal: this.journal, seq: this.events.length } }));
      for (const event of this.events.slice(params.after ?? Infinity)) tell(socket, event);
      this.subscribers.add(socket);
    }
  }
}

function tell(socket: WebSocket, event: object): void {
  socket.send(JSON.stringify({ method: "event", params: event }));
}

export async function until(condition: () => boolean): Promise<void> {
  const deadline = Date.now() + 60_000;
  while (!condition()) {
    if (Date.now() > deadline) throw new Error(`This never held: ${condition.toString()}`);
    await sleep(5);
  }
}
