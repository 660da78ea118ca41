import assert from "node:assert/strict";
import { test } from "node:test";
import { readBudget } from "../src/runs/additions";
import { outline } from "../src/runs/outline";
import { Run } from "../src/runs/run";
import type { Event } from "../src/wire.generated";

const TOP = [{ option: "tap_save", probability: 0.5, sentence: "Tap Save" }];
const QUEUED = { type: "run.queued", goals: ["save"], name: null };
const DECIDED = { type: "step.decided", step: 1, option: "tap_save", confidence: 0.5, floor: 0.7, ms: 1, top: TOP };
const PAUSED = { type: "run.paused", pause: 3, option: "tap_save", options: TOP };
const STOPPED = { type: "run.finished", verdict: "stopped", top: TOP, continuable_seconds: 600 };

function numbered(...events: object[]): Event[] {
  const common = { run: "r", time: new Date().toISOString(), tier: "submit" };
  const ms = { total: 0, model: 0, transport: 0, app: 0 };
  return events.map((event, at) => ({ ...common, ms, seq: at + 1, ...event }) as unknown as Event);
}

function told(events: Event[]): Run {
  const run = new Run("r");
  for (const event of events) run.add(event);
  return run;
}

test("events that come twice and out of order tell the same run", () => {
  const events = numbered(QUEUED, DECIDED, PAUSED);
  const rows = outline(told([...events.toReversed(), ...events]));
  assert.deepEqual(rows, outline(told(events)));
  assert.deepEqual(
    rows.map((row) => [row.label, row.description]),
    [
      ["1. tap_save", "0.50 < 0.70 submit"],
      ["Paused before tap_save", undefined],
    ],
  );
});

test("an option's row answers the pause that it was drawn for", () => {
  const option = outline(told(numbered(QUEUED, DECIDED, PAUSED))).at(-1)?.children?.[0];
  assert.deepEqual([option?.run, option?.pause, option?.option], ["r", 3, "tap_save"]);
});

test("a restart voids the pause and names its cause", () => {
  const restart = [
    { type: "target.restarted", cause: "hot restart" },
    { type: "step.stale", cause: "the app restarted" },
  ];
  const run = told(numbered(QUEUED, DECIDED, PAUSED, ...restart));
  assert.equal(run.pause, undefined);
  assert.deepEqual(
    outline(run).map((row) => row.label),
    ["1. tap_save", "Restarted: hot restart", "Stale: the app restarted"],
  );
});

test("a stopped run offers its options only while its page is kept", () => {
  const optionsAt = (time: Date) =>
    outline(told(numbered(QUEUED, DECIDED, { ...STOPPED, time: time.toISOString() }))).at(-1)?.children?.length;
  assert.equal(optionsAt(new Date()), 1);
  assert.equal(optionsAt(new Date(Date.now() - 601_000)), undefined);
});

test("a budget as users type it", () => {
  assert.deepEqual(readBudget(" 50 "), { steps: 50 });
  assert.deepEqual(readBudget("steps = 5, cost=.25,"), { steps: 5, cost: 0.25 });
  assert.deepEqual(readBudget(""), {});
  for (const text of ["step=5", "steps=many", "steps=-1", "steps=1, steps=2", "steps=1,000", "steps=1 seconds=2"]) {
    assert.equal(readBudget(text), undefined, text);
  }
});

test("sentences stand among the steps, and what a later daemon adds is passed over", () => {
  const checked = { type: "check.evaluated", holds: true, proves: true };
  const events = numbered(
    QUEUED,
    { ...DECIDED, option: "drag_mug" },
    { type: "step.acted", operation: "drag", fate: "done" },
    { type: "weather.changed" },
    { ...checked, check: { text: "1 件" }, said: "验证有 1 件", step: 2 },
    { type: "value.remembered", name: "n", value: "¥18", said: "remember the total as n" },
    { ...DECIDED, step: 2 },
    { ...checked, check: { colour: "red", nth: 2 }, said: null },
  );
  assert.deepEqual(
    outline(told(events)).map((row) => row.label),
    ["1. drag_mug", "验证有 1 件", 'remember the total as n: {n} is "¥18"', "2. tap_save", 'colour "red" nth 2'],
  );
});
