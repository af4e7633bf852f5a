import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { built, jsonLines, type LoggedMachine, makeLoggedMachine } from "../fixtures/audit/index.ts";
import { writeFiles } from "../fixtures/machine.ts";
import { keepApproval } from "../src/hosts/gate/approvals/store.ts";
import { figure, printTable, race } from "./measure.ts";
import { claudeEvent, installedHooks, processOn } from "./processes.ts";

const ROUNDS = 15;
const SERVED = 200;

interface Load {
  readonly sizes: readonly number[];
  fill(machine: LoggedMachine, size: number): void;
  /** A call that the load bears on. It is new each time, and is allowed. */
  call(machine: LoggedMachine, round: number): string;
  /** The person's command that goes through all of it. */
  readonly command: readonly string[];
}

const servedCall = ({ workspace: cwd }: LoggedMachine, command: string) => ({
  ...{ host: "claude", session: "bench", cwd, canAsk: true, remembers: true },
  ...{ tool: "Bash", input: { command } },
});

function serve(machine: LoggedMachine, commands: readonly string[]): void {
  const input = jsonLines(commands.map((command) => servedCall(machine, command)));
  const { stdout } = machine.run(["serve"], { input });
  if (stdout.split('{"verdict":"allow"').length <= commands.length) throw new Error(stdout.slice(0, 500));
}

/** Deletes that are each saved, of files that the agent has made since the conversation began. */
function deletes({ workspace }: LoggedMachine, name: string): string {
  mkdirSync(join(workspace, "scratch"), { recursive: true });
  writeFileSync(join(workspace, "scratch", name), name.padEnd(4096));
  return `rm scratch/${name}`;
}

const SAVES: Load = {
  sizes: [10, 2000],
  fill(machine, size) {
    serve(
      machine,
      Array.from({ length: size }, (_, n) => deletes(machine, `old${n}`)),
    );
  },
  call: (machine, round) => deletes(machine, `new${round}`),
  command: ["undo"],
};

const LOADS: Record<string, Load> = {
  Rules: {
    sizes: [10, 1000],
    fill({ home }, size) {
      const kinds = (n: number) => [{ command: `tool${n} run *` }, { write: `data${n}/**` }, { host: `h${n}.example` }];
      const rules = Array.from({ length: size }, (_, n) => ({ verdict: "deny", ...kinds(n)[n % 3] }));
      writeFiles(home, { ".config/omx-policy/config.json": JSON.stringify({ rules }) });
    },
    call: (_, round) => `git status && echo ${round} > out${round}.txt`,
    command: ["check", "ls"],
  },
  Approvals: {
    sizes: [10, 10_000],
    fill({ state, workspace: project }, size) {
      for (let n = 0; n < size; n++) keepApproval(state, { key: `program:tool${n}`, project });
    },
    call: (_, round) => `tool${round % 10} list ${round}`,
    command: ["approvals"],
  },
  "Saves for undo": SAVES,
  "The same, in a call that prunes the store": {
    ...SAVES,
    sizes: [2000],
    call(machine, round) {
      rmSync(join(machine.state, "undo/usage"), { force: true });
      return SAVES.call(machine, round);
    },
  },
};

async function rowFor(name: string, { fill, call, command }: Load, size: number): Promise<string[]> {
  const machine = makeLoggedMachine();
  try {
    const [cold, warm] = [installedHooks(machine, "--no-resident"), installedHooks(machine)];
    let round = 0;
    const hook = (line: string, text = call(machine, round++)) =>
      processOn(machine, ["sh", "-c", line], claudeEvent(machine.workspace, "Bash", { command: text }), /deny|"ask"/)();
    hook(warm.before, "ls");
    machine.run(["serve"], {
      input: jsonLines([{ host: "claude", session: "bench", cwd: machine.workspace, event: "start" }]),
    });
    await setTimeout(2500);
    fill(machine, size);
    const times = race(
      {
        installed: () => hook(warm.before),
        cold: () => hook(cold.before),
        command: processOn(machine, [process.execPath, built("cli"), ...command]),
      },
      ROUNDS,
    );
    const calls = (count: number) => () =>
      serve(
        machine,
        Array.from({ length: count }, () => call(machine, round++)),
      );
    const served = race({ one: calls(1), many: calls(SERVED + 1) }, 3);
    const perCall = (served.many - served.one) / SERVED;
    return [
      name,
      figure(size),
      ...[times.installed, times.cold, perCall].map(figure),
      `${command[0]}: ${figure(times.command)}`,
    ];
  } finally {
    machine.remove();
  }
}

/** What a large config or store costs, through each interface. */
export async function scale(): Promise<void> {
  const rows: string[][] = [];
  for (const [name, load] of Object.entries(LOADS))
    for (const size of load.sizes) rows.push(await rowFor(name, load, size));
  printTable(
    "Large configs and stores, ms",
    ["", "Count", "Hook", "With --no-resident", "serve, a call", "Command"],
    rows,
  );
}
