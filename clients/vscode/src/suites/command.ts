// Running the `jevd` command. No shell is involved, so a name or a path is only ever one argument.
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { type Environment, expandUser } from "../daemon/endpoint";

const KEPT_ERROR_CHARACTERS = 4000;

export class NoExecutable extends Error {}

export interface Launch {
  executable: string;
  folder: string;
  environment: Environment;
}

export interface Exit {
  code: number | null;
  /** The end of its standard error. */
  said: string;
}

export function findExecutable(setting: string, folder: string, platform: NodeJS.Platform = process.platform): string {
  const given = expandUser(setting.trim().replace(/^(["'])(.*)\1$/, "$2")).replace("${workspaceFolder}", () => folder);
  if (given) return /[/\\]/.test(given) ? resolve(folder, given) : given;
  const inProject = join(folder, platform === "win32" ? ".venv/Scripts/jevd.exe" : ".venv/bin/jevd");
  return existsSync(inProject) ? inProject : "jevd";
}

/**
 * `onRecord` gets each line of JSON that it prints. `signal` closes its input, at which `jevd run --until-stdin-closes`
 * cancels its runs and ends. On Windows a kill would be at once, and the runs would go on acting.
 */
export function runJevd(
  { executable, folder, environment }: Launch,
  args: string[],
  onRecord: (record: object) => void = () => undefined,
  signal?: AbortSignal,
): Promise<Exit> {
  return new Promise((resolve, reject) => {
    const child = spawn(executable, args, { cwd: folder, env: environment, windowsHide: true });
    signal?.addEventListener("abort", () => child.stdin.destroy());
    let said = "";
    child.stderr.setEncoding("utf8").on("data", (text: string) => (said = (said + text).slice(-KEPT_ERROR_CHARACTERS)));
    createInterface(child.stdout).on("line", (line) => {
      const record = parse(line);
      if (record) onRecord(record);
    });
    child.on("error", (error: NodeJS.ErrnoException) => {
      const cause = error.code === "ENOENT" ? "was not found" : `cannot be run (${error.code ?? error.message})`;
      reject(new NoExecutable(`The command ${executable} ${cause}. Install jevd, or set jevd.executable to its path.`));
    });
    child.on("close", (code) => resolve({ code, said: said.trim() }));
  });
}

export function whyEnded({ code, said }: Exit): string {
  return said.replace(/^jevd: /, "") || `jevd ended with ${code === null ? "a signal" : `exit code ${code}`}.`;
}

/** A wrapper script may print lines of its own. */
function parse(line: string): object | undefined {
  try {
    return line.startsWith("{") ? (JSON.parse(line) as object) : undefined;
  } catch {
    return undefined;
  }
}
