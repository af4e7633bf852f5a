import { posix } from "node:path";
import { redact } from "../../audit/index.ts";
import { configPaths, configSchema, parseConfig, readUserFile } from "../../config/index.ts";
import { reportFault } from "../../debug.ts";
import { currentSite, POLICY_FILE_RULE, type Site } from "../../hosts/adapters/setup/index.ts";
import { startRuntime } from "../../parser/index.ts";
import { OptionError, shapes, type UserRule } from "../../policy/index.ts";
import { claudeFiles } from "./claude.ts";
import { codexFiles } from "./codex.ts";
import { type Found, overlap, type RuleFile, startOf } from "./found.ts";
import { geminiFiles } from "./gemini.ts";

export const RULE_FILES = new Map<string, (site: Site) => RuleFile[]>([
  ["claude", claudeFiles],
  ["codex", codexFiles],
  ["gemini", geminiFiles],
]);

export interface Import {
  /** The rules that each of our files lacks. */
  readonly added: readonly { readonly path: string; readonly rules: readonly UserRule[] }[];
  /** How many it has already. */
  readonly present: number;
  readonly skipped: readonly {
    readonly file: string;
    readonly verdict: string;
    readonly rule: string;
    readonly why: string;
  }[];
}

type Placed = Found & { readonly file: RuleFile };

const rulesOf = ({ becomes }: Found): readonly UserRule[] => (typeof becomes === "string" ? [] : becomes);
const outranks = (one: Found, other: Found): boolean => (one.priority ?? 0) > (other.priority ?? 0);

function checked(found: Placed, schema: ReturnType<typeof configSchema>): Placed {
  const rules = rulesOf(found);
  if (rules.some(({ command = "" }) => redact(command) !== command)) return { ...found, becomes: "it holds a secret" };
  if (found.file.scope === "local" && found.verdict === "allow" && rules.some(({ command }) => !command))
    return { ...found, becomes: "it is yours alone and for one project, which only our rules for commands can be" };
  try {
    shapes.validate(schema, { rules });
    return found;
  } catch (error) {
    if (error instanceof OptionError)
      return { ...found, becomes: `as our rule it ${error.problem.replace(/\.$/, "")}` };
    throw error;
  }
}

/** With us a stop always wins, so one that the host lets an allow outrank takes that allow as an exception. */
function withExceptions(stop: Placed, allows: readonly Placed[]): Placed {
  if (stop.verdict === "allow" || typeof stop.becomes === "string") return stop;
  const winners = allows.filter((allow) => outranks(allow, stop)).flatMap(rulesOf);
  const becomes = stop.becomes.map((rule) => {
    const except = winners.flatMap(({ command, tool }) =>
      rule.command
        ? command && overlap(startOf(command), stop.start)
          ? command
          : []
        : tool && rule.tool?.includes("*")
          ? tool
          : [],
    );
    return except.length > 0 ? { ...rule, except } : rule;
  });
  const stopsAllowedCommands = stop.start && becomes.some(({ tool }) => tool) && winners.some(({ command }) => command);
  return {
    ...stop,
    becomes: stopsAllowedCommands ? "it would also stop the commands that higher rules allow" : becomes,
  };
}

function translated(files: readonly RuleFile[]): Placed[] {
  const schema = configSchema();
  // `install --sandbox` writes this rule, which is built in here.
  const theirs = (file: RuleFile) => file.read().filter(({ text }) => text !== POLICY_FILE_RULE);
  const read = files.flatMap((file) => theirs(file).map((found) => checked({ ...found, file }, schema)));
  const allows = read.filter(({ verdict, priority }) => verdict === "allow" && priority);
  const all = read.map((found) => withExceptions(found, allows));
  const lost = all.filter(({ verdict, becomes }) => verdict !== "allow" && typeof becomes === "string");
  // Without the stop that narrows it, an allow would let more through than it does in the host.
  return all.map((found) => {
    const isCarried = found.verdict === "allow" && typeof found.becomes !== "string";
    const stop = isCarried && lost.find((one) => overlap(one.start, found.start) && !outranks(found, one));
    return stop ? { ...found, becomes: `${stop.text} may narrow it, and could not be carried over` } : found;
  });
}

const identityOf = ({ reason, examples, source, owner, ...rule }: UserRule): string =>
  JSON.stringify(Object.entries(rule).sort(([a], [b]) => a.localeCompare(b)));

/** What importing a host's rules would add. Each rule keeps its reach: the user's go to their file, the project's to its. */
export async function planImport(host: string, onlyUser: boolean): Promise<Import> {
  await startRuntime();
  const site = currentSite();
  const { userPath, projectPath = "" } = configPaths({});
  const all = translated(RULE_FILES.get(host)?.(onlyUser ? { ...site, workspace: undefined } : site) ?? []);
  const cwd = posix.normalize((site.workspace ?? "").replaceAll("\\", "/"));
  const placed = all.flatMap((found) =>
    rulesOf(found).map((rule) => {
      // A person's own allows must not reach their colleagues, or their other projects.
      if (found.file.scope === "local" && rule.verdict === "allow") return { path: userPath, rule: { ...rule, cwd } };
      return { path: found.file.scope === "user" ? userPath : projectPath, rule };
    }),
  );
  let present = 0;
  const added = [...new Set(placed.map(({ path }) => path))].flatMap((path) => {
    const known = new Set(parseConfig(readUserFile(path) ?? "", path).rules?.map(identityOf));
    const wanted = new Map(
      placed.flatMap((one) => (one.path === path ? [[identityOf(one.rule), one.rule] as const] : [])),
    );
    const rules = [...wanted].flatMap(([identity, rule]) => (known.has(identity) ? [] : rule));
    present += wanted.size - rules.length;
    return rules.length > 0 ? { path, rules } : [];
  });
  const skipped = all.flatMap(({ file, verdict, text, becomes }) =>
    typeof becomes === "string" ? { file: file.path, verdict, rule: redact(text), why: redact(becomes) } : [],
  );
  return { added, present, skipped };
}

/** For `install`: a line that offers the import, if it would add anything. It never rejects. */
export async function importHint(host: string): Promise<string[]> {
  if (!RULE_FILES.has(host)) return [];
  try {
    const count = (await planImport(host, false)).added.flatMap(({ rules }) => rules).length;
    return count > 0
      ? [
          `Found permission rules in ${host}'s settings. \`omx-policy init --from ${host}\` would add ${count} to your config.`,
        ]
      : [];
  } catch (error) {
    return [`The permission rules of ${host} could not be read: ${reportFault(error)}`];
  }
}
