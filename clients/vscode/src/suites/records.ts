// The lines that `jevd run --json` and `jevd run --list --json` print. Line numbers count from 1.
import type { Event, RunFinished } from "../wire.generated";

export interface ListedTest {
  type: "test";
  path: string;
  name: string;
  line: number;
  tags: string[];
  skip: string | null;
  /** For a scenario, the suite that lists its feature file. */
  listed_in?: string;
}

export interface Mistake {
  type: "mistake";
  path: string | null;
  line: number | null;
  message: string;
}

export interface TestStarted {
  type: "test.started";
  path: string;
  name: string;
  run: string;
}

export interface TestFinished {
  type: "test.finished";
  path: string;
  name: string;
  line: number;
  run: string | null;
  verdict: RunFinished["verdict"] | "skipped";
  message: string | null;
  advice: string | null;
  goal_line: number | null;
  failure_line: number | null;
  ms: number;
}

export type Printed = ListedTest | Mistake | TestStarted | TestFinished | Event;
