import { spawnSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { built, type LoggedMachine, makeLoggedMachine } from "../fixtures/audit/index.ts";
import { agentOn } from "../fixtures/runs/agent.ts";
import { residentCommand } from "../src/hosts/adapters/resident/index.ts";
import { figure, type Panel, printTable, race } from "./measure.ts";

const COMMAND = "git status --short && npm test 2>&1 | tail -20";
const PEER = "cc-safety-net hook";
const [COLD, INSTALLED] = ["hook claude", "Claude Code, as installed"];
const NODE = process.execPath;

/** A process from spawn to exit. It must succeed, and a hook must allow, since failing would be quick. */
export function processOn(
  { workspace: cwd, options }: LoggedMachine,
  [program = "", ...args]: readonly string[],
  event?: object,
  wrong = /./,
) {
  const env = { ...options.env, PATH: process.env.PATH, SHELL: "/bin/bash", PWD: cwd, CLAUDE_PROJECT_DIR: cwd };
  return () => {
    const input = JSON.stringify(event ?? "");
    const { status, stdout, stderr } = spawnSync(program, args, { cwd, env, input, maxBuffer: 2 ** 30 });
    if (status !== 0 || (event && wrong.test(`${stdout}`))) throw new Error(`${args.join(" ")}: ${stdout}${stderr}`);
    return `${stderr}`;
  };
}

/** Node takes about a millisecond to start any process, which is the host's cost. So bash 5 starts it and tells the time. */
function timedOn(machine: LoggedMachine, argv: readonly string[], event?: object): () => number {
  const script = 'start=$EPOCHREALTIME; "$@" && echo "$start $EPOCHREALTIME" >&2';
  const run = processOn(machine, ["bash", "-c", script, "bash", ...argv], event);
  return () => {
    const [start = 0, end = 0] = run().trim().split(/\s/).slice(-2).map(Number);
    return 1000 * (end - start);
  };
}

export const claudeEvent = (cwd: string, tool_name = "Bash", tool_input: object = { command: COMMAND }) => ({
  hook_event_name: "PreToolUse",
  session_id: "bench",
  cwd,
  tool_name,
  tool_input,
});

/** The lines that `install claude` writes for the hooks before and after a tool. */
export function installedHooks(machine: LoggedMachine, ...flags: string[]): { before: string; after: string } {
  processOn(machine, [NODE, built("cli"), "install", "claude", ...flags])();
  const { hooks } = JSON.parse(readFileSync(join(machine.home, ".claude/settings.json"), "utf8"));
  return { before: hooks.PreToolUse[0].hooks[0].command, after: hooks.PostToolUse[0].hooks[0].command };
}

/** A machine whose session has an open run with about this many events. */
async function withRun(events: number): Promise<LoggedMachine> {
  const machine = makeLoggedMachine();
  const agent = agentOn(machine, { host: "claude", session: "bench" });
  await agent.start();
  for (let count = 0; count < events; count += 2) await (count % 4 ? agent.write() : agent.shell("npm test", 1));
  return machine;
}

export async function processes(machine: LoggedMachine): Promise<Panel> {
  const { workspace: cwd, state } = machine;
  const on = (argv: readonly string[], event?: object) => timedOn(machine, argv, event);
  const cli = (...args: string[]) => [NODE, built("cli"), ...args];
  const claude = claudeEvent(cwd);
  const grok = {
    hookEventName: "pre_tool_use",
    sessionId: "bench",
    cwd,
    toolName: "run_terminal_command",
    toolInput: claude.tool_input,
  };
  const write = (content: string) => claudeEvent(cwd, "Write", { file_path: join(cwd, "src/new.ts"), content });
  const cold = installedHooks(machine, "--no-resident");
  const warm = installedHooks(machine);
  const { socket } = residentCommand({
    packageRoot: join(built("cli"), "../../.."),
    state,
    platform: process.platform,
  });
  const viaResident = cli("hook", "claude", "--resident", socket);
  on(viaResident, claude)();
  await setTimeout(2000);
  const shell = (line: string, event: object) => on(["sh", "-c", line], event);
  /** Both hooks of one tool call. */
  const call = ({ before, after }: typeof warm, event: object) => {
    const hooks = [shell(before, event), shell(after, { ...event, hook_event_name: "PostToolUse" })];
    return () => hooks.reduce((sum, hook) => sum + hook(), 0);
  };
  const runs = [await withRun(1000), await withRun(10_000)] as const;
  const inRun = (other: LoggedMachine) => timedOn(other, cli("hook", "claude"), claudeEvent(other.workspace));

  const times = race(
    {
      "Empty shell": shell(":", claude),
      "Empty Perl, from a shell": shell("PERL_SKIP_LOCALE_INIT=1 perl -e '' || exit 2", claude),
      "Empty Node": on([NODE, "-e", ""]),
      [PEER]: shell(`"${NODE}" "${join(import.meta.dirname, "../node_modules/.bin/cc-safety-net")}" hook -cc`, claude),
      [INSTALLED]: call(warm, claude),
      "The same, writing 100 KB": call(warm, write("line\n".repeat(20_000))),
      "The same, only the hook before the call": shell(warm.before, claude),
      "With --no-resident": call(cold, claude),
      "hook grok": on(cli("hook", "grok"), grok),
      [COLD]: on(cli("hook", "claude"), claude),
      "hook codex": on(cli("hook", "codex"), claude),
      "hook gemini": on(cli("hook", "gemini"), {
        ...claude,
        hook_event_name: "BeforeTool",
        tool_name: "run_shell_command",
      }),
      "hook claude, inline Python": on(
        cli("hook", "claude"),
        claudeEvent(cwd, "Bash", { command: "python3 -c 'print(1)'" }),
      ),
      "hook claude, writing 100 KB": on(cli("hook", "claude"), write("line\n".repeat(20_000))),
      "hook claude, writing 1 MB": on(cli("hook", "claude"), write("line\n".repeat(200_000))),
      "hook claude, a loop": on(
        cli("hook", "claude"),
        claudeEvent(cwd, "Bash", { command: "for f in *; do ls $f; done" }),
      ),
      "hook claude, in a run of 1,000 events": inRun(runs[0]),
      "hook claude, in a run of 10,000 events": inRun(runs[1]),
      "hook claude, resident, Node as the client": on(viaResident, claude),
      "First `decide`": on([NODE, "-e", "require(process.argv[1]).decide(process.argv[2])", built("index"), COMMAND]),
      check: on(cli("check", COMMAND)),
      "check --shell powershell": on(
        cli("check", "--shell", "powershell", "git status; npm test | Select-Object -Last 20"),
      ),
    },
    60,
    (run) => run(),
  );
  for (const other of runs) other.remove();
  rmSync(dirname(socket), { recursive: true });
  printTable(
    "Whole processes",
    ["", "Median ms", "cc-safety-net ÷ this"],
    Object.entries(times).map(([name, time]) => [name, figure(time), figure((times[PEER] ?? 0) / time)]),
  );
  const bar = (label: string, name: string) => ({ label, value: times[name] ?? 0 });
  return {
    title: "Hook from spawn to exit, median ms",
    bars: [bar("omx-policy", INSTALLED), bar("without the resident", COLD), bar("cc-safety-net", PEER)],
  };
}
