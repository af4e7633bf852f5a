import { statSync } from "node:fs";
import { join, posix } from "node:path";
import { reportFault } from "../../../debug.ts";
import { type JudgedCall, type LogFormat, nameIn, openLog, type Scene, sessionLogPath } from "../session/index.ts";
import { asData } from "./data.ts";
import { projectText } from "./project-text.ts";

const NAME = "AGENTS.md";
const MAX_SHOWN = 3000;
const MAX_BYTES = 1024 * 1024;
/** For one call. The other folders come with later calls. */
const MAX_FOLDERS = 32;
const MAX_FILES = 3;

/** The files that each agent of a session has been given. An event without any forgets them all. */
const TOLD: LogFormat<{ readonly told?: readonly string[] }, readonly string[]> = {
  version: 1,
  initial: [],
  apply: (known, { told }) => (told ? [...known, ...told] : []),
};

const logOf = (scene: Scene) => openLog(sessionLogPath(scene, "instructions"), TOLD);

/** The host loads the one at the root. */
function nearest(workspace: string, folder: string): string[] {
  if (folder === ".") return [];
  const name = `${folder}/${NAME}`;
  const stats = statSync(join(workspace, name), { throwIfNoEntry: false });
  return stats?.isFile() && stats.size <= MAX_BYTES ? [name] : nearest(workspace, posix.dirname(folder));
}

function newInstructions(scene: Scene, { decision }: JudgedCall): string[] {
  const { workspace, agent = "" } = scene;
  const touched = decision.effects
    .filter(({ kind, via }) => (kind === "read" || kind === "write" || kind === "delete") && via.length === 0)
    .flatMap(({ path }) => (path && nameIn(workspace, path)) || [])
    // A dependency's instructions are for those who work on it.
    .filter((name) => !/(?:^|\/)(?:node_modules|vendor|site-packages|\.git)\//.test(name));
  const folders = [...new Set(touched.map((name) => posix.dirname(name)))].slice(0, MAX_FOLDERS);
  const found = [...new Set(folders.flatMap((folder) => nearest(workspace, folder)))];
  if (found.length === 0 || scene.readsInstructions?.(workspace)) return [];
  const log = logOf(scene);
  const known = log.read();
  const news = found.filter((name) => !known.includes(`${agent} ${name}`)).slice(0, MAX_FILES);
  if (news.length > 0) log.append({ told: news.map((name) => `${agent} ${name}`) });
  return news.flatMap((name) => {
    const text = touched.includes(name) ? undefined : projectText(scene, name);
    const rest = text && text.length > MAX_SHOWN ? " Read that file for the rest." : "";
    const heading = `omx-policy: The project's conventions for this folder and those below it, from ${asData(name, 200)}`;
    return text ? `${heading}: ${asData(text, MAX_SHOWN)}${rest}` : [];
  });
}

/** The nearest `AGENTS.md` of each file that a call touches, once. A fault here must not cost the call. */
export function nestedInstructions(scene: Scene, judged: JudgedCall): string[] {
  try {
    return newInstructions(scene, judged);
  } catch (error) {
    reportFault(error);
    return [];
  }
}

/** After a compaction the model no longer has them. */
export const forgetInstructions = (scene: Scene): void => void logOf(scene).append({});
