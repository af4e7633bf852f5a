import { ZSH_SETTINGS, zshOption } from "../../../catalogue/core/index.ts";
import { textOf, UNKNOWN, UNKNOWN_STREAM, type Value } from "../../../effects/index.ts";
import type { Variables } from "../../../evaluate/index.ts";
import { assignArray, variableNamed } from "../assign.ts";
import { builtinArguments } from "../builtins/builtin.ts";
import { changeSetting, showEnvironment } from "../builtins/declarations.ts";
import type { Expander } from "../expand.ts";
import type { Builtin } from "../simple-command.ts";
import { ARGUMENTS, mayBeOn, settingKey, succeeds } from "../state.ts";

function change(written: string | undefined, on: boolean, expander: Expander): void {
  const option = written === undefined ? undefined : zshOption(written, on);
  if (!option) expander.unreadable(`the shell option ${written ?? "set at run time"} is not followed`);
  else if (option.setting) changeSetting(option.setting, option.on, expander);
}

export const setopt =
  (on: boolean): Builtin =>
  (args, expander) => {
    if (args.length === 0) expander.frame.output.push(UNKNOWN_STREAM);
    for (const arg of args) change(textOf(arg), on, expander);
    return succeeds(expander.state);
  };

export const set: Builtin = (args, expander) => {
  if (args.length === 0) showEnvironment("set", expander);
  const rest: Value[] = [...args];
  let array: Value | undefined;
  for (let word = textOf(rest[0]); !array && word && /^[-+]\w/.test(word); word = textOf(rest[0])) {
    rest.shift();
    for (const letter of word.slice(1)) {
      if (word === "-A") array = rest.shift() ?? UNKNOWN;
      else if (letter !== "o") change(`-${letter}`, word[0] === "-", expander);
      else if (rest.length > 0) change(textOf(rest.shift()), word[0] === "-", expander);
      else expander.frame.output.push(UNKNOWN_STREAM);
    }
  }
  const [first] = rest;
  const target = array && variableNamed(array, expander);
  if (target) assignArray(target.name, rest, expander);
  else if (first?.kind === "unknown" && first.prefix === "") change(undefined, true, expander);
  else if (first)
    expander.set(ARGUMENTS, { values: rest.slice(/^(?:--?|\+)$/.test(textOf(first) ?? "") ? 1 : 0), array: "indexed" });
  return succeeds(expander.state);
};

/** `emulate zsh` brings the usual options back. Any other shell's are not followed. */
export const emulate: Builtin = (args, expander) => {
  const { options, operands } = builtinArguments(args);
  if (operands.length === 0) expander.frame.output.push(UNKNOWN_STREAM);
  else if (operands.length > 1 || textOf(operands[0]) !== "zsh") expander.unreadable("zsh would act as another shell");
  for (const setting of ZSH_SETTINGS)
    if (mayBeOn(expander.state, setting)) expander.set(settingKey(setting), { values: [UNKNOWN] });
  if (options.has("L")) changeSetting("localoptions", true, expander);
  return succeeds(expander.state);
};

export function afterCall(after: Variables, before: Variables): Variables {
  let variables = after.with("0", before.own("0"));
  const local = after.own(settingKey("localoptions"))?.values[0];
  for (const key of local ? ZSH_SETTINGS.map(settingKey) : []) {
    if (after.own(key) !== before.own(key))
      variables = variables.with(key, textOf(local) === "on" ? before.own(key) : { values: [UNKNOWN] });
  }
  return variables;
}
