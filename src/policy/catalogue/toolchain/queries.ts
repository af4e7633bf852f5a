import {
  type Arguments,
  type Call,
  display,
  lineStream,
  loose,
  ParsedArguments,
  type Program,
  TOOLCHAIN_PATH,
  wordsOf,
} from "../core/index.ts";

/** Whether the command itself, and not the user's environment, has set one of these variables. */
export const setsAnyOf = (variables: string, call: Call): boolean =>
  wordsOf(variables).some((name) => {
    const value = call.variable(name);
    return value !== undefined && !value.origin?.environment;
  });

/** Says that the program prints a path of its toolchain, unless the command has chosen it through one of `variables`. */
export function printsToolchainPath(call: Call, variables = ""): void {
  if (!setsAnyOf(variables, call)) call.print(lineStream(TOOLCHAIN_PATH));
}

/** Whether the arguments, joined by spaces, match. */
export const isQuery = (args: Arguments, query: RegExp): boolean =>
  args instanceof ParsedArguments && query.test(args.argv.map(display).join(" "));

/** A command that only looks, and prints a path of its toolchain if its arguments match `query`. */
export const pathQuery = (query: RegExp, variables?: string): Program =>
  loose({
    refine(args: Arguments, call) {
      if (isQuery(args, query) && !args.has("--prefix")) printsToolchainPath(call, variables);
    },
  });
