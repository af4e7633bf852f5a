import { existsSync } from "node:fs";
import { dirname, relative } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Command } from "commander";
import { configPaths, writeAtomically } from "../config/index.ts";
import { printable } from "../policy/index.ts";
import { printJson } from "./terminal.ts";

const EXAMPLES = `
Examples:
  omx-policy init           write .omx-policy.json in this workspace
  omx-policy init --user    write your own config, for every project`;

const starter = (schema: string | undefined, isUser: boolean): string => `// ${
  isUser
    ? "Your omx-policy config, for every project."
    : "This project's omx-policy config. It can only tighten until a person runs `omx-policy trust`."
}
// \`omx-policy explain '<command>'\` prints the line that would change a verdict.
{${schema ? `\n  "$schema": ${JSON.stringify(schema)},` : ""}
  "version": 1,

  // read-only, subagent, default or autopilot.
  // "profile": "default",

  // Deny beats ask beats allow, in any order.
  "rules": [
    // { "verdict": "deny", "command": "terraform apply", "reason": "Deploys go through CI." },
    // { "verdict": "ask", "write": "migrations/**" },
    // { "verdict": "allow", "command": "docker compose up", "examples": { "match": ["docker compose up -d"] } },
    // { "verdict": "allow", "rule": "vcs-push" },
    // { "verdict": "allow", "write": "~/notes/**" },
    // { "verdict": "deny", "host": "*.internal.example" },
  ],

  // "secretPaths": ["config/production.yml"],
  // "protectedPaths": [".github/workflows/**"],
  // "extraWorkspaces": ["../shared-library"],
}
`;

/** A project's file is shared, so it names the schema only where the project has this package itself. */
function schemaFor(path: string, isUser: boolean): string | undefined {
  const schema = fileURLToPath(new URL("../config.schema.json", import.meta.url));
  const fromFile = relative(dirname(path), schema).replaceAll("\\", "/");
  return isUser
    ? pathToFileURL(schema).href
    : fromFile.startsWith("node_modules/omx-policy/")
      ? `./${fromFile}`
      : undefined;
}

export function addInit(program: Command): void {
  program
    .command("init")
    .description("write a commented starter config")
    .option("--user", "write your own config instead of this project's")
    .option("--json", "print JSON")
    .addHelpText("after", EXAMPLES)
    .action(({ user = false, json }: { user?: boolean; json?: boolean }) => {
      const { userPath, projectPath } = configPaths({});
      const path = user ? userPath : projectPath;
      if (!path) throw new Error("this folder is not a workspace. Run it in a project, or give --user.");
      if (existsSync(path)) throw new Error(`${path} already exists, and was left as it is.`);
      writeAtomically(path, starter(schemaFor(path, user), user), user ? 0o600 : 0o666);
      if (json) printJson({ path });
      else process.stdout.write(`Wrote ${printable(path)}\n`);
    });
}
