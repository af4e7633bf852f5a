import { posix } from "node:path";
import {
  known,
  lineStream,
  mapPath,
  prefixOf,
  textOf,
  UNKNOWN,
  UNKNOWN_STREAM,
  type Value,
} from "../../../effects/index.ts";
import type { Expander } from "../expand.ts";
import { lookUp } from "../parameters.ts";
import type { Builtin } from "../simple-command.ts";
import { DIRECTORY_STACK, type Flow, mayBeOn, type State } from "../state.ts";
import { builtinArguments } from "./builtin.ts";

/** `cd` drops `..` with the name before it, without regard to links. */
function logical(path: Value, { frame }: Expander): Value {
  if (path.kind === "glob" && path.pattern.includes("**/") && path.pattern.includes("..")) return path;
  // A Windows path has had its `..` applied already, and its root is `C:/` or `//host/share`.
  if (frame.analysis.machine.platform === "win32") return mapPath(path, (text) => text.replace(/(?<=[^:/])\/$/, ""));
  return mapPath(path, (text) => posix.normalize(text).replace(/(?<=.)\/$/, ""));
}

function destinations(target: Value, physical: boolean, expander: Expander): Value[] {
  const { files, state } = expander;
  const searches =
    (lookUp("CDPATH", expander)?.values.length ?? 0) > 0 && !/^(?:\/|\.\.?(?:\/|$))/.test(prefixOf(target));
  if (target.kind === "unknown" || (target.kind === "glob" && target.optional) || mayBeOn(state, "cdable_vars"))
    return [UNKNOWN];
  const written = files.absolute(target);
  const real =
    written.kind === "known" && (physical || written.text.includes("..")) ? files.resolved(written) : undefined;
  const usual = physical && real !== undefined ? known(real) : logical(written, expander);
  // If the logical path does not exist, bash tries the one that the system would follow.
  const fallsBack = !physical && real !== undefined && real !== files.resolved(usual) && !files.isDirectory(usual);
  // A search path that the command has set may come before the folder here.
  const isElsewhere = searches && (state.variables.own("CDPATH") !== undefined || !files.isDirectory(usual));
  return [usual, ...(fallsBack ? [known(real)] : []), ...(isElsewhere ? [UNKNOWN] : [])];
}

function changeDirectory(target: Value, physical: boolean, expander: Expander, stack?: readonly Value[]): Flow {
  const { state, files, frame } = expander;
  frame.analysis.spend(9);
  let variables = state.variables.with("OLDPWD", { values: [state.cwd] });
  if (variables.own("PWD")) variables = variables.with("PWD", undefined);
  if (stack) variables = variables.with(DIRECTORY_STACK, { values: stack, array: "indexed" });
  const ok = destinations(target, physical || mayBeOn(state, "physical"), expander).map(
    (cwd): State => ({ cwd, variables }),
  );
  const real = ok.length === 1 && ok[0] ? files.resolved(ok[0].cwd) : undefined;
  // A name before `..` is dropped from the path, but must exist.
  const passesThrough = /[^./]\/+\.\.(?:\/|$)/.test(textOf(target) ?? "");
  const isSure = real !== undefined && !passesThrough && frame.analysis.boundary.disk.isSurelyDirectory(real);
  return {
    ok,
    failed:
      isSure || (target.kind === "glob" && target.source === "shell" && target.pattern.endsWith("/")) ? [] : [state],
    proven: 0,
  };
}

export const cd: Builtin = (args, expander) => {
  const { options, operands } = builtinArguments(args);
  const [target = lookUp("HOME", expander)?.values[0] ?? UNKNOWN, extra] = operands;
  if (extra) return { ...changeDirectory(UNKNOWN, false, expander), failed: [expander.state] };
  if (textOf(target) !== "-") return changeDirectory(target, options.has("P"), expander);
  const previous = lookUp("OLDPWD", expander)?.values[0] ?? UNKNOWN;
  expander.frame.output.push(lineStream(previous));
  return changeDirectory(previous, false, expander);
};

function moveOnStack(
  expander: Expander,
  move: (stack: readonly Value[]) => readonly [Value, readonly Value[]] | undefined,
): Flow {
  const own = expander.state.variables.own(DIRECTORY_STACK);
  const [target, stack] = (own?.array === "sparse" ? undefined : move(own?.values ?? [])) ?? [UNKNOWN, [UNKNOWN]];
  expander.frame.output.push(UNKNOWN_STREAM);
  return changeDirectory(target, false, expander, stack);
}

export const pushd: Builtin = ([target, extra], expander) =>
  moveOnStack(expander, (stack) =>
    target && !extra && !/^[-+]/.test(prefixOf(target)) ? [target, [expander.state.cwd, ...stack]] : undefined,
  );

export const popd: Builtin = (args, expander) => {
  if (expander.state.variables.own(DIRECTORY_STACK)?.values.length === 0)
    return { ok: [], failed: [expander.state], proven: 0 };
  return moveOnStack(expander, ([top, ...rest]) => (top && args.length === 0 ? [top, rest] : undefined));
};

export const dirs: Builtin = (args, expander) => {
  if (args.some((arg) => textOf(arg)?.includes("c") ?? true))
    expander.set(DIRECTORY_STACK, { values: [UNKNOWN], array: "sparse" });
  expander.frame.output.push(UNKNOWN_STREAM);
  return { ok: [expander.state], failed: [], proven: 0 };
};
