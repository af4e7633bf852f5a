import { textOf } from "../../effects/index.ts";
import { type Data, derivedList, joined, onlyItem, single, TRUE, textData } from "./data.ts";

/** An argument, a `-Name`, or a `-Name:argument`. */
export interface Argument {
  readonly name?: string;
  readonly data?: Data;
  /** Written without quotes. */
  readonly bare?: boolean;
  /** Written with commas. */
  readonly isList?: boolean;
  /** It stands for arguments that are not known, named ones too. */
  readonly uncertain?: boolean;
}

export interface Parameter {
  /** The name and its aliases, in lower case. */
  readonly names: readonly [string, ...string[]];
  readonly isSwitch: boolean;
  readonly position?: number;
}

export interface Bound {
  /** By the parameter's lower-case name. */
  readonly values: Map<string, Data>;
  /** What no parameter took. */
  readonly rest: Data[];
  /** The first name that no parameter has, or that several start with. */
  unlisted?: string;
  uncertain: boolean;
}

/** Reads `Path=0 LiteralPath|LP= Recurse`: aliases follow `|`, `=` marks a value and a digit is a position. */
export function parameterList(declaration: string): Parameter[] {
  return declaration
    .toLowerCase()
    .split(/\s+/)
    .filter(Boolean)
    .map((word) => {
      const [spellings = "", position] = word.split("=");
      const [name = "", ...aliases] = spellings.split("|");
      return {
        names: [name, ...aliases],
        isSwitch: position === undefined,
        position: position ? Number(position) : undefined,
      };
    });
}

let common: Parameter[] | undefined;

export function commonParameters(): Parameter[] {
  common ??= parameterList(`Verbose|vb Debug|db ErrorAction|ea= WarningAction|wa= InformationAction|infa=
    ProgressAction|proga= ErrorVariable|ev= WarningVariable|wv= InformationVariable|iv= OutVariable|ov= OutBuffer|ob=
    PipelineVariable|pv= WhatIf|wi Confirm|cf`);
  return common;
}

/** A whole name wins, and then a start that only one parameter has: first of the command's own, then a common one. */
function find(written: string, lists: readonly (readonly Parameter[])[]): Parameter | undefined {
  const name = written.toLowerCase();
  const exact = lists.flat().find(({ names }) => names.includes(name));
  if (exact) return exact;
  for (const list of lists) {
    const matches = list.filter(({ names }) => names.some((full) => full.startsWith(name)));
    if (matches.length > 0) return matches.length === 1 ? matches[0] : undefined;
  }
  return undefined;
}

function bindPositions(parameters: readonly Parameter[], positional: readonly Data[], { values, rest }: Bound): void {
  const taken = new Set(parameters.filter(({ names }) => values.has(names[0])).map(({ position }) => position));
  const free = parameters
    .filter(({ position }) => position !== undefined && !taken.has(position) && taken.add(position))
    .sort((a, b) => (a.position ?? 0) - (b.position ?? 0));
  for (const [index, data] of positional.entries()) {
    const parameter = free[index];
    if (parameter) values.set(parameter.names[0], data);
    else rest.push(data);
  }
}

export function bind(args: readonly Argument[], parameters: readonly Parameter[], shared = commonParameters()): Bound {
  const bound: Bound = { values: new Map(), rest: [], uncertain: args.some(({ uncertain }) => uncertain) };
  const lists = [parameters, shared];
  const positional: Data[] = [];
  let named = true;
  for (let index = 0; index < args.length; index++) {
    const { name, data, bare } = args[index] ?? {};
    const parameter = name !== undefined && named ? find(name, lists) : undefined;
    if (parameter) {
      const next = args[index + 1];
      const takesNext = !data && !parameter.isSwitch && next && (next.name === undefined || !find(next.name, lists));
      if (takesNext) index++;
      const value = takesNext ? (next.data ?? textData(`-${next.name}`)) : (data ?? TRUE);
      const before = bound.values.get(parameter.names[0]);
      bound.values.set(parameter.names[0], before ? joined([before, value]) : value);
    } else if (name !== undefined && named) {
      bound.unlisted ??= name;
      bound.rest.push(textData(`-${name}`), ...(data ? [data] : []));
    } else if (named && bare && textOf(onlyItem(data)?.value) === "--") named = false;
    else positional.push(data ?? textData(`-${name}`));
  }
  bindPositions(parameters, positional, bound);
  return bound;
}

/** The arguments that `@name` stands for. Only `@args` can hold names without being a table. */
export function splatted(data: Data, holdsNames: boolean): Argument[] {
  const only = onlyItem(data);
  if (only?.kind === "table" && !only.open) return [...only.entries].map(([name, value]) => ({ name, data: value }));
  const isPlain = data.items.every(({ kind, value }) => kind !== "table" && value.kind !== "unknown");
  if (!isPlain) return [{ data: derivedList(data), uncertain: true }];
  if (data.count !== "exact") return [{ data, uncertain: holdsNames }];
  return data.items.map((item) => {
    const name = holdsNames ? /^-([a-z]\w*)$/i.exec(textOf(item.value) ?? "")?.[1] : undefined;
    return name === undefined ? { data: single(item) } : { name };
  });
}
