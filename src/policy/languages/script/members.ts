import { byName, isNumeric, showing, textOf, type Value, variableFor } from "../../catalogue/core/index.ts";
import { ABSENT, argumentList, countOf, isArguments } from "./conditions.ts";
import {
  anyOf,
  contentsOf,
  DATA,
  type Datum,
  derived,
  itemsOf,
  type Library,
  type List,
  library,
  literalOf,
  MAX_ITEMS,
  mapOptions,
  mergeTaints,
  optionsOf,
  PURE,
  plain,
  type Single,
  SOME_NUMBER,
  SUSPECT,
  type Table,
  taintOf,
  valuesOf,
} from "./datum.ts";
import type { Dialect } from "./dialect.ts";
import type { Findings } from "./findings.ts";
import { pathProperty } from "./paths.ts";
import { isClient } from "./requests.ts";

const MAX_NAME = 200;

/** Reads and writes the members and items of values. */
export class Members {
  private readonly values = new Map<string, Datum>();

  constructor(
    private readonly dialect: Dialect,
    private readonly findings: Findings,
  ) {}

  /** What a dotted name stands for. */
  resolve(dotted: string, self?: Datum): Datum {
    const { dialect } = this;
    const name = dialect.canonical(dotted);
    const value = this.values.get(name) ?? byName(dialect.values, name)?.(this.findings);
    if (value) {
      this.values.set(name, value);
      return value;
    }
    if (byName(dialect.computations, name)) return { ...library(name, self), harmless: true };
    if (byName(dialect.functions, name) || dialect.namespaces.has(name)) return library(name, self);
    if (dialect.isPure(name)) return PURE;
    this.findings.unproven();
    return library(name, self);
  }

  member(object: Datum, name: string): Datum {
    return mapOptions(object, (option) => {
      if (option.kind === "library") return this.libraryMember(option, name);
      const own = ownMember(option, name);
      if (own) return own;
      if (this.dialect.unsafeMember.test(name)) this.findings.unproven();
      if (option.kind === "table" && option.hasMembers) return this.entry(option, name);
      if (name === "length") return isArguments(option) ? countOf(option) : SOME_NUMBER;
      const property = option.kind === "plain" && this.dialect.isPython ? pathProperty(option, name) : undefined;
      const data = derived(option);
      return property ?? (this.dialect.pureMethods.has(name) && !data.suspect ? { ...data, pure: true } : data);
    });
  }

  private libraryMember(holder: Library, name: string): Datum {
    const dotted = `${holder.name}.${name}`;
    // Such as `str.lower`.
    const isUnboundMethod = holder.harmless && this.dialect.isPython && this.dialect.pureMethods.has(name);
    return isUnboundMethod ? PURE : this.resolve(dotted.slice(0, MAX_NAME), holder.self);
  }

  index(object: Datum, key: Datum, isLiteral = false): Datum {
    return mapOptions(object, (option) => anyOf(valuesOf(key).map((value) => this.item(option, value, isLiteral))));
  }

  private item(object: Single, key: Value, isLiteral: boolean): Datum {
    const name = textOf(key);
    if (isArguments(object) && name?.endsWith(":")) return argumentList(object.items.slice(Number.parseInt(name, 10)));
    if (isArguments(object) && /^\d+$/.test(name ?? "")) return object.items[Number(name)] ?? ABSENT;
    if (isNumeric(key) && object.kind === "list") return itemAt(object, name);
    if (object.kind === "table" && name !== undefined && (this.dialect.isPython || isNumeric(key))) {
      return this.entry(object, name);
    }
    // A client's parts go by either spelling, as in `repo.remotes["origin"]` and `mongo["shop"]`.
    if (
      object.kind === "library" &&
      object.name.includes("()") &&
      this.dialect.isPython &&
      /^[a-z]\w*$/i.test(name ?? "")
    )
      return this.member(object, name ?? "");
    if (this.dialect.isPython || isNumeric(key)) return anyItem(object);
    // In JavaScript a computed key can name `constructor`, and so reach `Function`.
    if (name === undefined) return anyOf([anyItem(object), SUSPECT]);
    if (!isLiteral) this.findings.trustsValues = true;
    return this.member(object, name);
  }

  private entry(table: Table, key: string): Datum {
    const stored = table.entries.get(key);
    if (stored) return stored;
    if (!table.taint?.environment) return derived(table);
    const value = variableFor(this.findings.call, key);
    const action = showing(value);
    return action
      ? { ...plain(value, { credentials: value.origin?.credentials }), secret: { name: key, action } }
      : plain(value);
  }

  store(object: Datum, key: Datum, value: Datum, isCertain: boolean): void {
    const { findings } = this;
    const name = literalOf(key);
    findings.mutates = true;
    findings.release(value);
    if (name !== undefined && this.dialect.unsafeMember.test(name)) findings.unproven();
    for (const option of optionsOf(object)) {
      if (option.kind === "library") this.storeInLibrary(option, name, value);
      else if (option.kind === "list") addItems(option, [value], false);
      else if (option.kind === "table") this.storeInTable(option, name, value, isCertain && option === object);
      else if (option.kind === "plain" && (option.suspect || option.pure)) findings.unproven();
    }
    if (taintOf([value])?.environment) findings.unproven();
  }

  private storeInLibrary(holder: Library, name: string | undefined, value: Datum): void {
    if (isClient(holder.name)) this.findings.giveTo(holder.self ?? DATA, [value]);
    if (holder.name !== "process" || name !== "exitCode") this.findings.unproven();
  }

  private storeInTable(table: Table, name: string | undefined, value: Datum, isCertain: boolean): void {
    // A changed variable can change what a later command runs.
    if (table.taint?.environment) this.findings.unproven();
    table.taint = mergeTaints(table.taint, taintOf([value]));
    if (name === undefined || table.entries.size >= MAX_ITEMS) table.exact = false;
    else table.entries.set(name, isCertain ? value : anyOf([table.entries.get(name) ?? value, value]));
  }
}

/** A member that the code itself defined. */
export function ownMember(object: Single, name: string): Datum | undefined {
  return object.kind === "table" && object.hasMembers ? object.entries.get(name) : undefined;
}

function itemAt(list: List, position: string | undefined): Datum {
  return (list.exact && position !== undefined && list.items.at(Number(position))) || anyItem(list);
}

function anyItem(object: Single): Datum {
  const items = object.kind === "table" ? contentsOf(object) : itemsOf(object);
  return items.length > 0 ? anyOf(items) : DATA;
}

/** `inOrder`: they certainly go, once, at the end. */
export function addItems(list: List, items: readonly Datum[], inOrder: boolean): void {
  list.taint = mergeTaints(list.taint, taintOf(items));
  list.exact &&= inOrder && list.items.length + items.length <= MAX_ITEMS;
  list.items = [...list.items, ...items].slice(0, MAX_ITEMS);
}
