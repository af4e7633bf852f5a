import {
  concat,
  joinWith,
  known,
  prefixOf,
  UNKNOWN,
  UNKNOWN_WORDS,
  type Value,
  withOrigin,
} from "../../effects/index.ts";
import { invoke } from "../../evaluate/index.ts";
import type { Argument } from "./binding.ts";
import type { CommandCall } from "./commands.ts";
import {
  combinations,
  type Data,
  derivedList,
  fromStream,
  originOf,
  tainted,
  textsOf,
  toStream,
  valuesOf,
} from "./data.ts";
import { slashed, withHome } from "./paths.ts";
import { loadedIn } from "./secrets.ts";
import type { Outcome, Shell } from "./shell.ts";

/** An object of a list whose length is not known may be any number of words. */
const repeated = (value: Value): Value =>
  value.kind === "unknown" ? { ...value, splits: true } : value.kind === "glob" ? { ...value, optional: true } : value;

/** The ways in which the data can be words. */
function spread(data: Data): Value[][] {
  const values = valuesOf(data);
  if (data.count === "one") return values.map((value) => [value]);
  if (data.count === "exact") return [values];
  // A word that may be missing must not hide the next one, as `-n` in `git clean $maybe -f` would.
  return values.some(({ kind }) => kind === "known")
    ? [values.map(repeated), values.filter(({ kind }) => kind !== "known").map(repeated)]
    : [values.map(repeated)];
}

function waysOf({ name, data, isList }: Argument): Value[][] {
  if (!data) return [[known(`-${name}`)]];
  if (name !== undefined) return textsOf(data, ",").map((text) => [concat(`-${name}:`, text)]);
  if (!isList || data.count !== "exact") return spread(data);
  // `a,b` reaches a program as one word, and `a, b` as two.
  return [
    [joinWith(valuesOf(data), ",")],
    ...(valuesOf(data).some((value) => /[\\/]|^[.~]/.test(prefixOf(value))) ? spread(data) : []),
  ];
}

/** An argument as words, for the record of what ran. */
export const wordsOf = (argument: Argument): Value[] =>
  argument.data?.count === "one" ? [withOrigin(UNKNOWN, originOf(argument.data))] : (waysOf(argument)[0] ?? []);

/** PowerShell expands `~` in a bare word, and outside Windows its wildcards too. */
function expanded(word: Value, shell: Shell): Value {
  const path = withHome(word, shell);
  if (shell.isWindows || path.kind === "unknown" || /^-|^\w+:\/\//.test(prefixOf(path))) return path;
  const pattern = slashed(path, "shell");
  return pattern.kind === "glob" ? pattern : path;
}

export function runNative(word: Value, { args, input }: CommandCall, shell: Shell): Outcome {
  const choices = args.map((argument) =>
    waysOf(argument).map((words) => (argument.bare ? words.map((one) => expanded(one, shell)) : words)),
  );
  for (const { data } of args)
    for (const item of data?.items ?? []) {
      // `pwsh -Command { … }` gets the block's text, and is judged by that.
      if (item.kind === "block" && /^(?:pwsh|powershell)/i.test(prefixOf(word)))
        shell.blocks.set(item.block, undefined);
    }
  const anyWords = valuesOf(derivedList(...args.map(({ data }) => data))).map(({ origin }) =>
    withOrigin(UNKNOWN_WORDS, origin),
  );
  const ways = combinations(choices) ?? [[...choices.map(([first = []]) => first), anyWords]];
  const program = shell.isWindows ? word : slashed(word);
  const scope = { ...shell.scope, stdin: input ? toStream(input) : shell.stdin };
  return shell.oneWay(
    ways.map((way) => () => {
      const { output, proven } = invoke([withHome(program, shell), ...way.flat()], scope);
      return { output: tainted(fromStream(output), loadedIn(originOf(input))), proven };
    }),
  );
}
