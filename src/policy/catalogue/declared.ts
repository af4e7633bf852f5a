import {
  chdir,
  codeFile,
  edit,
  helper,
  load,
  type OptionRoles,
  type Program,
  program,
  type Role,
  read,
  readTree,
  remove,
  removeTree,
  runOperands,
  send,
  shellLine,
  text,
  url,
  withValue,
  wordsOf,
  write,
  writeTree,
} from "./core/index.ts";

export const DECLARED_ROLES = [
  "text",
  "read",
  "read-tree",
  "load",
  "send",
  "write",
  "write-tree",
  "edit",
  "delete",
  "delete-tree",
  "chdir",
  "url",
  "shell",
  "program",
  "script",
] as const;

export const DECLARED_ACTIONS = [
  "inspect",
  "fetch",
  "verify",
  "run",
  "install",
  "run-package",
  "change-remote",
  "change-machine",
  "show-secrets",
  "show-credential",
] as const;

type RoleName = (typeof DECLARED_ROLES)[number];
type ActionName = (typeof DECLARED_ACTIONS)[number];

/** A catalogue entry as a user's config writes it. */
export interface DeclaredProgram {
  /** What it does whatever its arguments. */
  readonly does?: ActionName;
  /** Options without effects, separated by blanks. A final `=` marks one that takes a value. */
  readonly inert?: string;
  /** The role of an option's value, or what the option makes the program do. Keys list spellings: `"-o --output="`. */
  readonly options?: Readonly<Record<string, RoleName | ActionName>>;
  /** No unlisted option has effects or takes a path. */
  readonly unlisted?: "inert";
  /** A role for each operand; the last one repeats. */
  readonly operands?: readonly RoleName[];
  /** Its operands are a command that it runs. */
  readonly wrapper?: boolean;
  readonly subcommands?: Readonly<Record<string, DeclaredProgram>>;
}

const ROLES: Readonly<Record<RoleName, Role>> = {
  text,
  read,
  "read-tree": readTree,
  load,
  send: (value, call) => {
    send(value, call);
    call.act("change-remote");
  },
  write,
  "write-tree": writeTree,
  edit,
  delete: remove,
  "delete-tree": removeTree,
  chdir,
  url,
  shell: shellLine,
  program: helper,
  script: codeFile,
};

const isRole = (name: string): name is RoleName => name in ROLES;

/** An option whose value has a role takes one, whether its key says so with `=`, with `=FILE` or not at all. */
const optionOf = ([key, name]: [string, RoleName | ActionName]): OptionRoles =>
  isRole(name) ? withValue(key.replace(/=[^\s=?]\S*/g, "="), ROLES[name]) : { [key]: name };

function mapValues<From, To>(record: Readonly<Record<string, From>>, map: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value)]));
}

function entryOf({
  does: action,
  inert,
  options = {},
  unlisted,
  operands,
  wrapper,
  subcommands,
}: DeclaredProgram): Program {
  return program({
    inert,
    unlisted,
    options: Object.assign({}, ...Object.entries(options).map(optionOf)),
    operands: operands?.map((name) => ROLES[name]),
    always: action,
    subcommands: subcommands && mapValues(subcommands, entryOf),
    sharesOptions: true,
    ...(wrapper && { stopAfter: 1, refine: runOperands }),
  });
}

export function declarePrograms(programs: Readonly<Record<string, DeclaredProgram>>): Map<string, Program> {
  const entries = Object.entries(mapValues(programs, entryOf));
  return new Map(entries.flatMap(([names, entry]) => wordsOf(names).map((name) => [name, entry] as const)));
}
