import { DATA, type Datum, itemsOf, library, listOf, mapOptions, mayBeOn, someOf } from "../datum.ts";
import { type Handler, type Handlers, within } from "../dialect.ts";
import { kills, type Launch, runCommand, runProgram, stopsChild, stopsOther } from "../processes.ts";
import type { Site } from "../site.ts";

/** The keywords of `subprocess` that do not change what runs. */
const PLAIN_KEYWORDS =
  /^(?:args|shell|cwd|env|input|check|text|capture_output|timeout|encoding|errors|std(?:in|out|err)|universal_newlines|bufsize)$/;

function launchOf(site: Site): Launch {
  const { keywords } = site;
  if ([...keywords.keys()].some((keyword) => !PLAIN_KEYWORDS.test(keyword))) site.findings.unproven();
  return { cwd: keywords.get("cwd"), env: keywords.get("env"), input: keywords.get("input") };
}

const firstWord = (command: Datum): Datum =>
  mapOptions(command, (option) => (option.kind === "list" ? (option.items[0] ?? DATA) : option));

const spawns: Handler = (site) => {
  const command = site.arg(0, "args");
  if (site.args.length > 1) site.findings.unproven();
  const output = mayBeOn(site.keywords.get("shell"))
    ? runCommand(site, firstWord(command), launchOf(site))
    : runProgram(site, command, launchOf(site));
  return site.lastName === "Popen" ? library("subprocess.child") : output;
};

const runsShell: Handler = (site) => {
  // What is written to such a pipe is input that the command may run.
  if (site.optional(1, "mode")) site.findings.unproven();
  return runCommand(site, site.arg(0, "cmd", "command"), launchOf(site));
};

/** `execl(path, arg0, …)` and `execv(path, [arg0, …])`. The `spawn` forms take a mode first. */
const replacesProcess: Handler = (site) => {
  const [program = DATA, ...rest] = site.args.slice(site.lastName.startsWith("spawn") ? 1 : 0);
  const argv = /^(?:exec|spawn)l/.test(site.lastName) ? rest : itemsOf(rest[0] ?? DATA);
  site.findings.unproven();
  runProgram(site, listOf([program, ...argv.slice(1)]));
};

export const processFunctions = (): Handlers => ({
  ...within("subprocess", { "run call check_call check_output Popen": spawns, "getoutput getstatusoutput": runsShell }),
  ...within("subprocess.child", {
    "kill terminate send_signal": stopsChild,
    "wait poll": () => DATA,
    communicate: (site) => (site.optional(0, "input") ? site.findings.unproven() : DATA),
  }),
  "os.system os.popen asyncio.create_subprocess_shell pexpect.run pexpect.spawn": runsShell,
  "asyncio.create_subprocess_exec": (site) => runProgram(site, listOf(site.args), launchOf(site)),
  "pty.spawn": (site) => runProgram(site, site.arg(0)),
  ...within("os", {
    "execl execle execlp execlpe execv execve execvp execvpe spawnl spawnlp spawnv spawnvp": replacesProcess,
    "kill killpg": kills,
    getpgid: (site) => site.arg(0),
  }),
  "psutil.Process": (site) =>
    library(
      site.values(0).every((pid) => pid.origin?.job) || site.args.length === 0 ? "subprocess.child" : "psutil.Process",
    ),
  "psutil.process_iter": () => someOf(library("psutil.Process")),
  ...within("psutil.Process", { "kill terminate send_signal suspend": stopsOther }),
});
