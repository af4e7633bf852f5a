import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { built } from "../fixtures/audit/index.ts";
import { Scratch } from "../fixtures/repository/scratch.ts";
import { childrensCpu, figure, printTable } from "./measure.ts";
import { claudeEvent } from "./processes.ts";
import { fill } from "./repository.ts";

const ROUNDS = 5;

/** The mean CPU time of each hook of a loop, for one build. */
function timesOf(scratch: Scratch, cli: string, name: string): Map<string, number> {
  const { root: cwd } = scratch;
  const own = join(scratch.home, name);
  const env = { ...scratch.env, SHELL: "/bin/bash", XDG_STATE_HOME: own, XDG_CONFIG_HOME: own };
  const times = new Map<string, number>();
  const time = (label: string, count: number, words: string[], event: object, answer: RegExp) => {
    const before = childrensCpu();
    const { stdout, stderr } = spawnSync(process.execPath, [cli, ...words], { cwd, env, input: JSON.stringify(event) });
    if (!answer.test(`${stdout}`)) throw new Error(`${label} answered: ${stdout}${stderr}`);
    if (label) times.set(label, (times.get(label) ?? 0) + (childrensCpu() - before) / count);
  };
  const test = claudeEvent(cwd, "Bash", { command: "npm test" });
  const hook = (label: string, event: object, answer: RegExp) =>
    time(label, ROUNDS, ["hook", "claude"], { ...test, ...event }, answer);

  time("The workspace's first `run start`", 1, ["run", "start", "--goal", "a", "--verify", "npm test"], {}, /waits/);
  hook("", { hook_event_name: "SessionStart", source: "startup" }, /is open/);
  for (let round = 0; round < ROUNDS; round++) {
    scratch.write({ "index.js": `${name} ${round}` });
    const call = { tool_use_id: `call-${round}` };
    hook("Before a check", call, /^$/);
    hook("After a check", { ...call, hook_event_name: "PostToolUse", tool_response: { stdout: "" } }, /^$/);
    hook("A stop", { hook_event_name: "Stop" }, /not finished/);
  }
  return times;
}

/** Whole hook processes. `baseline` is the folder of another build of this package. */
export async function runs(baseline: string | undefined): Promise<void> {
  for (const [size, prepare] of Object.entries({ "2 files": () => {}, "100,000 files": fill })) {
    const scratch = new Scratch();
    try {
      scratch.commit({ "package.json": '{"scripts":{"test":"vitest run"}}' });
      prepare(scratch);
      // Folders that have just been written are not remembered.
      await setTimeout(2500);
      const ours = timesOf(scratch, built("cli"), "ours");
      const theirs = baseline ? timesOf(scratch, join(baseline, "dist/lib/cli.cjs"), "baseline") : undefined;
      const rows = [...ours].map(([label, time]) => [
        label,
        figure(time),
        theirs ? figure(theirs.get(label) ?? 0) : "",
      ]);
      printTable(`A run among ${size}, whole processes`, ["", "Mean CPU ms", "Baseline, CPU ms"], rows);
    } finally {
      scratch.remove();
    }
  }
}
