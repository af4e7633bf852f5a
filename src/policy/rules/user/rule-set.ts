import { posix } from "node:path";
import { synonymsOf } from "../../catalogue/index.ts";
import {
  ANY_BRANCH,
  BASE_BRANCH,
  branchesAtEndpoint,
  display,
  type Effect,
  type Invocation,
  textOf,
} from "../../effects/index.ts";
import { isProtectedBranch } from "../../evaluate/index.ts";
import type { PathMatcher } from "../../paths/index.ts";
import { type RuleId, withParent } from "../table.ts";
import { type CommandLine, commandLineOf } from "./command-line.ts";
import { CommandPattern, programKey } from "./command-pattern.ts";
import { isExactly, runsIn, startsWith } from "./exact.ts";
import { type Reading, readingsOf } from "./readings.ts";
import {
  CERTAIN,
  exceptionsOf,
  LIKELY,
  type Matcher,
  matcherOf,
  NO,
  PERHAPS,
  type UserRule,
  wildcardTest,
} from "./rule.ts";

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

/** Each branch that an effect may change on a remote. An allow is only for new commits on a branch that is known. */
function branchesOf(effect: Effect, allows: boolean): readonly string[] {
  const isPush = effect.kind === "vcs" && effect.operation === "push";
  if (isPush && effect.destination) return [effect.destination.branch];
  if (allows || !(isPush || effect.kind === "change-remote")) return [];
  const address = "address" in effect && effect.address;
  return effect.invocation?.branches ?? (isPush ? [ANY_BRANCH] : address ? branchesAtEndpoint(display(address)) : []);
}

function branchLevel(glob: string, branch: string): number {
  if (branch === ANY_BRANCH) return LIKELY;
  if (branch === BASE_BRANCH) return PERHAPS;
  return isProtectedBranch(branch, [glob]) ? CERTAIN : NO;
}

/** The user's rules, compiled once. */
export class RuleSet {
  private readonly commands = new Map<string, (Omit<CommandMatch, "level"> & Pick<Reading, "isWhole">)[]>();
  private readonly programGlobs = new Map<string, (name: string) => boolean>();
  private readonly others = new Map<Matcher, Entry[]>();
  private readonly exceptions = new Map<UserRule, RuleSet>();

  constructor(readonly rules: readonly UserRule[]) {
    for (const rule of rules) {
      for (const reading of readingsOf(rule)) this.add(rule, reading);
      if (rule.except?.length) this.exceptions.set(rule, new RuleSet(exceptionsOf(rule)));
    }
  }

  /** An exception to a stop must match for certain. One to an allow counts if it might match. */
  private isExcepted(rule: UserRule, matchesIn: (exceptions: RuleSet) => readonly RuleMatch[]): boolean {
    const exceptions = this.exceptions.get(rule);
    return !!exceptions && matchesIn(exceptions).some(({ level }) => rule.verdict === "allow" || level === CERTAIN);
  }

  /** The rules of one kind that match, less their exceptions. */
  private matching(matcher: Matcher, levelOf: (entry: Entry) => number): RuleMatch[] {
    return (this.others.get(matcher) ?? []).flatMap((entry) => {
      const { rule } = entry;
      const level = levelOf(entry);
      return level === NO || this.isExcepted(rule, (set) => set.matching(matcher, levelOf)) ? [] : { rule, level };
    });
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
    const spellings = synonymsOf(plain, invocation.argv).map((argv) => ({ ...invocation, argv }));
    const stops = spellings.flatMap((one) => this.forSpelling(one)).filter(({ rule }) => rule.verdict !== "allow");
    return [...this.forSpelling(invocation), ...stops].filter(
      ({ rule }) => !this.isExcepted(rule, (set) => [invocation, ...spellings].flatMap((one) => set.forSpelling(one))),
    );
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
        if (rule.prefix) return startsWith(pattern.words, invocation) ? { rule, pattern, level: CERTAIN } : [];
        line ??= commandLineOf(invocation);
        const level = pattern.match(line);
        return level === NO ? [] : { rule, pattern, level };
      });
  }

  forEffect(effect: Effect, builtIn: RuleId, matchPath: () => PathMatcher): RuleMatch[] {
    const matches = this.forRule(builtIn);
    const host = "host" in effect ? effect.host?.replace(/\.$/, "") : undefined;
    if (host !== undefined) matches.push(...(host ? this.named("host", host) : this.matching("host", () => PERHAPS)));
    for (const allows of this.others.has("push") ? [true, false] : [])
      for (const branch of branchesOf(effect, allows)) {
        const found = this.matching("push", ({ pattern }) => branchLevel(pattern, branch));
        matches.push(...found.filter(({ rule }) => (rule.verdict === "allow") === allows));
      }
    if (!("place" in effect)) return matches;
    const recursive = "recursive" in effect && effect.recursive;
    for (const matcher of pathMatchersFor(effect, false)) {
      const found = this.matching(matcher, ({ pattern }) => GLOB_LEVELS[matchPath()(pattern, effect.place, recursive)]);
      matches.push(
        ...found.filter(({ rule }) => rule.verdict !== "allow" || pathMatchersFor(effect, true).includes(matcher)),
      );
    }
    return matches;
  }

  forRule(id: RuleId): RuleMatch[] {
    return this.matching("rule", ({ test }) => (withParent(id).some(test) ? CERTAIN : NO));
  }

  named(matcher: "rule" | "host" | "tool", name: string): RuleMatch[] {
    const lower = name.toLowerCase();
    return this.matching(matcher, ({ test }) => (test(lower) ? CERTAIN : NO));
  }
}
