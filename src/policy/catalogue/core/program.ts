import type { Action, Value } from "../../effects/index.ts";
import type { Call } from "./call.ts";

/** What an operand or an option's value is. */
export type Role = (value: Value, call: Call) => void;

export type Behaviour = (call: Call) => void;

/** Something that a program does, and that depends on no value. */
export type Outcome = Action | Behaviour;

type Letters<Text> = Text extends `${infer First}${infer Rest}` ? First | Letters<Rest> : never;
type NameEnd = Letters<"abcdefghijklmnopqrstuvwxyz0123456789"> | Letters<"ABCDEFGHIJKLMNOPQRSTUVWXYZ">;

/**
 * Only a key that ends in a mark can have a role. Without one, the role would never see the value, and `-o /etc/x`
 * would pass as a switch and an operand. A computed key may be either kind, so its role goes through `withValue`.
 */
export type OptionRoles = { readonly [Key in `${string}${"=" | "=?" | "*" | "-#"}`]: Role | Action } & {
  readonly [Key in `${string}${NameEnd | "-?" | `${NameEnd} ${string}${"*" | "-#"}`}`]: Outcome;
};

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
  /** Whether any of them was given and is certainly not turned off, as by `--dry-run=false` or `--dry-run=none`. */
  isOn(...names: readonly Name[]): boolean;
  /** The value of its last use. */
  value(name: Name): Value | undefined;
  values(...names: readonly Name[]): readonly Value[];
}

/** Gets the arguments as they stand. `usual` reads words by the rest of the spec. */
export type Parser = (argv: readonly Value[], call: Call, usual: (argv: readonly Value[], call: Call) => void) => void;

export type Subcommands = Readonly<Record<string, Program | Action>>;

/**
 * Facts about a program or subcommand, as `docs/catalogue-entries.md` explains them. In option names, `=` marks a value,
 * `=?` an optional attached one, `==` two values, a final `*` any name with that start (`-W*`), and `-#` a number.
 */
export interface ProgramSpec<Key extends string = string> {
  /** Options without effects, separated by white space, each with its own mark. */
  readonly inert?: string;
  /** Options that matter. The spellings in one key share the mark at its end: `"-o --output="`. */
  readonly options?: OptionRoles & { readonly [K in Key]: Action | object };
  /**
   * What an unlisted option, or a run-time word that could be one, does. By default it is unknown.
   * `inert` declares that no unlisted option has effects or takes a path.
   */
  readonly unlisted?: "inert" | Outcome;
  /** Besides `--help` and `--version`, words that only print something when they are the sole argument. */
  readonly help?: string;
  /** `-name` and `--name` are the same option, and letters do not cluster. */
  readonly singleDash?: boolean;
  /** Options end after this many operands: 1 for a wrapper or an interpreter. */
  readonly stopAfter?: number;
  /** Windows switches in lower case, in place of options. `/x=` takes the next word, `/x=+` all up to the next switch. */
  readonly switches?: string;
  /** `-x` is the switch `/x` too. */
  readonly dashes?: boolean;

  /** A role for each operand; the last one repeats. Without roles, operands are plain text. */
  readonly operands?: readonly (Role | Action)[];
  /** Skipped, as `operands` and `refine` are, when a subcommand is given. */
  readonly always?: Outcome;
  /** What it does in place of `always` when one of these options is on: `{ "-n --dry-run": "fetch" }`. */
  readonly unless?: Readonly<Record<string, Outcome>>;
  refine?(args: Arguments<Aliases<NoInfer<Key>> | `/${string}`>, call: Call): void;

  /** Keys list a subcommand's names: `"install i add"`. */
  readonly subcommands?: Subcommands;
  /** These options may also follow a subcommand, whose `args` see them wherever they stand. */
  readonly sharesOptions?: boolean;
  /**
   * In place of `subcommands`, for commands of several words with options anywhere among them. Keys are patterns
   * separated by commas, and the first match wins. In a pattern, `a|b` is either word, `*` is any word, `a*` any that
   * starts so, and a final `$` means that no operand follows. A final `--help` cancels a command that is just an action.
   */
  readonly commands?: Subcommands;
  /** The words of `commands` are joined by colons: `config:set`. */
  readonly colons?: boolean;
  /** Gets an unlisted subcommand or command as its first argument. By default that is unknown. */
  readonly otherSubcommand?: Program | Action;

  /** For arguments that follow no option convention, such as those of `find` and `dd`. */
  readonly parse?: Parser;
  /** The specs that `parse` or `refine` hands arguments to, by the pattern that leads there. Only tests read this. */
  readonly handsTo?: () => Subcommands;
}

export type Program = ProgramSpec;

/** Keys list a program's names. An entry is built on first lookup, so that importing does no work. */
export type Family = Readonly<Record<string, () => Program>>;
