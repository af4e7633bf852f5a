import { known, textOf, UNKNOWN_STREAM, type Value } from "../../../effects/index.ts";
import { builtinArguments } from "../builtins/builtin.ts";
import { type Builtin, runProgram } from "../simple-command.ts";

const PATTERN = /^(?:[\w./*?[\] -]|\([\w./*?[\] -]+\))+$/;
/** zmv evaluates the new name, so it may hold only text and the numbers of groups. */
const NEW_NAME = /^(?:[\w./* -]|\$\d|\$\{\d(?::[lu])?\})+$/;

const matches = (pattern: string): Value => ({ kind: "glob", pattern, source: "shell" });

/** `zmv '(*).txt' '$1.md'` moves each match to a name that is built from its groups. */
export const zmv: Builtin = (args, expander) => {
  const { options, operands } = builtinArguments(args);
  const [pattern = "", name = ""] = operands.map((operand) => (operand.kind === "glob" ? "" : textOf(operand)));
  const groups = [...pattern.matchAll(/\(([^)]*)\)/g)].map(([, group]) => group);
  const isFollowed =
    operands.length === 2 &&
    PATTERN.test(pattern) &&
    NEW_NAME.test(name) &&
    [...name.matchAll(/\$\{?(\d+)/g)].every(([, number]) => groups[Number(number) - 1]) &&
    [...options.keys()].every((letter) => "nvifqWCM".includes(letter));
  if (!isFollowed) expander.unreadable("this use of zmv is not followed, and the new name can hold code");
  expander.frame.output.push(UNKNOWN_STREAM);
  if (!isFollowed || options.has("n")) return undefined;
  const target = name.replace(/\$\{?(\d)(?::[lu])?\}?/g, (_, number: string) => groups[Number(number) - 1] ?? "");
  const command = [options.has("C") ? "cp" : "mv", options.has("f") ? "-f" : "-n", "--"].map(known);
  return runProgram(
    [...command, matches(pattern.replace(/[()]/g, "")), matches(target)],
    expander.state,
    expander.frame,
  );
};
