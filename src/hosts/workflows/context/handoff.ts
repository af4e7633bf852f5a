import { lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Scene } from "../session/index.ts";
import { asData } from "./data.ts";
import { projectText } from "./project-text.ts";

const FOLDERS = [".omx/handoffs", ".omg/handoffs"];
const MAX_FILES = 500;
const MAX_SHOWN = 2000;

function notesIn(workspace: string, folder: string): string[] {
  if (!lstatSync(join(workspace, folder), { throwIfNoEntry: false })?.isDirectory()) return [];
  const names = readdirSync(join(workspace, folder)).filter((name) => name.endsWith(".md"));
  return names.slice(-MAX_FILES).map((name) => `${folder}/${name}`);
}

export function latestHandoff(scene: Scene, since: Date): string[] {
  const { workspace } = scene;
  const [latest] = ["HANDOFF.md", ...FOLDERS.flatMap((folder) => notesIn(workspace, folder))]
    .flatMap((name) => {
      const stats = lstatSync(join(workspace, name), { throwIfNoEntry: false });
      return stats?.isFile() && stats.mtime >= since ? { name, time: stats.mtime } : [];
    })
    .sort((a, b) => b.time.getTime() - a.time.getTime());
  if (!latest) return [];
  const text = projectText(scene, latest.name);
  const day = latest.time.toISOString().slice(0, 10);
  return text ? [`Latest handoff, ${asData(latest.name, 200)} of ${day}: ${asData(text, MAX_SHOWN)}`] : [];
}
