import type { Value } from "../../effects/index.ts";
import type { Call } from "./call.ts";

/** What an operand or an option's value is. An option without a value gets an empty one. */
export type Role = (value: Value, call: Call) => void;

export type Behaviour = (call: Call) => void;

type Bare<Name extends string> = Name extends `${infer Stem}=${string}` ? Stem : Name;
type Aliases<Key extends string> = Key extends `${infer First} ${infer Rest}` ? Bare<First> | Aliases<Rest> : Bare<Key>;

export interface GivenOption {
  /** Every spelling of the option. */
  readonly names: readonly string[];
  readonly value: Value;
  /** The second value of an option marked `==`. */
  readonly second?: Value;
  /** How many operands came before it. */
  readonly position: number;
}

export interface Arguments<Name extends string = string> {
  readonly operands: readonly Value[];
  /** How many operands came before `--`, if that was given. */
  readonly beforeDashes: number | undefined;
  /** The options declared in `options`, in order. */
  readonly given: readonly GivenOption[];
  /** Whether any of these options was given, in any spelling. */
  has(...names: readonly Name[]): boolean;
  /** The value of its last use. */
  value(name: Name): Value | undefined;
  values(name: Name): readonly Value[];
}

/**
 * Facts about a program or subcommand. In option names, `=` marks a value, `=?` an optional attached
 * one, `==` two values, a final `*` any name with that start (`-W*`), and `-#` a number (`head -5`).
 */
export interface ProgramSpec<Key extends string = string> {
  /** Options without effects, separated by white space, each with its own mark. */
  readonly inert?: string;
  /** Options that matter. The spellings in one key share a mark: `"-o --output="`. */
  readonly options?: { readonly [K in Key]: Role };
  /**
   * What an unlisted option, or a run-time word that could be one, does. By default it is unknown.
   * `inert` declares that no unlisted option has effects or takes a path.
   */
  readonly unlisted?: "inert" | Behaviour;
  /** Besides `--help` and `--version`, words that only print something when they are the sole argument. */
  readonly help?: string;
  /** `-name` and `--name` are the same option, and letters do not cluster. */
  readonly singleDash?: boolean;
  /** Options end after this many operands: 1 for a wrapper or an interpreter. */
  readonly stopAfter?: number;
  /** A role for each operand; the last one repeats. Without roles, operands are plain text. */
  readonly operands?: readonly Role[];
  /** Skipped, as `operands` and `refine` are, when a subcommand is given. */
  readonly always?: Behaviour;
  refine?(args: Arguments<Aliases<NoInfer<Key>>>, call: Call): void;
  /** Keys list a subcommand's names: `"install i add"`. */
  readonly subcommands?: Readonly<Record<string, Program>>;
  /** Gets an unlisted subcommand as its first argument. By default that is unknown. */
  readonly otherSubcommand?: Program;
  /** These options may also follow a subcommand, whose `args` see them wherever they stand. */
  readonly sharesOptions?: boolean;
}

/** A program whose arguments follow no option convention, such as `find` or `dd`. */
export type CustomProgram = (argv: readonly Value[], call: Call) => void;

export type Program = ProgramSpec | CustomProgram;

/** Keys list a program's names. An entry is built on first lookup, so that importing does no work. */
export type Family = Readonly<Record<string, () => Program>>;

/** Lets `args.has` accept only the options that the entry declares. */
export function program<Key extends string = never>(spec: ProgramSpec<Key>): Program {
  return spec as ProgramSpec;
}
