import { textOf, type Value } from "../../../effects/index.ts";
import type { Argument } from "../simple-command.ts";

export interface BuiltinArguments {
  /** Each letter given, with its value. A letter given with `+` is keyed `+x`. */
  readonly options: ReadonlyMap<string, Value | undefined>;
  readonly operands: readonly Argument[];
}

/** Builtins take single letters, before their operands. The letters in `withValue` take a value. */
export function builtinArguments(args: readonly Argument[], withValue = "", plus = false): BuiltinArguments {
  const options = new Map<string, Value | undefined>();
  let next = 0;
  for (; next < args.length; next++) {
    const word = textOf(args[next]) ?? "";
    if (word === "--") return { options, operands: args.slice(next + 1) };
    if (!(plus ? /^[-+][A-Za-z]/ : /^-[A-Za-z]/).test(word)) break;
    for (let index = 1; index < word.length; index++) {
      const letter = word.charAt(index);
      const key = word[0] === "+" ? `+${letter}` : letter;
      if (!withValue.includes(letter)) options.set(key, undefined);
      else {
        options.set(key, index + 1 < word.length ? { kind: "known", text: word.slice(index + 1) } : args[++next]);
        break;
      }
    }
  }
  return { options, operands: args.slice(next) };
}
