import { type DamagedLine, redactorFor } from "../../audit/index.ts";
import type { Decision, Verdict } from "../../policy/index.ts";
import type { Recorded, Skip } from "./item.ts";
import { type Suggestion, Suggestions } from "./suggestions.ts";

const MAX_TEXT = 1024;
const MAX_UNREAD = 1000;

export interface Judged {
  readonly file: string;
  readonly line: number;
  readonly command: string;
  readonly verdict: Verdict;
  readonly rule: string;
  readonly reason: string;
  /** The verdict in the file. */
  readonly was?: Verdict;
  /** The file holds the command with its secrets replaced, so the real one might be judged otherwise. */
  readonly redacted?: boolean;
}

/** Commands of one kind, and the first of them. */
export interface Group {
  commands: number;
  readonly example: Judged;
}

export interface Summary {
  /** Calls of any tool, and those among them that are shell commands. */
  readonly calls: number;
  readonly commands: number;
  readonly verdicts: Readonly<Record<Verdict, number>>;
  readonly promptsPer100Calls: number;
  readonly refusalsPer100Calls: number;
  /** Stopped commands, by verdict and rule. */
  readonly interruptions: readonly Group[];
  /** How many commands came with a verdict, and how many of those now get another. */
  readonly compared: number;
  readonly changed: number;
  /** Those, by old verdict, new verdict and rule. */
  readonly changes: readonly Group[];
  readonly suggestions: readonly Suggestion[];
  readonly skipped: Readonly<Partial<Record<Skip, number>>>;
  readonly unreadCount: number;
  readonly unread: readonly DamagedLine[];
}

/** A shell history holds passwords, and what is printed gets shared. */
export function toJudged(file: string, item: Recorded & { readonly line: number }, decision: Decision): Judged {
  const redactor = redactorFor(item.command, decision.effects);
  return {
    file,
    line: item.line,
    command: redactor.command(MAX_TEXT) + (item.command.length > MAX_TEXT ? "…" : ""),
    verdict: decision.verdict,
    rule: decision.rule,
    reason: redactor.derived(decision.reason, MAX_TEXT),
    was: item.verdict,
    redacted: item.redacted,
  };
}

function addTo(groups: Map<string, Group>, key: string, example: () => Judged): void {
  const group = groups.get(key);
  if (group) group.commands++;
  else groups.set(key, { commands: 1, example: example() });
}

const largestFirst = (groups: Map<string, Group>): Group[] =>
  [...groups.values()].sort((a, b) => b.commands - a.commands);

export class Tally {
  calls = 0;
  private commands = 0;
  private compared = 0;
  private unreadCount = 0;
  private readonly verdicts = { allow: 0, ask: 0, deny: 0 };
  private readonly interruptions = new Map<string, Group>();
  private readonly changes = new Map<string, Group>();
  private readonly suggestions = new Suggestions();
  private readonly skipped: Partial<Record<Skip, number>> = {};
  private readonly unread: DamagedLine[] = [];

  addDecision({ command, use, verdict: was, redacted }: Recorded, decision: Decision, example: () => Judged): void {
    const { verdict, rule } = decision;
    this.calls++;
    if (use?.isCommand ?? true) this.commands++;
    this.verdicts[verdict]++;
    if (was !== undefined) this.compared++;
    if (was !== undefined && was !== verdict) addTo(this.changes, `${was} ${verdict} ${rule}`, example);
    if (verdict === "allow") return;
    addTo(this.interruptions, `${verdict} ${rule}`, example);
    if (!redacted) this.suggestions.add(command, decision);
  }

  /** Why the first line that could not be read could not. */
  get firstCause(): string | undefined {
    return this.unread[0]?.cause;
  }

  addSkip(skip: Skip): void {
    this.skipped[skip] = (this.skipped[skip] ?? 0) + 1;
  }

  addUnread(damage: DamagedLine): void {
    if (++this.unreadCount <= MAX_UNREAD) this.unread.push(damage);
  }

  summary(suggestionCount: number): Summary {
    const { calls, commands, verdicts, compared, skipped, unreadCount, unread } = this;
    const changes = largestFirst(this.changes);
    const per100Calls = (count: number) => Math.round((count / calls) * 10_000) / 100;
    return {
      calls,
      commands,
      verdicts,
      promptsPer100Calls: per100Calls(verdicts.ask),
      refusalsPer100Calls: per100Calls(verdicts.deny),
      interruptions: largestFirst(this.interruptions),
      compared,
      changed: changes.reduce((sum, group) => sum + group.commands, 0),
      changes,
      suggestions: this.suggestions.best(suggestionCount),
      skipped,
      unreadCount,
      unread,
    };
  }
}
