import {
  type Arguments,
  applyProgram,
  type Call,
  chdir,
  concat,
  environmentListing,
  type Family,
  flag,
  holdsSecretFile,
  isDash,
  known,
  type Program,
  program,
  splitAt,
  text,
  textOf,
  textStream,
  UNKNOWN,
  type Value,
  variableFor,
} from "../core/index.ts";

/** The `NAME=value` words before a command, and that command. */
export function splitAssignments(words: readonly Value[]): { env: Record<string, Value | undefined>; argv: Value[] } {
  const env: Record<string, Value | undefined> = Object.create(null);
  let next = 0;
  for (const word of words) {
    const assignment = splitAt(word, "=");
    // `env $(cat .env) command` loads a secret file just as `source` does.
    if (assignment && !(word.kind === "unknown" && word.splits)) env[assignment[0]] = assignment[1];
    else if (!holdsSecretFile(word.origin)) break;
    next++;
  }
  return { env, argv: words.slice(next) };
}

/** `-S` has quotes, escapes and variables of its own; only plain words are followed. */
function splitString(line: Value): Value[] {
  const written = textOf(line);
  return written === undefined || /["'\\$#]/.test(written)
    ? [UNKNOWN]
    : written.split(/\s+/).filter(Boolean).map(known);
}

function env(): Program {
  const self: Program = program({
    inert: `-v --debug -P= -a= --argv0= --block-signal=? --default-signal=? --ignore-signal=?
      --list-signal-handling`,
    options: {
      "-0 --null": flag,
      "-i --ignore-environment": flag,
      "-u --unset=": text,
      "-C --chdir=": chdir,
      "-S --split-string=": text,
    },
    stopAfter: 1,
    refine(args, call) {
      if (args.has("-S")) {
        applyProgram(self, [...args.values("-S").flatMap(splitString), ...args.operands], call);
        return;
      }
      const clearEnv = args.has("-i") || isDash(args.operands[0]);
      const { env, argv } = splitAssignments(args.operands.slice(isDash(args.operands[0]) ? 1 : 0));
      for (const name of args.values("-u")) env[textOf(name) ?? ""] ??= undefined;
      if (argv.length > 0) call.run(argv, { env, clearEnv });
      else if (!clearEnv) {
        call.act("show-secrets");
        if (args.operands.length === 0 && !args.has("-0")) call.print(environmentListing());
      }
    },
  });
  return {
    ...self,
    parse: (argv, call, usual) =>
      usual(
        argv.filter((word, index) => index > 0 || index === argv.length - 1 || !holdsSecretFile(word.origin)),
        call,
      ),
  };
}

/** The command has not set it itself. */
function printenv(args: Arguments<"-0">, call: Call): void {
  const names = args.operands.map(textOf);
  if (names.length === 0 || names.includes(undefined)) {
    call.act("show-secrets");
    if (names.length === 0 && !args.has("-0")) call.print(environmentListing());
    return;
  }
  const lines = names.map((name = "") => concat(variableFor(call, name), "\n"));
  call.print(textStream(...lines));
}

export const environment: Family = {
  "env genv": env,
  printenv: () => program({ options: { "-0 --null": flag }, refine: printenv }),
};
