import { holdsSecretFile, isInToolchain, isShellSetup } from "../../../catalogue/core/index.ts";
import {
  display,
  joinWith,
  known,
  type Marks,
  textOf,
  UNKNOWN,
  UNKNOWN_STREAM,
  type Value,
  withOrigin,
} from "../../../effects/index.ts";
import {
  nestedTrail,
  readCode,
  readShellCode,
  retract,
  STANDARD_INPUT,
  scriptTexts,
  withinScript,
} from "../../../evaluate/index.ts";
import { Expander } from "../expand.ts";
import { runProcess } from "../process.ts";
import { type Builtin, dispatch, runProgram } from "../simple-command.ts";
import { runCode, scriptNameKey, withScriptName } from "../source.ts";
import {
  ARGUMENTS,
  aliasKey,
  type Flow,
  type Frame,
  frameWith,
  Jumps,
  jump,
  land,
  mapFlow,
  mayBeOn,
  mayFail,
  NOWHERE,
  type State,
  scopeOf,
  succeeds,
  unionOfFlows,
} from "../state.ts";
import { builtinArguments } from "./builtin.ts";

const maySucceed = (status: Value | undefined): boolean => !/^[1-9]\d?$/.test(textOf(status) ?? "");

export const exit: Builtin = ([status], { state, frame }) => {
  jump(frame.process.exits, [state], maySucceed(status), frame.analysis);
  return NOWHERE;
};

/** In a subshell inside a function, `return` ends the subshell. Outside any function it is an error. */
export const returnBuiltin: Builtin = ([status], expander) => {
  const { state, frame } = expander;
  // From `eval` in a forked part of a function, bash returns for real, and the fork runs the rest of the script too.
  const isInEval = textOf(frame.trail.invocation?.parent?.argv[0]) === "eval";
  if (isInEval && frame.call && !frame.returns) expander.unreadable("return may leave a subshell running the script");
  jump(frame.returns ?? frame.process.exits, [state], maySucceed(status), frame.analysis);
  return frame.returns ? NOWHERE : mayFail(state);
};

export const leaveLoop =
  (target: "breaks" | "continues"): Builtin =>
  ([levels], { state, frame }) => {
    const count = levels ? Number(textOf(levels)) : 1;
    const loops = count >= 1 ? frame.loops.slice(-count).slice(0, 1) : frame.loops;
    for (const loop of loops) jump(loop[target], [state], true, frame.analysis);
    return count >= 1 && loops.length > 0 ? NOWHERE : mayFail(state);
  };

/** After code that was not read, any variable that we were not given may have a value. */
const afterHiddenCode = (state: State, origin = {}): Flow =>
  mayFail({ ...state, variables: state.variables.withHidden(origin) });

/** The shell goes on with what this code leaves behind, so a glob's file names or missing text make it unreadable. */
function asCode(code: Value, marks: Marks): Value {
  if (code.kind !== "glob" || code.source === "search") return code;
  return code.source === "generated" && !code.optional ? marks.pasteNumbers(code) : withOrigin(UNKNOWN, code.origin);
}

/** The secrets that set-up code holds go into variables, as those of a sourced `.env` do. */
function afterSetUp({ origin }: Value, state: State): Flow {
  retract(origin?.secret);
  return afterHiddenCode(state, { loaded: origin?.secret });
}

function evaluate(code: Value, runner: string, { state, frame, files }: Expander): Flow {
  if (isShellSetup(code)) return afterSetUp(code, state);
  const text = readCode(asCode(code, files.analysis.marks), runner, files);
  if (text?.endsWith("\\\n")) new Expander(state, frame).unreadable(`bash misreads the line after this ${runner}`);
  return text === undefined
    ? afterHiddenCode(state)
    : runCode(text, [state], frameWith(frame, { trail: nestedTrail(frame.trail, code.origin) }));
}

export const evalBuiltin: Builtin = (args, expander) =>
  evaluate(joinWith(textOf(args[0]) === "--" ? args.slice(1) : args, " "), "eval", expander);

/** Files that a tool installs, and documents for setting up a shell. */
const TOOL_SET_UP =
  /\/(?:(?:nvm|asdf|chruby|sdkman-init|conda|mamba|nix|nix-daemon|emsdk_env|export-esp)\.sh|\.(?:cargo|ghcup|deno|rye|elan)\/env|\.local\/bin\/env|\.?swiftly\/env\.sh|scripts\/(?:rvm|gvm)|esp-idf[\w.-]*\/export\.sh|google-cloud-sdk\/path\.\w+\.inc)$/;
/** Other files that set up an environment or the user's own shell. */
const SET_UP_SCRIPT =
  /\/(?:bin\/activate|profile\.d\/[\w.-]+\.sh|setup\.bash|\.(?:bashrc|bash_profile|profile|zshrc|zprofile|zshenv)|etc\/profile)$/;

function sourceScript(path: Value, args: readonly Value[], { state, frame, files }: Expander): Flow {
  const { analysis } = frame;
  const first = analysis.effects.length;
  const texts = scriptTexts(path, files);
  let flow = analysis.effects.length > first ? afterHiddenCode(state) : NOWHERE;
  let variables = withScriptName(state.variables, path, frame.zsh);
  if (args.length > 0) variables = variables.with(ARGUMENTS, { values: args, array: "indexed" });
  for (const text of texts) {
    let after = afterHiddenCode(state);
    const follow = (trail: Frame["trail"]) => {
      const returns = new Jumps();
      after = land(runCode(text, [{ ...state, variables }], frameWith(frame, { trail, returns })), returns, analysis);
    };
    if (path.origin?.pipe) follow(nestedTrail(frame.trail, path.origin));
    else withinScript(scopeOf(frame, state), { label: display(path) }, follow);
    flow = unionOfFlows(flow, after, analysis);
  }
  const restored = [scriptNameKey(frame.zsh), ...(args.length > 0 ? [ARGUMENTS] : [])];
  return mapFlow(flow, (after) => ({
    ...after,
    variables: restored.reduce((all, name) => all.with(name, state.variables.own(name)), after.variables),
  }));
}

export const source: Builtin = (all, expander) => {
  const [path, ...args] = textOf(all[0]) === "--" ? all.slice(1) : all;
  const { state, frame, files } = expander;
  if (!path) return undefined;
  if (STANDARD_INPUT.test(textOf(path) ?? "")) {
    const text = readShellCode(frame.input.stream, "source", files);
    return text === undefined ? afterHiddenCode(state) : evaluate(known(text), "source", expander);
  }
  const piped = path.origin?.pipe;
  if (piped?.kind === "text" && isShellSetup(piped.value))
    return afterSetUp(withOrigin(piped.value, piped.origin), state);
  const places = files.locate(path);
  const isSecret = places.some((place) => place.secret);
  const isWritten = frame.analysis.boundary.disk.wasChanged(files.resolved(path) ?? "");
  if (isSecret || holdsSecretFile(path.origin)) {
    const loaded = path.origin?.secret ?? files.reportRead(path, { use: "load" })[0];
    if (mayBeOn(state, "xtrace"))
      frame.analysis.act("show-secrets", "`set -x` prints each line that is loaded", frame.trail);
    // A secret file is never opened, but what the command itself has put there is known.
    if (isWritten) sourceScript(path, args, expander);
    return afterHiddenCode(state, { loaded });
  }
  const name = display(files.absolute(path));
  if (isWritten || (path.kind !== "known" && !isInToolchain(path))) return sourceScript(path, args, expander);
  const isOutside = places.every(({ zone }) => zone === "outside");
  if (isOutside && (name === "/etc/os-release" || TOOL_SET_UP.test(name))) return afterHiddenCode(state);
  if (SET_UP_SCRIPT.test(name)) {
    if (!name.endsWith("/activate")) frame.analysis.act("run", name, frame.trail);
    else if (!isOutside && !files.exists(`${name.slice(0, -"activate".length)}../pyvenv.cfg`))
      return sourceScript(path, args, expander);
    return afterHiddenCode(state);
  }
  return sourceScript(path, args, expander);
};

export const trap: Builtin = (args, expander) => {
  const { options, operands } = builtinArguments(args);
  const [handler, ...signals] = operands;
  const { frame, state, files } = expander;
  if (options.size > 0 || !handler) frame.output.push(UNKNOWN_STREAM);
  const code =
    handler && signals.length > 0 && textOf(handler) !== "-" ? readShellCode(handler, "trap", files) : undefined;
  const anyTime = signals.some((signal) => /^(?:DEBUG|ERR|RETURN|(?:SIG)?CHLD)$/i.test(textOf(signal) ?? "DEBUG"));
  frame.analysis.spend(frame.process.traps.length / 50);
  if (code && !frame.process.traps.some((earlier) => earlier.code === code && earlier.anyTime === anyTime)) {
    frame.process.traps.push({
      code,
      anyTime,
      frame: frameWith(frame, { trail: nestedTrail(frame.trail, handler?.origin) }),
    });
  }
  return succeeds(state);
};

export const exec: Builtin = (args, { state, frame }) => {
  const { options, operands } = builtinArguments(args, "a");
  if (operands.length === 0) return succeeds(state);
  const flow = runProgram(options.has("c") ? [known("env"), known("-i"), ...operands] : operands, state, frame);
  // The shell ends here with the program's status, so only the program's own checks can be proven.
  if (flow.proven === 0) jump(frame.process.exits, [state], true, frame.analysis);
  return flow;
};

export const command: Builtin = (args, { state, frame }) => {
  const { options, operands } = builtinArguments(args);
  if (options.has("v") || options.has("V"))
    return runProgram([known(options.has("V") ? "type" : "which"), ...operands], state, frame);
  return dispatch(operands, state, frame, { skipFunctions: true });
};

export const alias: Builtin = (args, expander) => {
  const { frame } = expander;
  for (const arg of builtinArguments(args).operands) {
    const [name, ...rest] = textOf(arg)?.split("=") ?? [];
    if (name === undefined) expander.unreadable("an alias is defined at run time");
    if (name === undefined || rest.length === 0) continue;
    // The shell may outlive the command, so what the alias would do counts now.
    const entry = expander.state;
    frame.analysis.perhaps(() =>
      runProcess(frame, [entry], (inner) => evaluate(known(rest.join("=")), "an alias", new Expander(entry, inner))),
    );
    expander.set(aliasKey(name), { values: [UNKNOWN] });
  }
  frame.output.push(UNKNOWN_STREAM);
  return mayFail(expander.state);
};

/** A builtin that is harmless unless given one of these letters, which change what later names run. */
export const harmlessWithout =
  (letters: string): Builtin =>
  (args, expander) => {
    const isRisky = args.some(
      (arg) =>
        arg.kind !== "known" || (arg.text.startsWith("-") && [...letters].some((letter) => arg.text.includes(letter))),
    );
    if (isRisky) expander.unreadable("it changes what later commands run");
    expander.frame.output.push(UNKNOWN_STREAM);
    return undefined;
  };
