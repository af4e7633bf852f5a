import * as v from "valibot";
import { version } from "../../package.json";
import { isObject } from "../objects.ts";
import { ruleEntries } from "../policy/index.ts";
import { configSchema, RELEASE } from "./schema.ts";

type Table = Readonly<Record<string, unknown>>;
type Path = (string | number)[];

const isTable = (value: unknown): value is Table => isObject(value) && !Array.isArray(value);

const numbersOf = (release: string): number[] => [0, 1, 2].map((at) => Number(release.match(/\d+/g)?.[at] ?? 0));

/** Says which release a file needs, if that is later than this one. */
export function neededRelease(file: unknown): string | undefined {
  const wanted = isTable(file) ? file.minVersion : undefined;
  if (typeof wanted !== "string" || !RELEASE.test(wanted)) return undefined;
  const own = numbersOf(version);
  const ahead = numbersOf(wanted)
    .map((number, at) => number - (own[at] ?? 0))
    .find(Boolean);
  return ahead && ahead > 0 ? `needs omx-policy ${wanted} or later, and this is ${version}` : undefined;
}

/**
 * What this release can use of a file for a later one, and where the rest is. A rule that cannot be used leaves a gap,
 * so that the others keep their lines.
 */
export function readablePart(file: Table): {
  readonly kept: Table;
  readonly rules: unknown[];
  readonly unread: Path[];
} {
  const schema = configSchema();
  const unread: Path[] = [];
  const fits = (key: string, value: unknown) => v.is(schema, { [key]: value });
  const keeps = (at: Path, value: unknown) => fits(String(at[0]), value) || !unread.push(at);
  const known = Object.keys(ruleEntries());

  // A key that we do not know can only narrow a rule, so an ask or deny holds without it. Its examples may not.
  function ruleAt(rule: unknown, index: number): unknown {
    if (!isTable(rule)) return void unread.push(["rules", index]);
    const strange = rule.verdict === "allow" ? [] : Object.keys(rule).filter((key) => !known.includes(key));
    const rest = Object.fromEntries(
      Object.entries(rule).filter(([key]) => key !== "examples" && !strange.includes(key)),
    );
    if (!keeps(["rules", index], [rest])) return undefined;
    unread.push(...strange.map((key) => ["rules", index, key]));
    return rest;
  }

  function valueAt(key: string, value: unknown): unknown {
    if (Array.isArray(value) && fits(key, [])) return value.filter((item, index) => keeps([key, index], [item]));
    if (isTable(value) && fits(key, {}))
      return Object.fromEntries(Object.entries(value).filter(([name, one]) => keeps([key, name], { [name]: one })));
    return keeps([key], value) ? value : undefined;
  }

  const rules = Array.isArray(file.rules) ? file.rules.map(ruleAt) : [];
  const entries = Object.entries(file).map(([key, value]) =>
    key === "rules" && Array.isArray(value) ? [key, rules.filter(Boolean)] : [key, valueAt(key, value)],
  );
  return { kept: Object.fromEntries(entries.filter(([, value]) => value !== undefined)), rules, unread };
}
