import type { CommandNode, JudgedEffect } from "../../../policy/index.ts";

const RUNS_CODE = new Set<JudgedEffect["kind"]>(["run", "verify", "install"]);
/** The only ways to run a project's code that the original leaves to an untrusted worker. */
const PACKAGE_STEP = /^(?:npm|pnpm|yarn) (?:test|install|add|update) /;
/** We find harm in their code where we know it, which does not show that there is none. */
const INTERPRETER =
  /^(?:node|nodejs|bun|deno|tsx|(?:i?python|pypy|ruby|perl|php|lua)[\d.]*|py|irb|pry|rake|rails|artisan|django-admin|flask) (?!(?:--version|-V|-v) $)/;
const REWRITES_HISTORY =
  /^git (?:-[Cc] \S+ |-\S+ )*(?:rebase |commit (?:.* )?--am(?:e|en|end)? |(?:branch|tag) (?:.* )?(?:-[a-z]*[dD][a-z]*|--delete) |(?:checkout|switch|branch|tag) (?:.* )?(?:-[BCM]|--force-create) |(?:branch|tag) (?:.* )?(?:-f|--force) )/;

/** Why an untrusted worker may not run one of these, although the profile `subagent` allows it. */
export function objectionTo(commands: readonly CommandNode[]): string | undefined {
  for (const { argv, effects, commands: inner } of commands) {
    const [program = "", ...words] = argv;
    const name = program.replace(/^.*[\\/]|\.exe$/gi, "");
    if (PACKAGE_STEP.test(`${argv.join(" ")} `)) continue;
    const line = `${[name, ...words].join(" ")} `;
    if (INTERPRETER.test(line) || effects.some(({ kind }) => RUNS_CODE.has(kind)))
      return `\`${name}\` runs code that cannot be shown to be harmless.`;
    if (!/^(?:curl|wget|git)$/.test(name) && effects.some(({ rule }) => rule === "network-read"))
      return `\`${name}\` reaches another machine, perhaps in the user's name.`;
    if (name === "shred") return "`shred` destroys files.";
    if (REWRITES_HISTORY.test(line)) return "`git` rewrites history or removes a name for it.";
    if (effects.some(({ access }) => access === "permissions")) return `\`${name}\` changes permissions.`;
    const objection = objectionTo(inner);
    if (objection) return objection;
  }
  return undefined;
}
