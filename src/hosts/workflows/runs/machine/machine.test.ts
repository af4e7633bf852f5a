import fc from "fast-check";
import { expect, test } from "vitest";
import { KINDS, lacksApproval, phasesOf, RUN_KINDS, RUN_LOG } from "./index.ts";

const mostly = (usual, ...others) => fc.oneof({ weight: 7, arbitrary: fc.constant(usual) }, fc.constantFrom(...others));
const PHASES = ["define", "plan", "review", "ship", "learn"];

const by = mostly({ session: "a" }, { session: "b" }, { session: "a", child: true }, { session: "c", child: true });
const tree = mostly("t0", "t1").map((all) => ({ tracked: all, all }));
const sight = fc.record({ tree, boxes: mostly([], [{ text: "box", state: "open" }]) });
const key = mostly("k0", "k1");
const name = fc.record({ id: mostly("r", "r.1"), owner: mostly("a", "b", undefined) });
const event = (type, fields = {}) => fc.record({ type: fc.constant(type), ...fields });

const check = fc.record({ commands: mostly(["test"], ["lint"]), flaw: mostly(undefined, "it hides failure"), tree });
const facts = fc.oneof(fc.record({ check }), fc.constantFrom({ reads: true }, { edits: true }, { runs: true }));
const outcome = mostly(
  { exitCode: 0 },
  { exitCode: 1 },
  {},
  { exitCode: 0, background: true },
  { exitCode: 0, failed: true },
);
const call = fc.tuple(by, key, facts, outcome, sight).map(([by, key, facts, outcome, sight]) => [
  { type: "call", by, key, facts: { signature: key, ...facts } },
  { type: "call-end", by, key, ...outcome, sight: facts.check && sight },
]);
const notes = fc
  .subarray(PHASES, { minLength: 2 })
  .chain((names) => fc.record(Object.fromEntries(names.map((one) => [one, mostly("text", "other")]))));
const spec = fc.tuple(fc.constantFrom(...RUN_KINDS), fc.boolean()).map(([kind, isNamed]) => ({
  ...{ id: "r", kind, goals: ["goal"], research: false, plans: [], limits: KINDS[kind].limits },
  checks: isNamed ? [{ command: "test", required: true }] : [],
}));

const rare = fc.oneof(
  event("attach", { by, tree }),
  event("fork", { by, from: fc.constant("a") }),
  event("resume", { run: name, owner: mostly("a", "b", undefined) }),
  event("show", { run: name, plan: mostly("text", "other"), certain: fc.boolean() }),
  event("pause", { run: name }),
  event("abort", { by }),
  event("failure", { by, error: fc.constant({ message: "timeout" }), random: fc.constant(0.5) }),
  event("todos", { by, items: mostly([], [{ text: "todo" }]), merge: fc.boolean() }),
);

/** Calls mostly come whole, so that runs get far. Some lose a half, or have it come much later. */
const step = fc.oneof(
  { weight: 8, arbitrary: call },
  { weight: 2, arbitrary: fc.tuple(call, fc.nat(1)).map(([halves, half]) => [halves[half]]) },
  { weight: 5, arbitrary: fc.tuple(event("look", { by, sight, notes })) },
  { weight: 2, arbitrary: fc.tuple(event("stop", { by, sight })) },
  { weight: 2, arbitrary: fc.tuple(event("approve", { run: name, plan: mostly("text", "other"), tree })) },
  { weight: 1, arbitrary: fc.tuple(rare) },
);
const histories = fc
  .tuple(
    event("start", { spec, owner: mostly("a", undefined), tree }),
    fc.array(step, { minLength: 20, maxLength: 120, size: "max" }),
  )
  .map(([start, steps]) => [start, ...steps.flat()]);

/** Calls `inspect` with each run before and after each event. The state passes through JSON, as in a snapshot. */
function replay(events, inspect) {
  events.reduce((before, one, at) => {
    const after = JSON.parse(JSON.stringify(RUN_LOG.apply(before, { ...one, at })));
    for (const [index, run] of after.runs.entries()) inspect(before.runs[index], run, events.slice(0, at + 1), after);
    return after;
  }, RUN_LOG.initial);
}

const isSameCall = (a, b) => a.key === b.key && a.by.session === b.by.session && a.by.child === b.by.child;

/** Reads the history alone: a sound check began and passed in this session or one it forked from, with no edit since. */
function hasProof(history, run) {
  const sessions = [
    run.owner,
    ...history.flatMap((one) => (one.type === "fork" && one.by.session === run.owner ? one.from : [])),
  ];
  return history.some((start, index) => {
    const { check } = start.facts ?? {};
    if (!check || check.flaw || start.by.child || !sessions.includes(start.by.session)) return false;
    const rest = history.slice(index + 1);
    const end = rest.find((one) => one.type === "call-end" && isSameCall(one, start));
    const trees = [check.tree, end?.sight?.tree, history.at(-1).sight.tree];
    return (
      end?.exitCode === 0 &&
      !end.failed &&
      !end.background &&
      (run.checks.length === 0 || check.commands.includes("test")) &&
      trees.every((one) => one?.all === check.tree.all) &&
      !rest.some((one) => one.facts?.edits)
    );
  });
}

test("no order of events completes a run without evidence, or skips a phase", () => {
  const completed = new Set();
  const inspect = (before, run, history, { memory }) => {
    if (run.status !== "done" || before.status === "done") return;
    completed.add(run.kind);
    expect(hasProof(history, run)).toBe(true);
    expect(history.at(-1).by).toEqual({ session: run.owner });
    expect(lacksApproval(run)).toBe(false);
    expect(Object.keys(run.notes)).toEqual(phasesOf(run).flatMap(({ name, note }) => (note ? name : [])));
    if (run.kind === "lifecycle") expect(memory.at(-1)).toMatchObject({ run: run.id, text: run.notes.learn });
  };
  fc.assert(
    fc.property(histories, (events) => replay(events, inspect)),
    { numRuns: 1000 },
  );
  expect([...completed].sort()).toEqual([...RUN_KINDS].sort());
});

test("no order of events approves a plan without the person, or changes the plan that they approved", () => {
  let approvals = 0;
  const inspect = (before, run, history) => {
    if (run.kind !== "lifecycle") return;
    if (run.approvedAt === undefined) return expect(run.phase).toBeLessThan(2);
    if (before && before.approvedAt === undefined) {
      approvals++;
      for (const plan of before.shown ?? []) expect(plan).toBe(run.notes.plan);
    }
    expect(history[run.approvedAt]).toMatchObject({ type: "approve", plan: run.notes.plan });
  };
  fc.assert(
    fc.property(histories, (events) => replay(events, inspect)),
    { numRuns: 200 },
  );
  expect(approvals).toBeGreaterThan(10);
});
