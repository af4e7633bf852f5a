import { type Call, known, type Program, program, textOf, type Value } from "../core/index.ts";
import { isCheckName, isReleaseName, runByName } from "../toolchain/index.ts";
import { runScript } from "./interpreter.ts";

const SCRIPT_TABLE = /^\[(?:project\.(?:gui-)?scripts|tool\.poetry\.scripts)\]/;

/** Whether `pyproject.toml` declares `name` as one of the project's own commands. */
function isEntryPoint(name: string, call: Call): boolean {
  let inScripts = false;
  for (const line of call.fileText("pyproject.toml")?.split("\n") ?? []) {
    if (line.startsWith("[")) inScripts = SCRIPT_TABLE.test(line);
    else if (inScripts && line.split("=")[0]?.trim().replace(/["']/g, "") === name) return true;
  }
  return false;
}

export const isInstalled = (name: string, call: Call): boolean =>
  !name.includes("/") && [".venv", "venv"].some((folder) => call.exists(`${folder}/bin/${name}`));

/** Runs a command or a Python file in the project's environment, as `uv run` and `poetry run` do. */
export function runInEnvironment(argv: readonly Value[], call: Call): void {
  const [command, ...rest] = argv;
  if (!command) return;
  const name = textOf(command) ?? "";
  if (name === "-" || /\.pyw?$/.test(name)) runScript(command, rest, call);
  else if (!isEntryPoint(name, call)) call.run(argv);
  // Until the entry point is installed, a program of the same name would run instead.
  else
    call.inside({ label: `pyproject.toml script "${name}"` }, (inner) => {
      inner.act("run");
      inner.run(argv);
    });
}

export const environmentRunner = (inert = ""): Program =>
  program({ inert, stopAfter: 1, refine: (args, call) => runInEnvironment(args.operands, call) });

/** Runs a package's command, downloading it unless the project has it and no other source or version is named. */
export function runPackage(argv: readonly Value[], call: Call, fromElsewhere: boolean): void {
  const [spec, ...rest] = argv;
  if (!spec) return;
  const requirement = textOf(spec);
  const name = requirement?.split(/[@=<>~![]/)[0];
  if (fromElsewhere || name === undefined || name !== requirement || !isInstalled(name, call)) {
    call.act("run-package", spec);
  }
  if (name && /^[\w.-]+$/.test(name)) call.run([known(name), ...rest]);
}

/** Programs whose names sound like scripts. */
const TOOLS = /^(?:\w+:)?(?:coverage|eslint|stylelint|tsc|semantic-release|lint-imports)$/;
const USUAL_SCRIPT = /^(?:cov|fmt|format|fix|build|docs|dev|start|serve|clean)$/;

/** `run` in a manager that has scripts as well as programs. Scripts are known only by their usual names. */
export function runScriptOrProgram(argv: readonly Value[], call: Call): void {
  const [word, ...rest] = argv;
  const written = textOf(word) ?? "";
  const isPlain = /^[\w:-]+$/.test(written) && !isInstalled(written, call);
  if (isPlain && (isCheckName(written) || isReleaseName(written) || USUAL_SCRIPT.test(written)) && !TOOLS.test(written))
    runByName(written, rest, call);
  // Hatch names an environment before a colon.
  else runInEnvironment(isPlain ? [known(written.slice(written.lastIndexOf(":") + 1)), ...rest] : argv, call);
}
