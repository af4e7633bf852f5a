import { lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { redact } from "../../../audit/index.ts";
import { readUserFile } from "../../../config/index.ts";
import { isPathInside, type Options, policyNow } from "../../../policy/index.ts";
import { asData } from "./data.ts";

const FOLDERS = [".omx/handoffs", ".omg/handoffs"];
const MAX_FILES = 500;
const MAX_SHOWN = 2000;
/** More than is shown, so that a secret across the cut is still recognised. */
const MAX_REDACTED = 16_384;

function notesIn(workspace: string, folder: string): string[] {
  if (!lstatSync(join(workspace, folder), { throwIfNoEntry: false })?.isDirectory()) return [];
  const names = readdirSync(join(workspace, folder)).filter((name) => name.endsWith(".md"));
  return names.slice(-MAX_FILES).map((name) => `${folder}/${name}`);
}

/** The agent is shown nothing that it could not have read itself. */
function mayRead(path: string, options: Options): boolean {
  // Commands and examples need the parser, which has not been started.
  const rules = options.rules?.filter(({ command }) => !command).map((rule) => ({ ...rule, examples: undefined }));
  const use = { name: "read", text: path, isCommand: false, isUnknown: false };
  return (
    policyNow({ ...options, rules }).decideTool({ ...use, operations: [{ kind: "read", path }] }).verdict === "allow"
  );
}

export function latestHandoff(workspace: string, since: Date, options: Options): string[] {
  const [latest] = ["HANDOFF.md", ...FOLDERS.flatMap((folder) => notesIn(workspace, folder))]
    .flatMap((name) => {
      const stats = lstatSync(join(workspace, name), { throwIfNoEntry: false });
      return stats?.isFile() && stats.mtime >= since ? { name, time: stats.mtime } : [];
    })
    .sort((a, b) => b.time.getTime() - a.time.getTime());
  if (!latest || !isPathInside(workspace, latest.name)) return [];
  const path = join(workspace, latest.name);
  if (!mayRead(path, options)) return [];
  const text = readUserFile(path)?.slice(0, MAX_REDACTED).replaceAll("\r\n", "\n").trim();
  const day = latest.time.toISOString().slice(0, 10);
  return text ? [`Latest handoff, ${asData(latest.name, 200)} of ${day}: ${asData(redact(text), MAX_SHOWN)}`] : [];
}
