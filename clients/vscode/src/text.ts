// Text from an app or a user, made safe for each place where the editor would read meaning into it.

// Control codes, line separators, lone surrogates, and the marks that reverse the direction of text.
const UNSAFE = /[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069]/gu;
const WORD_JOINER = "\u2060";

/** One line with each control code spelt out, for the terminal that shows test output. */
export function printable(text: string): string {
  return text.replace(UNSAFE, (code) =>
    "\t\n\r".includes(code) ? " " : `\\u${code.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function printableLines(text: string): string {
  return text.split(/\r?\n/).map(printable).join("\n");
}

/**
 * For labels, prompts and notifications, where the editor draws `$(name)` as an icon and makes `[text](command:id)`
 * a link that runs a command. Links have no escape, so an invisible character breaks up both.
 */
export function inert(text: string): string {
  return printable(text).replace(/([$\]])\(/g, `$1${WORD_JOINER}(`);
}

export function shorten(text: string, most: number): string {
  const characters = Array.from(text);
  return characters.length > most ? `${characters.slice(0, most - 1).join("")}…` : text;
}

export function duration(ms: number): string {
  if (ms < 1000) return `${ms.toFixed(0)} ms`;
  return ms < 120_000 ? `${(ms / 1000).toFixed(1)} s` : `${(ms / 60_000).toFixed(0)} min`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
