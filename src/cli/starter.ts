import { dirname, relative } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { configPaths, parseConfig, writeAtomically } from "../config/index.ts";
import { applyChange, JsonFile, planChanges } from "../hosts/adapters/setup/index.ts";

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

const modeFor = (isUser: boolean): number => (isUser ? 0o600 : 0o666);

/** A config that is missing begins as the starter. None is written unless all are valid afterwards. */
export function editConfigs(edits: readonly (readonly [string, (file: JsonFile) => void])[], dryRun: boolean) {
  const isOwn = (path: string) => path === configPaths({}).userPath;
  const changes = planChanges(
    edits.map(([path, change]) => ({
      path,
      edit(text = starter(schemaFor(path, isOwn(path)), isOwn(path))) {
        const file = new JsonFile(path, text);
        change(file);
        parseConfig(file.text, path);
        return file.text;
      },
    })),
  );
  for (const change of dryRun ? [] : changes) {
    if (change.before === undefined) writeAtomically(change.path, change.after ?? "", modeFor(isOwn(change.path)));
    else applyChange(change);
  }
  return changes;
}
