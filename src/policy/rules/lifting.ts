import { type Effect, textOf } from "../effects/index.ts";
import { isDoubt } from "./doubts.ts";
import { ruleFor } from "./match.ts";
import { type RuleId, verdictOf } from "./table.ts";
import { commandLineOf } from "./user/command-line.ts";
import type { Matcher, UserRule } from "./user/rule.ts";

/**
 * Whether an allow of this kind can lift a built-in verdict. A wide rule such as `rm` or `~/**` is not consent to the
 * worst that it could match, so those verdicts give way only to a rule that is about them.
 */
export function isLiftableBy(matcher: Matcher, effect: Effect, builtIn: RuleId): boolean {
  if (builtIn === "policy-change") return false;
  if (matcher === "rule") return true;
  if (builtIn === "catastrophe" || builtIn === "send-secret" || builtIn === "run-download") return false;
  if (builtIn === "credentials") return matcher === "read" || effect.kind === "show-credential";
  // An unknown program that the user allows may still be a wrapper.
  if ("wrapped" in effect && effect.wrapped?.some((inner) => verdictOf(ruleFor(inner), "default") === "deny"))
    return false;
  return !isDoubt(effect) || effect.kind === "unknown-program" || effect.kind === "unknown-option";
}

const MAX_WORDS = 12;
const PLAIN_WORD = /^[A-Za-z][\w:-]{0,24}$/;
const FORCING = /^(?:-[fgD]|--(?:force|hard|global)[\w-]*)$/;

/** A program with its subcommands and the options that make it do more, or else the command as it stands. */
function commandOf({ invocation, kind }: Effect): string | undefined {
  const all = invocation?.argv.slice(0, MAX_WORDS + 1).map(textOf) ?? [];
  const [name] = all;
  if (!invocation || invocation.concealed || name === undefined || /[\s*'"]/.test(name)) return undefined;
  const subcommands =
    kind === "unknown-program" ? (invocation.parses?.length ?? 0) + 1 : (invocation.parses?.length ?? 1) - 1;
  // A refspec can force a push as an option does.
  if (subcommands <= 0 || all.some((word) => /^[+:]/.test(word ?? "")))
    return all.length <= MAX_WORDS && all.every((word) => word && /^[\w@%+=:,./-]+$/.test(word))
      ? all.join(" ")
      : undefined;
  const { positionals, options } = commandLineOf(invocation);
  const words = positionals.slice(0, subcommands).map(({ word, after }) => (after ? "" : (textOf(word) ?? "")));
  const end = words.findIndex((word) => !PLAIN_WORD.test(word));
  const forcing = options.map((option) => option.name).filter((option) => FORCING.test(option));
  return [name, ...(end < 0 ? words : words.slice(0, end)), ...forcing].join(" ");
}

/** The narrowest handy rule that would lift an effect's built-in verdict. */
export function suggestionFor(effect: Effect, builtIn: RuleId): UserRule | undefined {
  const allow = (matcher: Matcher, pattern: string | undefined) =>
    pattern && isLiftableBy(matcher, effect, builtIn) ? { verdict: "allow" as const, [matcher]: pattern } : undefined;
  if (effect.kind === "read" || effect.kind === "write" || effect.kind === "delete") {
    return allow(effect.kind, effect.place.path.replace(/[(){}!]/g, "\\$&"));
  }
  // A rule for the command would let a forced push through too.
  if (builtIn === "vcs-push") return allow("rule", builtIn);
  return "host" in effect && effect.host && !effect.invocation?.concealed
    ? allow("host", effect.host)
    : allow("command", commandOf(effect));
}
