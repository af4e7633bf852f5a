import { posix } from "node:path";
import { synonymsOf } from "../../catalogue/index.ts";
import { type Effect, type Invocation, textOf } from "../../effects/index.ts";
import type { PathMatcher } from "../../paths/index.ts";
import { type RuleId, withParent } from "../table.ts";
import { type CommandLine, commandLineOf } from "./command-line.ts";
import { CommandPattern, programKey } from "./command-pattern.ts";
import { isExactly, runsIn } from "./exact.ts";
import { type Reading, readingsOf } from "./readings.ts";
import { CERTAIN, type Matcher, matcherOf, NO, PERHAPS, type UserRule, wildcardTest } from "./rule.ts";

export interface RuleMatch {
  readonly rule: UserRule;
  readonly level: number;
}

export interface CommandMatch extends RuleMatch {
  readonly pattern: CommandPattern;
}

interface Entry {
  readonly rule: UserRule;
  readonly pattern: string;
  readonly test: (text: string) => boolean;
}

const GLOB_LEVELS = { no: NO, perhaps: PERHAPS, certainly: CERTAIN } as const;
const INSTALLED = /^\/(?:usr|s?bin|opt|nix|snap)\//;

/** A rule for `python` is also one for `python3.12`, but one for `base` is none for `base64`. */
const withoutVersion = (name: string): string =>
  name.replace(/(?:(?<=^python|^pip|^php|^ruby|^lua)|-)\d[\d.]{0,10}$/, "");

function pushTo<Key, Item>(map: Map<Key, Item[]>, key: Key, item: Item): void {
  if (!map.get(key)?.push(item)) map.set(key, [item]);
}

/** Which kinds of rule apply to an effect. Who forbids writing to a path also forbids deleting it. */
function pathMatchersFor(effect: Effect, allows: boolean): readonly Matcher[] {
  if (effect.kind === "read" || effect.kind === "write") return [effect.kind];
  if (effect.kind === "delete") return allows ? ["delete"] : ["delete", "write"];
  if (effect.kind !== "vcs" || effect.operation === "inspect" || effect.operation === "push") return [];
  return allows && effect.operation === "discard" ? [] : ["write"];
}

/** An allow is for the program of that name, not for a file that is named like it. */
function isSameProgram(wanted: string, invokedAs: string): boolean {
  const [pattern, path] = [wanted, invokedAs].map((word) => word.replaceAll("\\", "/")) as [string, string];
  if (!pattern.includes("/")) return !path.includes("/") || (INSTALLED.test(path) && !path.includes("/../"));
  return path.includes("/") && wildcardTest(posix.normalize(pattern))(posix.normalize(path));
}

/** The user's rules, compiled once. */
export class RuleSet {
  private readonly commands = new Map<string, (Omit<CommandMatch, "level"> & Pick<Reading, "isWhole">)[]>();
  private readonly programGlobs = new Map<string, (name: string) => boolean>();
  private readonly others = new Map<Matcher, Entry[]>();

  constructor(readonly rules: readonly UserRule[]) {
    for (const rule of rules) for (const reading of readingsOf(rule)) this.add(rule, reading);
  }

  private add(rule: UserRule, { pattern, isWhole }: Reading): void {
    const [matcher] = matcherOf(rule);
    if (matcher !== "command")
      pushTo(this.others, matcher, { rule, pattern, test: wildcardTest(pattern.toLowerCase()) });
    else {
      const compiled = new CommandPattern(pattern);
      const key = programKey(compiled.program);
      pushTo(this.commands, key, { rule, pattern: compiled, isWhole });
      if (key.includes("*")) this.programGlobs.set(key, wildcardTest(key));
    }
  }

  forInvocation(invocation: Invocation): CommandMatch[] {
    const invokedAs = textOf(invocation.argv[0]);
    if (invokedAs === undefined || this.commands.size === 0) return [];
    const plain = withoutVersion(programKey(invokedAs));
    const others = synonymsOf(plain, invocation.argv).flatMap((argv) => this.forSpelling({ ...invocation, argv }));
    const stops = others.filter(({ rule }) => rule.verdict !== "allow");
    return [...this.forSpelling(invocation), ...stops];
  }

  private forSpelling(invocation: Invocation): CommandMatch[] {
    const invokedAs = textOf(invocation.argv[0]) ?? "";
    const name = programKey(invokedAs);
    const globs = [...this.programGlobs].flatMap(([key, test]) => (test(name) ? key : []));
    let line: CommandLine | undefined;
    return [...new Set([name, withoutVersion(name), ...globs])]
      .flatMap((key) => this.commands.get(key) ?? [])
      .flatMap(({ rule, pattern, isWhole }) => {
        if (rule.verdict === "allow" && !isSameProgram(pattern.program, invokedAs)) return [];
        if (rule.cwd !== undefined && !runsIn(rule.cwd, invocation)) return [];
        if (isWhole) return isExactly(pattern.words, rule.env, invocation) ? { rule, pattern, level: CERTAIN } : [];
        line ??= commandLineOf(invocation);
        const level = pattern.match(line);
        return level === NO ? [] : { rule, pattern, level };
      });
  }

  forEffect(effect: Effect, builtIn: RuleId, matchPath: () => PathMatcher): RuleMatch[] {
    const matches = this.forRule(builtIn);
    if ("host" in effect && effect.host !== undefined) {
      const unsure = effect.host === "" ? (this.others.get("host") ?? []) : [];
      matches.push(...unsure.map(({ rule }) => ({ rule, level: PERHAPS })));
      if (effect.host) matches.push(...this.named("host", effect.host.replace(/\.$/, "")));
    }
    if (!("place" in effect)) return matches;
    const recursive = "recursive" in effect && effect.recursive;
    for (const matcher of pathMatchersFor(effect, false)) {
      for (const { rule, pattern } of this.others.get(matcher) ?? []) {
        if (rule.verdict === "allow" && !pathMatchersFor(effect, true).includes(matcher)) continue;
        const level = GLOB_LEVELS[matchPath()(pattern, effect.place, recursive)];
        if (level !== NO) matches.push({ rule, level });
      }
    }
    return matches;
  }

  forRule(id: RuleId): RuleMatch[] {
    return withParent(id).flatMap((name) => this.named("rule", name));
  }

  named(matcher: "rule" | "host" | "tool", name: string): RuleMatch[] {
    const lower = name.toLowerCase();
    return (this.others.get(matcher) ?? [])
      .filter(({ test }) => test(lower))
      .map(({ rule }) => ({ rule, level: CERTAIN }));
  }
}
