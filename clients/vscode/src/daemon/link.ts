// One websocket to a daemon: calls go out, answers and events come back.
import WebSocket from "ws";
import { type Event, type Methods, PROTOCOL } from "../wire.generated";
import type { Endpoint } from "./endpoint";
import { NoLocalDaemon, Refused, RpcError, Unreachable } from "./errors";

const HANDSHAKE_MS = 10_000;
const HEARTBEAT_MS = 20_000;
const LOST = "The connection to the daemon was lost.";

interface Message {
  id?: number | null;
  method?: string;
  params?: Event;
  result?: unknown;
  error?: { code: number; message: string };
}

export class Link {
  readonly closed: Promise<void>;
  private lastId = 0;
  private readonly answers = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();

  private constructor(
    private readonly socket: WebSocket,
    private readonly onEvent: (event: Event) => void,
  ) {
    // A remote daemon can vanish without a close, as when a laptop sleeps.
    let hasAnswered = true;
    const heartbeat = setInterval(() => {
      if (hasAnswered) socket.ping();
      else socket.terminate();
      hasAnswered = false;
    }, HEARTBEAT_MS);
    socket.on("pong", () => (hasAnswered = true));
    socket.on("message", (frame: Buffer) => this.take(frame));
    this.closed = new Promise((resolve) => {
      socket.once("close", () => {
        clearInterval(heartbeat);
        this.failAll(new Unreachable(LOST));
        resolve();
      });
    });
  }

  static open(endpoint: Endpoint, onEvent: (event: Event) => void): Promise<Link> {
    return new Promise((resolve, reject) => {
      const url = URL.canParse(endpoint.url) ? new URL(endpoint.url) : undefined;
      if (!url || !["ws:", "wss:"].includes(url.protocol) || url.hash) {
        throw new Refused("The daemon's address (JEVD_URL) must look like ws://127.0.0.1:8765 or wss://HOST:PORT.");
      }
      const socket = new WebSocket(url, {
        headers: { Authorization: `Bearer ${endpoint.token}` },
        handshakeTimeout: HANDSHAKE_MS,
        perMessageDeflate: false,
      });
      const fail = (error: Error) => {
        reject(error);
        socket.terminate();
      };
      socket.on("error", (error) => fail(whyUnanswered(error, url.origin, endpoint)));
      socket.on("unexpected-response", (_, response) => fail(whyRefused(response.statusCode ?? 0, url.origin)));
      socket.once("upgrade", ({ headers }) => {
        const mismatch = protocolMismatch(headers["jevd-oldest-protocol"], url.origin);
        socket.once("open", () => (mismatch ? fail(mismatch) : resolve(new Link(socket, onEvent))));
      });
    });
  }

  call<M extends keyof Methods>(method: M, params: Methods[M]["params"]): Promise<Methods[M]["result"]> {
    return new Promise((resolve, reject) => {
      if (this.socket.readyState !== WebSocket.OPEN) throw new Unreachable(LOST);
      const id = ++this.lastId;
      this.answers.set(id, { resolve, reject });
      this.socket.send(JSON.stringify({ jsonrpc: "2.0", id, method, params }));
    });
  }

  close(): void {
    this.socket.close();
  }

  private take(frame: Buffer): void {
    const message = parse(frame);
    if (!message) {
      this.socket.terminate();
    } else if (message.method === "event" && message.params) {
      this.onEvent(message.params);
    } else if (typeof message.id === "number") {
      const answer = this.answers.get(message.id);
      this.answers.delete(message.id);
      if (message.error) answer?.reject(new RpcError(message.error.code, message.error.message));
      else answer?.resolve(message.result);
    } else if (message.error) {
      // The daemon could not read a frame far enough to find its id.
      this.failAll(new RpcError(message.error.code, message.error.message));
    }
  }

  private failAll(error: Error): void {
    for (const answer of this.answers.values()) answer.reject(error);
    this.answers.clear();
  }
}

function parse(frame: Buffer): Message | null {
  try {
    return JSON.parse(frame.toString()) as Message | null;
  } catch {
    return null;
  }
}

function whyUnanswered(error: NodeJS.ErrnoException, origin: string, endpoint: Endpoint): Error {
  if (/CERT|VERIFY/.test(error.code ?? "")) {
    return new Refused(`The certificate of ${origin} is not trusted: ${error.message}. Set NODE_EXTRA_CA_CERTS.`);
  }
  const message = `No daemon answers at ${origin} (${error.code ?? error.message}).`;
  return endpoint.isLocal ? new NoLocalDaemon(message) : new Unreachable(message);
}

function whyRefused(status: number, origin: string): Error {
  if (status === 401) {
    return new Refused(`The daemon at ${origin} refused the token. Set JEVD_TOKEN to the one in its daemon.json.`);
  }
  const message = `${origin} answered HTTP ${status}. \`jevd status\` says more.`;
  return status >= 500 ? new Unreachable(message) : new Refused(message);
}

function protocolMismatch(oldest: string | string[] | undefined, origin: string): Error | undefined {
  if (oldest === undefined) return new Refused(`What answers at ${origin} is not a jevd daemon.`);
  if (Number(oldest) <= PROTOCOL) return undefined;
  return new Refused(
    `The daemon needs protocol ${String(oldest)} or newer, and this extension speaks ${PROTOCOL}. Upgrade the extension.`,
  );
}
