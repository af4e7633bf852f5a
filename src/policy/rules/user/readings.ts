// What a setting evidently means when it is written in another tool's notation. Where that leaves a doubt, a setting
// that stops something takes every reading, and one that allows takes only the narrowest.
import { domainToASCII } from "node:url";
import { matcherOf, type UserRule } from "./rule.ts";

export interface Reading {
  readonly pattern: string;
  /** It is the whole command, and not only its start. */
  readonly isWhole?: boolean;
}

/** With these, `test:*` is a pattern for the names of tasks. */
const NAMES_TASKS =
  /(?:^|[\s/])(?:run|run-script|rake|rails|task|just|make|gradlew?|mvnw?|artisan|console|composer|yarn|pnpm|bun|nx|turbo|mise)\s+(?:\S+\s+)*\S+:\*$/;

function commandReadings(written: string, allows: boolean): Reading[] {
  const inner = /^(?:Bash|PowerShell|Shell|run_shell_command)\((.+)\)$/s.exec(written.trim())?.[1]?.trim();
  const pattern = inner ?? written.trim();
  const start = /^(.*[^\s*]):\*$/s.exec(pattern)?.[1];
  if (inner === undefined)
    return start === undefined || (allows && NAMES_TASKS.test(pattern))
      ? [{ pattern }]
      : [{ pattern }, { pattern: start }];
  if (!allows) return start === undefined ? [{ pattern }] : [{ pattern }, { pattern: start }];
  if (!pattern.includes("*")) return [{ pattern, isWhole: true }];
  // Our patterns take any further words, which such a rule does only with a wildcard at its end.
  return pattern.endsWith("*") && !pattern.startsWith("*") ? [{ pattern: start ?? pattern }] : [];
}

/** An accent is one character or two, depending on the editor and the file system. */
const inEitherForm = (pattern: string): string[] => [
  ...new Set([pattern, pattern.normalize("NFC"), pattern.normalize("NFD")]),
];

/** A backslash before a letter or digit can only separate folders. Before a wildcard or a dot it may be an escape. */
export function pathReadings(pattern: string, allows = false): string[] {
  if (!pattern.includes("\\")) return allows ? [pattern] : inEitherForm(pattern);
  const withSlashes = pattern.replace(/\\(?![[\](){} ])/g, "/");
  if (!allows) return [pattern, withSlashes].flatMap(inEitherForm);
  return [/(?<!\\)\\[\p{L}\p{N}_]|\\\*\*/u.test(pattern) ? withSlashes : pattern];
}

/** `.example.com` stands for the hosts below it. */
function hostReadings(written: string, allows: boolean): string[] {
  const name = written.replace(/\.$/, "");
  const hosts = !name.startsWith(".") ? [name] : allows ? [`*${name}`] : [`*${name}`, name.slice(1)];
  return [...new Set(hosts.flatMap((host) => [host, domainToASCII(host) || host]))];
}

export function readingsOf(rule: UserRule): Reading[] {
  const [matcher, pattern] = matcherOf(rule);
  const allows = rule.verdict === "allow";
  const forms = allows ? [pattern] : inEitherForm(pattern);
  if (rule.exact || rule.prefix) return [{ pattern, isWhole: rule.exact }];
  if (matcher === "command") return forms.flatMap((form) => commandReadings(form, allows));
  if (matcher === "rule" || matcher === "tool" || matcher === "push") return forms.map((form) => ({ pattern: form }));
  return (matcher === "host" ? hostReadings : pathReadings)(pattern, allows).map((one) => ({ pattern: one }));
}
