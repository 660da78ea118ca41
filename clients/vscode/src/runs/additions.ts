// What a user adds to a stopped run before it goes on.
import type { Budget, Continue } from "../wire.generated";

export type Additions = Required<Pick<Continue, "goal" | "values" | "secrets" | "budget">>;

const BUDGET_PARTS = ["steps", "decisions", "seconds", "cost"];

/** `steps=50, seconds=120`. A number alone is a number of steps. Undefined if it is neither. */
export function readBudget(text: string): Budget | undefined {
  const parts = (/^\d+$/.test(text.trim()) ? `steps=${text}` : text).split(",").filter((part) => part.trim());
  const pairs = parts.map((part) => /^\s*(\w+)\s*=\s*(\d*\.?\d+)\s*$/.exec(part));
  const budget = Object.fromEntries(pairs.map((pair) => [pair?.[1] ?? "", Number(pair?.[2])]));
  const names = Object.keys(budget);
  return names.length === parts.length && names.every((name) => BUDGET_PARTS.includes(name)) ? budget : undefined;
}

export function pairsText(pairs: object): string {
  return Object.entries(pairs)
    .map(([name, value]) => `${name}=${String(value)}`)
    .join(", ");
}
