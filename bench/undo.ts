import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { built } from "../fixtures/audit/index.ts";
import { Scratch } from "../fixtures/repository/scratch.ts";
import { figure, median, millisecondsOf, printTable } from "./measure.ts";
import { claudeEvent } from "./processes.ts";
import { fill } from "./repository.ts";

const ROUNDS = 21;

/** Whole hook processes. `baseline` is the folder of another build of this package. */
export async function undo(baseline: string | undefined): Promise<void> {
  const scratch = new Scratch();
  try {
    fill(scratch);
    const { root: cwd, env } = scratch;
    // Each build keeps its compiled code in a state folder of its own.
    const hook = (event: object, answer: RegExp, cli = built("cli")) => {
      const options = { cwd, env: { ...env, XDG_STATE_HOME: join(scratch.home, `${cli === built("cli")}`) } };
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
    const times = new Map<string, number[]>();
    const time = (name: string, run: () => unknown) =>
      times.set(name, [...(times.get(name) ?? []), millisecondsOf(run)]);
    const of = (name: string) => median(times.get(name)?.slice(1) ?? []);

    // Files that have just been written are read again at the next prompt.
    await setTimeout(2500);
    const first = millisecondsOf(prompt);
    for (let round = 0; round <= ROUNDS; round++) {
      time("prompt", prompt);
      time("status", () => scratch.git("status", "--porcelain"));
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
      ["", "Median ms", "Baseline, ms"],
      [
        ...Object.keys(calls).map((name) => [name, figure(of(name)), baseline ? figure(of(`${name} before`)) : ""]),
        ["The first prompt, once", figure(first), ""],
        ["A prompt with nothing new", figure(of("prompt")), ""],
        ["git status", figure(of("status")), ""],
      ],
    );
  } finally {
    scratch.remove();
  }
}
