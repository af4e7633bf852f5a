// The syntax is that of Claude Code's page "Configure permissions".
import { dirname, join } from "node:path";
import { ConfigError } from "../../config/index.ts";
import { JsonFile, type Site } from "../../hosts/adapters/setup/index.ts";
import type { UserRule, Verdict } from "../../policy/index.ts";
import {
  ALLOWS_ANY_COMMAND,
  type Found,
  isTextList,
  NEEDS_NO_RULE,
  type RuleFile,
  startingWith,
  startOf,
  whyNotWords,
} from "./found.ts";

type Becomes = Found["becomes"];

/** Claude Code asks for these whatever a rule with a wildcard says. */
const FIND_ACTIONS = ["-delete", "-exec", "-execdir", "-ok", "-okdir"].map((action) => `find ${action}`);

function command(verdict: Verdict, written: string): Becomes {
  const pattern = written.trim().replace(/:\*$/, " *");
  const start = pattern.replace(/\s+\*$/, "");
  if (/^\w+:\S/.test(start)) return "it is about one of the tool's parameters";
  const why = whyNotWords(start);
  if (why) return why;
  // Its wildcard takes any number of words, and ours part of one. Options may stand anywhere in our stops.
  const words = verdict === "allow" ? start : start.replace(/ \*(?=(?: +(?:\*|-\S+))+$)/g, "");
  if (/\*./.test(verdict === "allow" ? words : words.replace(/^\*(?=(?: -\S+)+$)/, "")))
    return "a wildcard in the middle may stand for several words";
  if (verdict !== "allow") return [{ verdict, command: words }];
  if (!pattern.endsWith("*")) return [{ verdict, command: words, exact: true }];
  return [{ ...startingWith(verdict, words), ...(startOf(words)[0] === "find" && { except: FIND_ACTIONS }) }];
}

/** `root` is where a pattern that starts with one `/` begins. A bare name matches at any depth, as in .gitignore. */
function globOf(pattern: string, root: string): string {
  const glob = pattern.replace(/[{}()]/g, "\\$&").replace(/(?<=.)\/$/, "");
  if (glob.startsWith("//"))
    return process.platform === "win32" ? glob.replace(/^\/\/([a-z])\//i, "$1:/") : glob.slice(1);
  if (glob.startsWith("/")) return root ? root + glob : glob.slice(1);
  if (glob.startsWith("./")) return glob.slice(2);
  return /\/|^~$|^\*\*$/.test(glob) ? glob : `**/${glob}`;
}

function path(verdict: Verdict, tool: string, pattern: string, root: string): Becomes {
  if (pattern.startsWith("!")) return 'it is negated. Put it in the "except" of the rule that it narrows';
  const glob = globOf(pattern, root);
  const key = tool === "Read" ? "read" : "write";
  const isWild = /[*?[]/.test(glob);
  // In .gitignore a pattern that matches a folder takes in what is below it.
  if (verdict !== "allow") return [{ verdict, [key]: isWild && !glob.endsWith("**") ? `${glob}{,/**}` : glob }];
  if (root && /^\/[^/]/.test(pattern)) return "it is for Claude Code's own folder";
  if (tool === "Read")
    return isWild ? "reading needs no rule of ours, and this one would unlock secrets" : [{ verdict, read: glob }];
  if (tool !== "Edit") return "only Read and Edit rules allow paths";
  if (!/^(?:[~/]|\w:|\.\.\/)/.test(glob)) return "editing the workspace needs no rule of ours";
  // Claude Code still asks for files such as .git/config and .bashrc.
  const folder = isWild ? glob.replace(/\/[^/]*[*?[].*$/, "") : glob;
  return [{ verdict, write: glob, except: [`${folder}/**/.*`, `${folder}/**/.*/**`] }];
}

const EDITING = ["Edit", "Write", "MultiEdit", "NotebookEdit"];
const isShell = (tool: string): boolean => tool === "Bash" || tool === "PowerShell";

function wholeTool(verdict: Verdict, tool: string): Becomes {
  const [, server = "", name] = /^mcp__(.+?)(?:__(.+))?$/.exec(tool) ?? [];
  if (verdict === "allow" && server.includes("*")) return "an allow must name one server";
  if (server) return [{ verdict, tool: `mcp__${server}__${name ?? "*"}` }];
  if (verdict === "allow") return isShell(tool) ? ALLOWS_ANY_COMMAND : NEEDS_NO_RULE;
  return (tool === "Edit" ? EDITING : [tool]).map((one): UserRule => ({ verdict, tool: one }));
}

function translate(verdict: Verdict, text: string, root: string): Found {
  const [, tool, inner] = /^([\w*.-]+)(?:\((.*)\))?$/s.exec(text.trim()) ?? [];
  const found = (becomes: Becomes, start?: readonly string[]): Found => ({ text, verdict, becomes, start });
  if (tool === undefined) return found("it is not of the form Tool or Tool(pattern)");
  if (!inner || inner === "*") return found(wholeTool(verdict, tool));
  if (isShell(tool)) return found(command(verdict, inner), startOf(inner));
  if (tool === "Read" || EDITING.includes(tool)) return found(path(verdict, tool, inner, root));
  if (tool !== "WebFetch" || !inner.startsWith("domain:"))
    return found(`our rules cannot match the arguments of ${tool}`);
  if (verdict === "allow") return found("fetching needs no rule of ours, and one for the host would allow uploads too");
  return found([{ verdict, host: inner.slice("domain:".length) }]);
}

function rulesIn(file: string, root: string): Found[] {
  const settings = new JsonFile(file);
  const listed = (key: string) => {
    const list = settings.list(["permissions", key]);
    if (!isTextList(list)) throw new ConfigError(file, undefined, `"permissions.${key}" must be a list of text.`);
    return list;
  };
  // Its `additionalDirectories` need no rule: the hook reads them there.
  return (["deny", "ask", "allow"] as const).flatMap((verdict) =>
    listed(verdict).map((text) => translate(verdict, text, root)),
  );
}

export function claudeFiles({ env, home, workspace }: Site): RuleFile[] {
  const file = (scope: RuleFile["scope"], at: string): RuleFile => ({
    scope,
    path: at,
    read: () => rulesIn(at, scope === "user" ? dirname(at).replaceAll("\\", "/") : ""),
  });
  const inProject = (name: string) => join(workspace ?? "", ".claude", name);
  return [
    file("user", join(env.CLAUDE_CONFIG_DIR || join(home, ".claude"), "settings.json")),
    ...(workspace
      ? [file("project", inProject("settings.json")), file("local", inProject("settings.local.json"))]
      : []),
  ];
}
