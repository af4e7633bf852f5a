import { either, onePerFolder, sameValue, type Value } from "../../effects/index.ts";
import type { Analysis, Variables } from "../../evaluate/index.ts";
import { type Data, derived, isSingle, oneOf, SOME_NUMBER, sameData, UNDEFINED } from "./data.ts";

/** Variables by their lower-case names, and beside them `function:name` and `alias:name`. */
export type Names = ReadonlyMap<string, Data>;

/** Every way that PowerShell could be at some point. */
export interface State {
  /** The current location is one of these. */
  readonly places: readonly Value[];
  /** What `Push-Location` has saved, the latest last. */
  readonly stack: readonly (readonly Value[])[];
  /** Outermost first. */
  readonly scopes: readonly Names[];
  readonly environment: Variables;
}

const MAX_PLACES = 12;

export const lookUp = (scopes: readonly Names[], name: string): Data | undefined =>
  scopes.findLast((scope) => scope.has(name))?.get(name);

export function unitePlaces(a: readonly Value[], b: readonly Value[]): readonly Value[] {
  if (b.every((place) => a.some((other) => sameValue(place, other)))) return a;
  return onePerFolder(
    [...a, ...b],
    MAX_PLACES,
    (place) => place,
    (place) => place,
  );
}

/** What keeps changing in a loop is no longer known, so that the loop settles. */
function widened(before: Data, after: Data): Data {
  const both = oneOf([before, after]);
  if (sameData(both, before)) return before;
  if (isSingle(both) && both.items.every((item) => item.kind === "number")) return SOME_NUMBER;
  return oneOf([before, { ...derived(both), count: both.count, isArray: both.isArray }]);
}

function mergeScopes(a: readonly Names[], b: readonly Names[], widens: boolean): readonly Names[] {
  const merged = a.map((scope, depth) => {
    const other = b[depth] ?? scope;
    let changed: Map<string, Data> | undefined;
    for (const name of other === scope ? [] : new Set([...scope.keys(), ...other.keys()])) {
      const before = scope.get(name) ?? lookUp(a.slice(0, depth), name) ?? UNDEFINED;
      const after = other.get(name) ?? lookUp(b.slice(0, depth), name) ?? UNDEFINED;
      const data = before === after ? before : widens ? widened(before, after) : oneOf([before, after]);
      if (sameData(data, before)) continue;
      changed ??= new Map(scope);
      changed.set(name, data);
    }
    return changed ?? scope;
  });
  return merged.every((scope, depth) => scope === a[depth]) ? a : merged;
}

/** After an uneven number of pushes, any saved place may come back, or none. */
function mergeStacks(a: State, b: State): State["stack"] {
  const [longer, shorter] = a.stack.length >= b.stack.length ? [a, b] : [b, a];
  const isEven = a.stack.length === b.stack.length;
  const anyPlace = isEven ? [] : [...longer.stack, ...shorter.stack, shorter.places].reduce(unitePlaces);
  const merged = longer.stack.map((saved, depth) =>
    unitePlaces(a.stack[depth] ?? saved, isEven ? (b.stack[depth] ?? saved) : anyPlace),
  );
  return merged.every((saved, depth) => saved === a.stack[depth]) ? a.stack : merged;
}

/** A state that stands for both, with the scopes of the first. It is the first itself if that already does. */
export function mergeStates(a: State, b: State, analysis: Analysis, { widens = false } = {}): State {
  if (a === b) return a;
  const united = unitePlaces(a.places, b.places);
  const places = widens && united !== a.places ? unitePlaces(a.places, [united.reduce(either)]) : united;
  const stack = widens && b.stack.length > a.stack.length ? a.stack : mergeStacks(a, b);
  const scopes = mergeScopes(a.scopes, b.scopes, widens);
  const both = a.environment.merge(b.environment, analysis);
  const environment = both.equals(a.environment, analysis) ? a.environment : both;
  const isSame = places === a.places && stack === a.stack && scopes === a.scopes && environment === a.environment;
  return isSame ? a : { places, stack, scopes, environment };
}
