import type { Bash } from "../../parser/index.ts";
import {
  either,
  isNumeric,
  mergeOrigins,
  NUMBER,
  type Origin,
  sameValue,
  UNKNOWN,
  UNKNOWN_WORDS,
  type Value,
  withOrigin,
} from "../effects/index.ts";
import type { Environment } from "../paths/index.ts";
import type { Budget } from "./budget.ts";

export interface Variable {
  /** One for a scalar, any number for an array, none if it is unset. */
  readonly values: readonly Value[];
  /** `perhaps`: on only some of the ways here. */
  readonly exported?: boolean | "perhaps";
  /** `associative` and `sparse` arrays hold their values in no known order. */
  readonly array?: "indexed" | "sparse" | "associative";
  /** `converted`: an attribute changes what is assigned. */
  readonly attribute?: "readonly" | "integer" | "converted";
  /** The ways here gave it different attributes, so an assignment may be changed or refused. */
  readonly unsure?: boolean;
  /** It was assigned for one command. Once `declared` as well, it may outlast that. */
  readonly temporary?: "assigned" | "declared";
  readonly definition?: Bash.FunctionDefinition;
  /** What a local variable hides, and the depth of the call that declared it. */
  readonly hides?: { readonly variable: Variable | undefined; readonly depth: number };
}

export const UNSET: Variable = { values: [] };

const FROM_ENVIRONMENT: Origin = { environment: true };
const MAX_RECENT = 32;
const NONE: ReadonlyMap<string, Variable> = new Map();

interface Recent {
  readonly name: string;
  readonly variable: Variable | undefined;
  readonly earlier: Recent | undefined;
  readonly count: number;
}

const exportedAlike = (a: Variable, b: Variable): boolean => (a.exported ?? false) === (b.exported ?? false);
const hideAlike = ({ hides: a }: Variable, { hides: b }: Variable): boolean =>
  a === b || (a?.depth === b?.depth && sameVariable(a?.variable, b?.variable));

function sameVariable(a: Variable | undefined, b: Variable | undefined): boolean {
  if (a === b) return true;
  if (!a || !b || a.array !== b.array || !hideAlike(a, b)) return false;
  if (a.definition !== b.definition || a.attribute !== b.attribute || !exportedAlike(a, b)) return false;
  if (a.temporary !== b.temporary || !a.unsure !== !b.unsure) return false;
  return a.values.length === b.values.length && a.values.every((value, index) => sameValue(value, b.values[index]));
}

/** What comes back after the call. If the variable is local on one way only, the call may yet assign anything to it. */
function eitherHidden(a: Variable, b: Variable): Variable["hides"] {
  if (hideAlike(a, b)) return a.hides;
  const depth = Math.max(a.hides?.depth ?? 0, b.hides?.depth ?? 0);
  const outer = (one: Variable) => (one.hides?.depth === depth ? one.hides.variable : blurred(one));
  return { variable: eitherVariable(outer(a), outer(b)), depth };
}

/** The variable with nothing claimed about what it holds. */
export const blurred = (variable: Variable = UNSET): Variable => ({
  ...variable,
  values: [
    variable.values.reduce<Value>(
      (all, { origin }) => withOrigin(all, origin),
      variable.array ? UNKNOWN_WORDS : UNKNOWN,
    ),
  ],
  array: variable.array === "indexed" ? "sparse" : variable.array,
});

function eitherVariable(a: Variable = UNSET, b: Variable = UNSET): Variable {
  const values = [...a.values, ...b.values];
  const origin = values.reduce<Origin | undefined>((merged, value) => mergeOrigins(merged, value.origin), undefined);
  const [first, second] = values;
  const array = a.array ?? b.array;
  const alike = first && second && !array && !a.exported === !b.exported;
  // A counter that starts unset is still a number.
  const counts = first && !second && !array && isNumeric(first);
  return {
    values: [
      alike
        ? either(first, second)
        : withOrigin(counts ? { ...NUMBER, optional: true } : array ? UNKNOWN_WORDS : UNKNOWN, origin),
    ],
    exported: exportedAlike(a, b) ? a.exported : "perhaps",
    array: array === "indexed" ? "sparse" : array,
    attribute:
      a.attribute === b.attribute
        ? a.attribute
        : [a.attribute, b.attribute].includes("integer")
          ? "integer"
          : "converted",
    temporary: a.temporary === b.temporary ? a.temporary : "declared",
    unsure: a.unsure || b.unsure || a.attribute !== b.attribute,
    hides: eitherHidden(a, b),
  };
}

/** An immutable set of variables over the caller's environment. Changing one does not copy the rest. */
export class Variables {
  private constructor(
    private readonly environment: Environment,
    private readonly settled: ReadonlyMap<string, Variable | undefined>,
    private readonly recent: Recent | undefined,
    /** Set once code that was not read may have defined variables. */
    readonly hidden: Origin | undefined,
  ) {}

  static over(environment: Environment): Variables {
    return new Variables(environment, NONE, undefined, undefined);
  }

  /** As the command itself has set it. */
  own(name: string): Variable | undefined {
    for (let link = this.recent; link; link = link.earlier) if (link.name === name) return link.variable;
    return this.settled.size > 0 ? this.settled.get(name) : undefined;
  }

  get(name: string): Variable | undefined {
    const own = this.own(name);
    if (own) return own;
    const text = Object.hasOwn(this.environment, name) ? this.environment[name] : undefined;
    return text === undefined
      ? undefined
      : { values: [{ kind: "known", text, origin: FROM_ENVIRONMENT }], exported: true };
  }

  with(name: string, variable: Variable | undefined): Variables {
    const count = (this.recent?.count ?? 0) + 1;
    // Settling copies every variable, so it is done less often the more there are.
    if (count <= MAX_RECENT + Math.sqrt(this.settled.size) * 4) {
      return new Variables(
        this.environment,
        this.settled,
        { name, variable, earlier: this.recent, count },
        this.hidden,
      );
    }
    return new Variables(this.environment, this.entries().set(name, variable), undefined, this.hidden);
  }

  withHidden(origin: Origin): Variables {
    return new Variables(this.environment, this.settled, this.recent, mergeOrigins(this.hidden, origin));
  }

  entries(): Map<string, Variable | undefined> {
    const links: Recent[] = [];
    for (let link = this.recent; link; link = link.earlier) links.push(link);
    const entries = new Map(this.settled);
    for (const { name, variable } of links.reverse()) entries.set(name, variable);
    return entries;
  }

  get size(): number {
    return this.settled.size + (this.recent?.count ?? 0);
  }

  /** What a child process gets. */
  exported(): Variables {
    const inherited = new Map<string, Variable>();
    for (const [name, variable] of this.entries()) {
      if (variable?.exported && !variable.array) {
        const { values, exported, definition } = variable;
        const sent = exported === true ? values : values.map(({ origin }) => withOrigin(UNKNOWN, origin));
        inherited.set(name, { values: sent, exported: true, definition });
      } else if (variable && Object.hasOwn(this.environment, name)) inherited.set(name, UNSET);
    }
    return new Variables(this.environment, inherited, undefined, this.hidden);
  }

  /** What the command itself has changed in a child's environment. Undefined for a variable that it has removed. */
  passedOn(): Map<string, Value | undefined> {
    return new Map([...this.exported().settled].map(([name, variable]) => [name, variable?.values[0]]));
  }

  /** The names that may differ, latest first. What the two have in common since they parted is left out. */
  private *changedNames(other: Variables): Generator<string> {
    let [a, b] = [this.recent, other.recent];
    while (a !== b) {
      if (a && a.count >= (b?.count ?? 0)) {
        yield a.name;
        a = a.earlier;
      } else if (b) {
        yield b.name;
        b = b.earlier;
      }
    }
    if (this.settled === other.settled) return;
    for (const [name, variable] of this.settled) if (other.settled.get(name) !== variable) yield name;
    for (const name of other.settled.keys()) if (!this.settled.has(name)) yield name;
  }

  /** Whether the name has another value in `other`. */
  private differs(name: string, other: Variables, budget: Pick<Budget, "spend">): boolean {
    const [mine, theirs] = [this.get(name), other.get(name)];
    budget.spend(0.3 + (mine === theirs ? 0 : (mine?.values.length ?? 0) / 50));
    return !sameVariable(mine, theirs);
  }

  equals(other: Variables, budget: Pick<Budget, "spend">): boolean {
    if (this === other) return true;
    if (!this.hidden !== !other.hidden) return false;
    for (const name of this.changedNames(other)) if (this.differs(name, other, budget)) return false;
    if (this.settled !== other.settled) budget.spend(this.size / 100);
    return true;
  }

  /** Variables that stand for either set: what differs is no longer known. */
  merge(other: Variables, budget: Pick<Budget, "spend">): Variables {
    let merged: Variables = other.hidden ? this.withHidden(other.hidden) : this;
    if (this.settled !== other.settled) budget.spend(this.size / 100);
    for (const name of new Set(this.changedNames(other))) {
      if (this.differs(name, other, budget))
        merged = merged.with(name, eitherVariable(this.get(name), other.get(name)));
    }
    return merged;
  }
}
