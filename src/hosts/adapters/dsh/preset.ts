import { join } from "node:path";
import { ConfigError, readUserFile, sha256 } from "../../../config/index.ts";
import { pathFrom } from "../plugin-setup/index.ts";
import type { FileChange, Finding, Site } from "../setup/index.ts";
import { pluginUrl } from "./loader.ts";

export const dshHome = (site: Site): string => pathFrom(site, "DSH_HOME") ?? join(site.home, ".dsh");

const presetFolder = (site: Site): string => join(dshHome(site), ".agent-presets", "omx-lifecycle");

const ABOUT = `name: Lifecycle
description: The standard agent, with a plan that you approve and a check that has to pass.
`;

const rows = (site: Site): string => `- id: omx-lifecycle
  name: ${JSON.stringify(pluginUrl(site))}
  inject: [agentPresets, commands, systemPrompt]
  config:
    extends: standard
`;

const digest = (text: string): string => sha256(text).slice(0, 16);

/** The digest tells a file that any version of ours wrote from one that the person has changed. */
const signed = (body: string): string =>
  `# Written by omx-policy (${digest(body)}). It is not updated once you edit it.\n${body}`;

function isEdited(text: string): boolean {
  const [head = "", ...body] = text.split(/\r?\n/);
  return head !== signed(body.join("\n")).split("\n")[0];
}

interface PresetFile {
  readonly name: string;
  readonly path: string;
  readonly found: string | undefined;
  readonly wanted: string;
}

function presetFiles(site: Site): PresetFile[] {
  return Object.entries({ "preset.yml": ABOUT, "agent.cordis.yml": rows(site) }).map(([name, body]) => {
    const path = join(presetFolder(site), name);
    return { name, path, found: readUserFile(path), wanted: signed(body) };
  });
}

const isTheirs = ({ found }: PresetFile): boolean => found !== undefined && isEdited(found);

const isCurrent = ({ found, wanted }: PresetFile): boolean => found?.replaceAll("\r\n", "\n") === wanted;

/** Named by its contents, so that no backup replaces another. */
const backUp = ({ state }: Site, { name, found }: PresetFile): FileChange[] =>
  found === undefined
    ? []
    : [{ path: join(state, "backups", "dsh-preset", `${digest(found)}.${name}`), edit: () => found }];

const updated = (site: Site, files: readonly PresetFile[]): FileChange[] =>
  files.flatMap((file) =>
    isCurrent(file) ? [] : [...backUp(site, file), { path: file.path, edit: () => file.wanted }],
  );

/** Throws `ConfigError` if the person has edited the preset. */
export function installPreset(site: Site): FileChange[] {
  const files = presetFiles(site);
  const edited = files.find(isTheirs);
  const advice = "To start afresh, run `omx-policy uninstall dsh --preset` first, which keeps a backup.";
  if (edited) throw new ConfigError(edited.path, undefined, `has been edited, so it is not replaced. ${advice}`);
  return updated(site, files);
}

/** Keeps a preset that is there in step with the guard. An edited one must not keep the guard from being installed. */
export const refreshPreset = (site: Site): FileChange[] =>
  updated(
    site,
    presetFiles(site).filter((file) => file.found !== undefined && !isTheirs(file)),
  );

/** The folder goes too, since the host would list it as a broken preset. */
export const removePreset = (site: Site): FileChange[] =>
  presetFiles(site).flatMap((file) => [
    ...(isTheirs(file) ? backUp(site, file) : []),
    { path: file.path, ownsFolder: true, edit: () => undefined },
  ]);

export function presetFindings(site: Site): Finding[] {
  const files = presetFiles(site);
  if (files.every(({ found }) => found === undefined)) return [];
  const where = `The lifecycle preset is in ${presetFolder(site)}`;
  if (files.every(isCurrent)) return [{ level: "ok", text: `${where}.` }];
  const state = files.some(isTheirs)
    ? "edited, so it is not updated"
    : "out of date. Run `omx-policy install dsh --preset`";
  return [{ level: "note", text: `${where}. It is ${state}.` }];
}
