import type { Bash, ZshSyntax } from "../../../parser/index.ts";
import type { Value } from "../../effects/index.ts";
import type { Variable, Variables } from "../../evaluate/index.ts";
import type { Stored } from "./assign.ts";
import type { Expander, Tildes } from "./expand.ts";
import type { Expansion } from "./parameters.ts";
import type { Flow, Frame, State } from "./state.ts";

/** The larger differences of zsh, which load only for its commands. Those of a line or two stand where they apply. */
export interface Zsh {
  readonly syntax: ZshSyntax;
  readonly findBuiltin: Frame["findBuiltin"];

  fields(parts: readonly Bash.Part[], inArray: boolean, expander: Expander): Value[];
  value(parts: readonly Bash.Part[], tildes: Tildes, expander: Expander): Value;
  expansionOf(part: Bash.ParameterPart, expander: Expander): Expansion;
  /** Whether the words so far are precommand modifiers, with `noglob` among them. */
  keepsWildcards(argv: readonly Value[]): boolean;

  /** A variable that the shell keeps itself. */
  keptVariable(name: string, state: State): Variable | undefined;
  /** `PATH` for `path`. */
  storedName(name: string): string;
  stored(given: Stored, expander: Expander): Stored;
  /** What a variable holds that is declared with these options and no value. */
  emptyValues(options: ReadonlyMap<string, unknown>): readonly Value[];
  /** Gives the caller back its `$0`, and its options if the function has made them local. */
  afterCall(variables: Variables, before: Variables): Variables;
  /** Follows what one operator of `[[ … ]]` evaluates or sets. */
  afterTest(operator: string, left: Value | undefined, right: Value | undefined, expander: Expander): void;

  /** The node with what zsh implies written out. */
  spelledOut(node: Bash.Node): Bash.Node;
  runWithoutCommand(state: State, frame: Frame): Flow;
  /** Reports a function that does not simply run where it is called. */
  inspectFunction(definition: Bash.FunctionDefinition, frame: Frame): void;
}
