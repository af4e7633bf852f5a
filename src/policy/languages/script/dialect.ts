import type { Script } from "../../../parser/index.ts";
import { byName, wordsOf } from "../../catalogue/core/index.ts";
import type { Datum } from "./datum.ts";
import type { Findings } from "./findings.ts";
import type { Site } from "./site.ts";

/** Reports what a call does and gives its result, which by default is unknown data made from the arguments. */
// biome-ignore lint/suspicious/noConfusingVoidType: most handlers only report
export type Handler = (site: Site) => Datum | void;

/** Keys list names, separated by white space. */
export type Handlers = Readonly<Record<string, Handler>>;

/** What is known about a language and its libraries. Anything that is not listed leaves the code unproven. */
export interface Dialect {
  readonly label: string;
  parse(source: string): Script.Node;
  /** Assignments reach no further than their function, and members differ from items. */
  readonly isPython: boolean;
  /** What importing gives. It reports a module that is not known to be harmless. */
  load(module: string, findings: Findings): Datum;
  /** The one name of a library member that has several. */
  canonical(name: string): string;
  /** Library members that only compute, and constants. */
  isPure(name: string): boolean;
  /** Modules and other holders of members, which are harmless to name. */
  readonly namespaces: ReadonlySet<string>;
  readonly values: Readonly<Record<string, (findings: Findings) => Datum>>;
  /** Functions that only compute or print, and whose results are followed. */
  readonly computations: Handlers;
  readonly functions: Handlers;
  /** Methods of data, by their name alone. */
  readonly methods: Handlers;
  readonly pureMethods: ReadonlySet<string>;
  /** Members that lead from data to something powerful. */
  readonly unsafeMember: RegExp;
  /** Built-in names that would still be powerful wherever an assignment to them has not run. */
  readonly reserved: RegExp;
  /** Patterns for the words that can lead to harm, besides the names in `functions` and the client libraries. */
  readonly hints: string;
  /** Looks for recognisable harm in a call that is not known. */
  readonly guess: Handler;
}

export const handlerFor = (dialect: Dialect, name: string): Handler | undefined =>
  byName(dialect.functions, name) ?? byName(dialect.computations, name);

/** Dotted names, from lists of members under lists of their holders. The holder `.` is the global scope. */
export function qualified(members: Readonly<Record<string, string>>): Set<string> {
  return new Set(
    Object.entries(members).flatMap(([holders, names]) =>
      wordsOf(holders).flatMap((holder) => wordsOf(names).map((name) => (holder === "." ? name : `${holder}.${name}`))),
    ),
  );
}

/** The handlers, as members of each of `holders`. */
export function within(holders: string, handlers: Handlers): Handlers {
  return Object.fromEntries(
    Object.entries(handlers).map(([names, handler]) => [[...qualified({ [holders]: names })].join(" "), handler]),
  );
}
