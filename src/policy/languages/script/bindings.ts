import type { Script } from "../../../parser/index.ts";
import { byName } from "../../catalogue/core/index.ts";
import { ABSENT, argumentList, isArguments } from "./conditions.ts";
import {
  anyOf,
  type Closure,
  DATA,
  type Datum,
  derived,
  isExactList,
  isPowerful,
  isSame,
  itemsOf,
  listOf,
  NOTHING,
  plain,
  someOf,
} from "./datum.ts";
import { type Dialect, handlerFor } from "./dialect.ts";
import type { Findings } from "./findings.ts";
import type { Members } from "./members.ts";
import type { Branches, Scope } from "./scope.ts";
import type { Arguments } from "./site.ts";

const MAX_WILDCARD_IMPORTS = 16;

/** Gives names their values. */
export class Bindings {
  private readonly wildcardModules = new Set<string>();

  constructor(
    private readonly dialect: Dialect,
    private readonly findings: Findings,
    private readonly members: Members,
    private readonly branches: Branches,
    private readonly evaluate: (node: Script.Node) => Datum,
  ) {}

  lookUp(name: string, scope: Scope): Datum {
    const variable = scope.find(name);
    if (variable) return variable.value;
    for (const module of this.wildcardModules) {
      const dotted = this.dialect.canonical(`${module}.${name}`);
      if (byName(this.dialect.functions, dotted)) return this.members.resolve(dotted);
    }
    return this.members.resolve(name);
  }

  importEverything(module: string): void {
    this.findings.unproven();
    if (this.wildcardModules.size < MAX_WILDCARD_IMPORTS) this.wildcardModules.add(module);
  }

  share(names: readonly string[], scope: Scope): void {
    for (const name of names) {
      const variable = scope.parent?.find(name) ?? { value: NOTHING };
      if (!scope.root.variables.has(name)) scope.root.variables.set(name, variable);
      scope.variables.set(name, variable);
    }
  }

  /** `isTurn`: the target of a loop, whose values are all followed. */
  bind(target: Script.Node, value: Datum, scope: Scope, reach: Script.Reach, isTurn = false): void {
    const bindPart = (part: Script.Node, datum: Datum) => this.bind(part, datum, scope, reach, isTurn);
    if (target.kind === "name") this.bindName(target.name, value, scope, reach, isTurn);
    else if (target.kind === "list") this.bindItems(target.items, value, bindPart);
    else if (target.kind === "spread") bindPart(target.value, value);
    else if (target.kind === "assign") bindPart(target.target, anyOf([value, this.evaluate(target.value)]));
    else if (target.kind === "record") {
      for (const { key, value: part } of target.entries) {
        const item = key ? this.members.index(value, this.evaluate(key), key.kind === "text") : undefined;
        bindPart(part, item ?? derived(this.findings.release(value)));
      }
    } else if (target.kind === "member" || target.kind === "index") {
      const key = target.kind === "member" ? plain(target.name) : this.evaluate(target.key);
      this.members.store(this.evaluate(target.object), key, value, this.branches.isCertain);
    } else {
      this.evaluate(target);
      this.findings.unproven();
    }
  }

  private bindItems(targets: readonly Script.Node[], value: Datum, bind: (target: Script.Node, value: Datum) => void) {
    const items = itemsOf(value);
    const rest = targets.at(-1);
    if (isArguments(value) && rest?.kind === "spread") {
      this.bindItems(targets.slice(0, -1), value, bind);
      bind(rest, argumentList(items.slice(targets.length - 1)));
      return;
    }
    const isAligned = isExactList(value) && !targets.some(({ kind }) => kind === "spread");
    const any = isAligned ? DATA : anyOf(items);
    for (const [index, target] of targets.entries()) {
      bind(
        target,
        isAligned
          ? (items[index] ?? (isArguments(value) ? ABSENT : NOTHING))
          : target.kind === "spread"
            ? someOf(...items)
            : any,
      );
    }
  }

  private bindName(name: string, value: Datum, scope: Scope, reach: Script.Reach, isTurn: boolean): void {
    const { findings } = this;
    const home = scope.homeOf(name, reach);
    if (reach !== "block" && this.hidesBuiltIn(name, value)) findings.unproven();
    const variable = home.variables.get(name);
    // A Python assignment that looks local may change the outer variable, as `:=` in a comprehension does.
    const old = variable ?? (this.dialect.isPython && !isTurn ? home.find(name) : undefined);
    if (old && !isSame(old.value, value)) {
      findings.mutates ||= !isTurn;
      // An earlier use, in a loop or a function, may meet the new value.
      if (!isTurn || variable?.value.kind === "library") findings.release(value);
      if (!isTurn && value.kind === "closure") findings.trustsValues = true;
    }
    if (variable) this.branches.set(variable, value);
    else home.variables.set(name, { value });
  }

  /** A use of the name may then be taken for the built-in when it is the value, or the other way round. */
  private hidesBuiltIn(name: string, value: Datum): boolean {
    const { dialect } = this;
    if (value.kind === "library" && value.name === name) return false;
    if (dialect.reserved.test(name)) return true;
    return isPowerful(value) && (dialect.isPure(name) || handlerFor(dialect, name) !== undefined);
  }

  bindParameters({ node, self }: Closure, given: Arguments, scope: Scope): void {
    const { isPython } = this.dialect;
    if (self && !isPython) scope.variables.set("this", { value: self });
    const args = self && isPython ? [self, ...given.args] : given.args;
    const extra = given.uncertain ? derived(...args, ...(given.keywords?.values() ?? [])) : undefined;
    let isPastRest = false;
    for (const [index, parameter] of node.parameters.entries()) {
      const target = parameter.kind === "assign" ? parameter.target : parameter;
      const named = target.kind === "name" ? given.keywords?.get(target.name) : undefined;
      const fallback = parameter.kind === "assign" ? this.evaluate(parameter.value) : undefined;
      const passed = named ?? (isPastRest ? undefined : args[index]);
      const rest = () => (isPastRest || given.keywords || extra ? (extra ?? DATA) : listOf(args.slice(index)));
      const value = target.kind === "spread" ? rest() : (passed ?? fallback ?? DATA);
      isPastRest ||= target.kind === "spread";
      this.bind(target, extra ? anyOf([value, extra]) : value, scope, "block", true);
    }
  }
}
