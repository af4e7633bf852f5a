import { join } from "node:path";
import * as v from "valibot";
import /* defer */ * as yaml from "yaml";
import { ConfigError, isTrusted, readUserFile } from "../../../../config/index.ts";
import { OptionError, shapes } from "../../../../policy/index.ts";
import { withoutCode } from "../../session/index.ts";
import type { Check, Limits } from "../machine/index.ts";

const CHECK_TIMEOUT_MS = 120_000;

export interface Workflow {
  readonly path: string;
  /** What trust is pinned to. The prose below it may change. */
  readonly frontMatter: string;
  readonly trusted: boolean;
  readonly checks: readonly Omit<Check, "proves">[];
  readonly limits: Partial<Limits>;
  /** Keys that have no effect here. */
  readonly ignored: readonly string[];
}

function settingsSchema() {
  const { count, flag, list, strict, words } = shapes;
  const fraction = "must be a number from 0 to 1.";
  const command = strict({
    id: v.optional(words()),
    command: words(),
    timeout_ms: v.optional(count(), CHECK_TIMEOUT_MS),
    required: v.optional(flag(), true),
  });
  return v.object(
    {
      version: v.optional(v.literal(1, "must be 1.")),
      max_retries: v.optional(v.union([v.literal(0), count()], "must be a whole number, 0 or more.")),
      stall_timeout_ms: v.optional(count()),
      max_retry_backoff_ms: v.optional(count()),
      retry_jitter: v.optional(v.pipe(v.number(fraction), v.minValue(0, fraction), v.maxValue(1, fraction))),
      no_progress_turns: v.optional(count()),
      validation: v.nullish(strict({ commands: v.nullish(list(command)), fail_on_optional: v.optional(flag()) })),
    },
    "must be a table of settings.",
  );
}

function parseSettings(frontMatter: string, path: string, firstLine: number) {
  const lineCounter = new yaml.LineCounter();
  const document = yaml.parseDocument(frontMatter, { lineCounter, prettyErrors: false });
  const fail = (offset: number, cause: string) =>
    new ConfigError(path, lineCounter.linePos(offset).line + firstLine, cause);
  const [problem] = document.errors;
  if (problem) throw fail(problem.pos[0], `${problem.message}.`);
  const given: unknown = document.toJS()?.autopilot;
  if (given === undefined || given === null) return undefined;
  try {
    const settings = shapes.validate(settingsSchema(), given);
    return { settings, ignored: Object.keys(given).filter((key) => !(key in settings)) };
  } catch (error) {
    if (!(error instanceof OptionError)) throw error;
    const node = [error.path, error.path.slice(0, -1)]
      .map((keys) => document.getIn(["autopilot", ...keys], true))
      .find(yaml.isNode);
    throw fail(node?.range?.[0] ?? 0, new OptionError(["autopilot", ...error.path], error.problem).message);
  }
}

export const workflowPath = (workspace: string): string => join(workspace, "WORKFLOW.md");

/** The `autopilot` settings in the front matter of WORKFLOW.md, if it has any. Throws `ConfigError`. */
export function readWorkflow(workspace: string, state: string): Workflow | undefined {
  const path = workflowPath(workspace);
  const whole = readUserFile(path)?.replace(/\r\n?/g, "\n") ?? "";
  const text = whole.trimStart();
  const firstLine = whole.slice(0, whole.length - text.length).split("\n").length;
  const frontMatter = /^---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$/msy.exec(text)?.[1];
  if (frontMatter === undefined && /^---[ \t]*\n/.test(text) && /^autopilot:/m.test(text))
    throw new ConfigError(path, firstLine, "the front matter has no closing ---.");
  // Text that was copied from a web page may be indented with no-break spaces.
  const parsed = frontMatter && parseSettings(frontMatter.replaceAll("\u00a0", " "), path, firstLine);
  const stray = parsed ? -1 : withoutCode(whole).search(/^autopilot:[ \t]*\n\s+\w+:/m);
  if (stray >= 0)
    throw new ConfigError(
      path,
      whole.slice(0, stray).split("\n").length,
      "these settings have to stand between two lines of --- at the very top of the file.",
    );
  if (!frontMatter || !parsed) return undefined;
  const { validation, ...settings } = parsed.settings;
  const checks = (validation?.commands ?? []).map(({ command, timeout_ms, required }) => ({
    command,
    timeoutMs: timeout_ms,
    required: required || validation?.fail_on_optional === true,
  }));
  const limits = {
    maxRetries: settings.max_retries,
    stallMs: settings.stall_timeout_ms,
    maxBackoffMs: settings.max_retry_backoff_ms,
    jitter: settings.retry_jitter,
    stallRounds: settings.no_progress_turns,
  };
  return { path, frontMatter, trusted: isTrusted(state, path, frontMatter), checks, limits, ignored: parsed.ignored };
}
