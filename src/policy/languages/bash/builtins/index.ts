import { prefixOf, type Value } from "../../../effects/index.ts";
import { type Builtin, dispatch } from "../simple-command.ts";
import { fails, succeeds } from "../state.ts";
import {
  alias,
  command,
  evalBuiltin,
  exec,
  exit,
  harmlessWithout,
  leaveLoop,
  returnBuiltin,
  source,
  trap,
} from "./control.ts";
import { declaration, letBuiltin, set, shift, shopt, unset } from "./declarations.ts";
import { cd, dirs, popd, pushd } from "./directories.ts";
import { getopts, mapfile, printfToVariable, read, test, wait } from "./input.ts";

let builtins: ReadonlyMap<string, Builtin> | undefined;

const succeed: Builtin = (_args, { state }) => succeeds(state);

const table = (): Record<string, Builtin> => ({
  ":": succeed,
  true: succeed,
  false: (_args, { state }) => fails(state),
  ".": source,
  source,
  "[": test,
  test,
  alias,
  break: leaveLoop("breaks"),
  builtin: (args, { state, frame }) => dispatch(args, state, frame, { skipFunctions: true }),
  cd,
  command,
  compgen: harmlessWithout("CFW"),
  complete: harmlessWithout("CFW"),
  continue: leaveLoop("continues"),
  declare: declaration("declare"),
  dirs,
  enable: harmlessWithout("fnd"),
  eval: evalBuiltin,
  exec,
  exit,
  export: declaration("export", "x"),
  getopts,
  hash: harmlessWithout("p"),
  let: letBuiltin,
  local: declaration("local"),
  mapfile,
  popd,
  pushd,
  read,
  readarray: mapfile,
  readonly: declaration("readonly", "r"),
  return: returnBuiltin,
  set,
  shift,
  shopt,
  trap,
  typeset: declaration("typeset"),
  unset,
  wait,
});

/** The builtins that change the shell or its flow. Those that only print are in the catalogue. */
export function findBuiltin(name: string, args: readonly Value[]): Builtin | undefined {
  if (name === "printf") return args[0] && prefixOf(args[0]).startsWith("-v") ? printfToVariable : undefined;
  builtins ??= new Map(Object.entries(table()));
  return builtins.get(name);
}
