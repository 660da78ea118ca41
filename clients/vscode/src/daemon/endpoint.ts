// Where the daemon is, by the same rules as the Python client.
import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { isAbsolute, join, resolve } from "node:path";
import { messageOf } from "../text";
import { NoLocalDaemon, Refused } from "./errors";

export type Environment = Readonly<Record<string, string | undefined>>;

export interface Endpoint {
  url: string;
  token: string;
  /** Whether it came from this machine's daemon.json. */
  isLocal: boolean;
}

export function expandUser(path: string): string {
  return path.replace(/^~(?=[/\\]|$)/, () => homedir());
}

export function homeFolder(environment: Environment, platform: NodeJS.Platform = process.platform): string {
  if (environment.JEVD_HOME) return resolve(expandUser(environment.JEVD_HOME));
  if (platform === "win32") return join(environment.LOCALAPPDATA ?? join(homedir(), "AppData/Local"), "jevd");
  const state = environment.XDG_STATE_HOME ?? "";
  if (isAbsolute(state)) return join(state, "jevd");
  return join(homedir(), platform === "darwin" ? "Library/Application Support" : ".local/state", "jevd");
}

export async function findEndpoint(environment: Environment): Promise<Endpoint> {
  const url = environment.JEVD_URL?.trim();
  if (!url) return readDaemonFile(homeFolder(environment));
  const token = environment.JEVD_TOKEN?.trim() ?? "";
  if (!/^[ -~]+$/.test(token)) {
    throw new Refused("JEVD_URL is set, so JEVD_TOKEN must be too: it is the token in that daemon's daemon.json.");
  }
  return { url, token, isLocal: false };
}

async function readDaemonFile(home: string): Promise<Endpoint> {
  try {
    const announced = JSON.parse(await readFile(join(home, "daemon.json"), "utf8")) as Record<string, unknown> | null;
    if (typeof announced?.url === "string" && typeof announced.token === "string") {
      return { url: announced.url, token: announced.token, isLocal: true };
    }
  } catch (error) {
    if (!(error instanceof SyntaxError) && (error as NodeJS.ErrnoException).code !== "ENOENT") {
      throw new Refused(`daemon.json cannot be read (${messageOf(error)}). Set JEVD_HOME to a folder of yours.`);
    }
  }
  throw new NoLocalDaemon(`No daemon is running in ${home}.`);
}
