import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { built } from "../fixtures/audit/index.ts";
import { Scratch } from "../fixtures/repository/scratch.ts";
import { childrensCpu, figure, median, millisecondsOf, printTable } from "./measure.ts";
import { claudeEvent } from "./processes.ts";
import { fill } from "./repository.ts";

const ROUNDS = 31;
const [PROMPT, STATUS] = ["A prompt with nothing new", "git status"];

/** Whole hook processes. `baseline` is the folder of another build of this package. */
export async function undo(baseline: string | undefined): Promise<void> {
  const scratch = new Scratch();
  try {
    fill(scratch);
    // A busy machine must not cut a save short. Only this build has the key.
    scratch.write({ "../home/ours/omx-policy/config.json": '{"undo":{"maxSeconds":8}}' });
    const { root: cwd, env } = scratch;
    const hook = (event: object, answer: RegExp, cli = built("cli")) => {
      // Each build has its own config and cache of compiled code. Without a shell named, a call is judged in two.
      const own = join(scratch.home, cli === built("cli") ? "ours" : "baseline");
      const options = { cwd, env: { ...env, SHELL: "/bin/bash", XDG_STATE_HOME: own, XDG_CONFIG_HOME: own } };
      const { status, stdout, stderr } = spawnSync(process.execPath, [cli, "hook", "claude"], {
        ...options,
        input: JSON.stringify(event),
      });
      if (status !== 0 || !answer.test(`${stdout}`)) throw new Error(`The hook answered: ${stdout}${stderr}`);
    };
    const command = (text: string) => claudeEvent(cwd, "Bash", { command: text });
    const prompt = () => hook({ ...command(""), hook_event_name: "UserPromptSubmit", prompt: "go on" }, /^$/);
    const calls = {
      "A call that loses nothing": (cli?: string) => hook(claudeEvent(cwd), /^$/, cli),
      "Deleting a committed file": (cli?: string) =>
        hook(command("rm packages/part3/src/feature3/module-3.ts"), /^$/, cli),
      "A delete with 100 new files of 4 KB saved": (cli?: string) =>
        hook(command("rm -rf probe"), cli ? /^$/ : /and 97 more/, cli),
    };
    const samples = new Map<string, { wall: number; cpu: number }[]>();
    const time = (name: string, run: () => unknown) => {
      const [before, wall] = [childrensCpu(), millisecondsOf(run)];
      samples.set(name, [...(samples.get(name) ?? []), { wall, cpu: childrensCpu() - before }]);
    };
    const of = (name: string): string[] => {
      const taken = samples.get(name)?.slice(1);
      if (!taken) return ["", ""];
      const cpu = taken.reduce((sum, one) => sum + one.cpu, 0) / taken.length;
      return [figure(median(taken.map(({ wall }) => wall))), cpu > 0 ? figure(cpu) : ""];
    };

    // The cache of compiled code holds what the first hook ran, so both builds start with the same.
    calls["A call that loses nothing"]();
    // Files that have just been written are read again at the next prompt.
    await setTimeout(2500);
    prompt();
    for (let round = 0; round <= ROUNDS; round++) {
      time(PROMPT, prompt);
      time(STATUS, () => scratch.git("status", "--porcelain"));
    }
    for (let round = 0; round <= ROUNDS; round++) {
      scratch.write(
        Object.fromEntries(Array.from({ length: 100 }, (_, n) => [`probe/${n}`, `${round} ${n}`.padEnd(4096)])),
      );
      for (const [name, call] of Object.entries(calls)) {
        time(name, call);
        if (baseline) time(`${name} before`, () => call(join(baseline, "dist/lib/cli.cjs")));
      }
    }
    printTable(
      "Saving among 100,000 files, whole hook processes",
      ["", "Median ms", "Mean CPU ms", "Baseline, ms", "Baseline, CPU ms"],
      [...Object.keys(calls), PROMPT, STATUS].map((name) => [name, ...of(name), ...of(`${name} before`)]),
    );
  } finally {
    scratch.remove();
  }
}
