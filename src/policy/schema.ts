import * as v from "valibot";
import { DECLARED_ACTIONS, DECLARED_ROLES, type DeclaredProgram } from "./catalogue/index.ts";
import {
  MATCHERS,
  MAX_PATTERN_WORDS,
  matcherOf,
  PROFILES,
  RULES,
  type RuleId,
  type UserRule,
  wordsOfPattern,
} from "./rules/index.ts";
import { about, choice, flag, list, strict, table, words } from "./validation.ts";

/** The options that a config file can set too. */
export interface Tailoring {
  readonly rules?: readonly UserRule[];
  /** More folders that count as the workspace. */
  readonly extraWorkspaces?: readonly string[];
  /** Globs for more files that hold secrets. */
  readonly secretPaths?: readonly string[];
  /** Globs for more files that run later or steer the agent. */
  readonly protectedPaths?: readonly string[];
  /** Globs for the branches that a push needs approval for, in place of the usual ones. */
  readonly protectedBranches?: readonly string[];
  /** Facts about the user's own programs, by name. */
  readonly programs?: Readonly<Record<string, DeclaredProgram>>;
}

/** What these checks refuse would quietly match nothing. */
const visible = () =>
  v.pipe(
    words(),
    v.check((text) => !/[\p{Cc}\p{Cf}]/u.test(text), "has an invisible character in it."),
  );

const path = () =>
  v.pipe(
    visible(),
    v.check((text) => text === text.trim(), "starts or ends with a blank."),
    v.regex(/^(?!\$|%\w+%)/, "cannot use variables. Write ~/ for the home folder."),
    v.regex(/^(?!!)/, 'cannot be negated. Put it in the rule\'s "except" instead.'),
    v.regex(/^(?![A-Za-z]:\\|[~.]\\|\\\\)/, "must use / between folders, on Windows too."),
  );

const command = () =>
  v.pipe(
    visible(),
    v.check(
      (pattern) =>
        !/^\s*\w+=/.test(pattern) &&
        !/(?:^|\s)(?:[|&;<>]+)(?:\s|$)|\w;(?:\s|$)/.test(pattern.replace(/"[^"]*"|'[^']*'/g, "")),
      "must be one program with its arguments, without assignments, pipes or redirects.",
    ),
    v.check(
      (pattern) => wordsOfPattern(pattern).length <= MAX_PATTERN_WORDS,
      `must have at most ${MAX_PATTERN_WORDS} words.`,
    ),
  );

const branch = () =>
  v.pipe(visible(), v.regex(/^(?!!|refs\/)\S+$/, "must be a branch's name or a glob, such as release/*."));

export const ruleEntries = () => ({
  verdict: choice(["allow", "ask", "deny"]),
  command: about("A program and its first arguments, such as `terraform apply`.", command()),
  exact: about("In an allow: the command is whole, word for word.", flag()),
  prefix: about("In an allow: the command starts with these words, in this order.", flag()),
  env: about("With exact: the variables that the command sets.", table(v.string("must be text."))),
  cwd: about("In an allow: the folder that the command must run in.", path()),
  read: about("A glob for paths that are read.", path()),
  write: about("A glob for paths that are written.", path()),
  delete: about("A glob for paths that are deleted.", path()),
  host: about(
    "A host name, in which * stands for any text.",
    v.pipe(words(), v.regex(/^(?:[^/:\s]+|\[[\da-fA-F:]+\])$/, "must be a host name, without a scheme, port or path.")),
  ),
  push: about("A glob for the remote's branches that a push changes.", branch()),
  rule: about("The id of a built-in rule.", choice(Object.keys(RULES) as RuleId[])),
  tool: about("The name of a host's tool, in which * stands for any text.", words()),
  except: about("Patterns of the rule's own kind that it does not match.", list(words())),
  reason: about("Tells the agent why, and what to do instead.", words()),
  examples: about(
    "Commands that the rule must and must not match.",
    strict({ match: v.optional(list(words())), noMatch: v.optional(list(words())) }),
  ),
});

/** Each exception must be what the rule's own key could hold. */
function checkExceptions({ dataset, addIssue }: v.RawCheckContext<UserRule>): void {
  if (!dataset.typed || !dataset.value.except) return;
  const schema = ruleEntries()[matcherOf(dataset.value)[0]];
  for (const pattern of dataset.value.except) {
    const [issue] = v.safeParse(schema, pattern).issues ?? [];
    if (issue) addIssue({ message: `in "except", ${JSON.stringify(pattern)}: ${issue.message}` });
  }
}

export const checkedRule = (rule: v.GenericSchema<UserRule>): v.GenericSchema<UserRule> =>
  v.pipe(
    rule,
    v.check(
      (given) => MATCHERS.filter((key) => given[key] !== undefined).length === 1,
      `needs exactly one of ${MATCHERS.join(", ")}.`,
    ),
    v.check(
      ({ verdict, command, exact, prefix, cwd }) =>
        !(exact || prefix || cwd) || (verdict === "allow" && command !== undefined),
      'can have "exact", "prefix" and "cwd" only if it allows a command.',
    ),
    v.rawCheck(checkExceptions),
    v.check(({ exact, env }) => !env || exact === true, 'can have "env" only with "exact".'),
    v.check(
      ({ verdict, rule }) => verdict !== "allow" || rule !== "policy-change",
      "cannot allow policy-change: the agent could then switch every rule off.",
    ),
  );

function declaredProgram(): v.GenericSchema<DeclaredProgram> {
  const self: v.GenericSchema<DeclaredProgram> = strict({
    does: about("What it does whatever its arguments.", choice(DECLARED_ACTIONS)),
    inert: about("Options without effects. A final = marks one that takes a value.", words()),
    options: about("The role of each option that matters.", table(choice([...DECLARED_ROLES, ...DECLARED_ACTIONS]))),
    unlisted: about("No unlisted option has effects or takes a path.", choice(["inert"])),
    operands: about("A role for each operand; the last one repeats.", list(choice(DECLARED_ROLES))),
    wrapper: about("Its operands are a command that it runs.", flag()),
    subcommands: v.optional(table(v.lazy(() => self))),
  });
  return self;
}

export const tailoringEntries = (rule: v.GenericSchema<UserRule>) => ({
  profile: about("The verdicts to start from.", choice(PROFILES)),
  rules: about("Deny beats ask beats allow, in any order.", list(checkedRule(rule))),
  extraWorkspaces: about("More folders that count as the workspace.", list(path())),
  secretPaths: about("Globs for more files that hold secrets.", list(path())),
  protectedPaths: about("Globs for more files that run later or steer the agent.", list(path())),
  protectedBranches: about(
    "Globs for the branches that a push needs approval for, in place of the usual ones.",
    list(branch()),
  ),
  programs: about("Facts about your own programs, by name.", table(declaredProgram())),
});
