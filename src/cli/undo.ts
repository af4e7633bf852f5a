import { basename, dirname, join, resolve, sep } from "node:path";
import type { Command } from "commander";
import { readConfig } from "../config/index.ts";
import { canonicalizeTargetPath, foldersOf, printable } from "../policy/index.ts";
import { isWithin } from "../policy/paths/index.ts";
import * as undo from "../undo/index.ts";
import { counted, localTime, shortened } from "./log/index.ts";
import { paint, printJson } from "./terminal.ts";

const EXAMPLES = `
Gates save the files that git could not bring back, before a call that could destroy them and at each prompt.
"last" is what was lost in the latest turn. What a restore overwrites is saved first, so it can be undone too.
An agent may only list, or use --missing or --dry-run. The exit status is 1 if a file was not restored.

Examples:
  omx-policy undo
  omx-policy undo last --dry-run
  omx-policy undo 7kq2m9xd src/notes.md`;

interface Flags {
  readonly json?: boolean;
  readonly dryRun?: boolean;
  readonly missing?: boolean;
}

const print = (lines: readonly string[]): void => void process.stdout.write(lines.map((line) => `${line}\n`).join(""));

function saveLines(site: undo.Site, save: undo.Save, list: undo.FileList | undefined): string[] {
  const what = save.command ? shortened(save.command, 100) : `a prompt in ${save.host}`;
  const files = list && `${counted(list.files.length, "file")}: ${undo.firstFew(site.workspace, list.files)}`;
  const details = [
    ...(list?.files.length === 0 ? [] : [files ?? "Its list of files is damaged."]),
    ...(list?.leftOut.length ? [`Left out: ${undo.leftOutText(site, list.leftOut)}`] : []),
  ];
  return [
    `${printable(save.id)}  ${paint("dim", localTime(save.time))}  before ${printable(what)}`,
    ...details.map((line) => `          ${printable(line)}`),
  ];
}

const saveAsJson = ({ id, time, kind, host, session, command }: undo.Save, list: undo.FileList | undefined) => ({
  ...{ id, time: new Date(time), kind, host, session, command },
  files: list?.files.map(({ path, size, stagedId }) => ({ path, size, staged: stagedId ? true : undefined })),
  leftOut: list?.leftOut,
});

function listSaves(site: undo.Site, { json }: Flags): void {
  const all = [...site.saves.of(site.workspace)].flatMap((save) => {
    const list = site.saves.listOf(save);
    return list?.files.length === 0 && list.leftOut.length === 0 ? [] : { save, list };
  });
  if (json) printJson(all.map(({ save, list }) => saveAsJson(save, list)));
  else if (all.length === 0) print([`Nothing is saved for ${printable(site.workspace)}.`]);
  else print(all.flatMap(({ save, list }) => saveLines(site, save, list)));
}

function restoredLines(
  { workspace }: undo.Site,
  result: undo.Restored,
  renamed: Choice["renamed"],
  { dryRun }: Flags,
): string[] {
  const { restored, skipped, saved } = result;
  const shown = (path: string) => undo.shortPath(workspace, path);
  const [back, over] = dryRun ? ["Would bring back", "Would overwrite"] : ["Brought back", "Overwrote"];
  return [
    ...restored.map(({ path, from, replaced }) => `${replaced ? over : back} ${shown(path)} (from ${from})`),
    ...skipped.map(({ path, why }) => `Not restored: ${shown(path)}: ${why}.`),
    ...renamed.map(({ path, to }) => `Left alone: ${shown(path)} was renamed to ${shown(to)}.`),
    ...(renamed.length > 0 ? ["To get an old name back: omx-policy undo last PATH"] : []),
    ...(saved ? [`What was overwritten is saved: omx-policy undo ${saved} puts it back.`] : []),
    ...(restored.length + skipped.length + renamed.length === 0
      ? ["Nothing to restore: the saved files are as they were."]
      : []),
  ].map(printable);
}

/** A path as it is written, and with its folders resolved, since a saved path goes through no link. */
function spellingsOf(path: string): string[] {
  const absolute = resolve(path);
  const real = join(canonicalizeTargetPath(dirname(absolute), ".") ?? dirname(absolute), basename(absolute));
  return [absolute, real].map((one) => one.replaceAll(sep, "/"));
}

interface Choice {
  readonly versions: readonly undo.Version[];
  /** The files that `last` passed over, since they only have another name. */
  readonly renamed: readonly { readonly path: string; readonly to: string }[];
}

function choose(site: undo.Site, id: string, paths: readonly string[], flags: Flags): Choice {
  const versions = new undo.Versions(site);
  const { saves } = site;
  const named = paths.map(spellingsOf);
  const covers = (spellings: string[], { file }: undo.Version) => spellings.some((one) => isWithin(one, file.path));
  const isNamed = (version: undo.Version) => named.length === 0 || named.some((one) => covers(one, version));
  const save = saves.withId(id);
  const searched = id === "last" ? [...saves.of(site.workspace)] : save ? [save] : [];
  if (searched.length === 0)
    throw new Error(
      id === "last" ? `nothing is saved for ${site.workspace}.` : `there is no save ${id}. omx-policy undo lists them.`,
    );
  const unknown = named.findIndex(
    (spellings) => !searched.some((one) => versions.of(one)?.some((version) => covers(spellings, version))),
  );
  if (unknown >= 0) throw new Error(`${paths[unknown]} is not in ${save ? `the save ${id}` : "any save"}.`);
  if (!save) {
    const renames = named.length > 0 ? undefined : new undo.Renames(site, searched, versions);
    const lost = undo.lastLoss(searched, versions, (one) => isNamed(one) && !(flags.missing && one.now), renames);
    return { versions: lost, renamed: [...(renames?.found ?? [])].map(([path, to]) => ({ path, to })) };
  }
  const all = versions.of(save);
  if (!all) throw new Error(`the save ${id} is damaged: its list of files cannot be read.`);
  const isWanted = (one: undo.Version) => (named.length > 0 ? isNamed(one) : !undo.isInLiveRepository(one));
  return { versions: all.filter((one) => isWanted(one) && versions.differs(one)), renamed: [] };
}

function restoreSave(site: undo.Site, { versions, renamed }: Choice, here: string, flags: Flags): void {
  const chosen = versions.toSorted((a, b) => (a.path < b.path ? -1 : 1));
  const result = undo.restore(site, chosen, { missingBelow: flags.missing ? here : undefined, dryRun: flags.dryRun });
  if (flags.json) printJson({ ...result, ...(renamed.length > 0 && { renamed }), dryRun: flags.dryRun === true });
  else print(restoredLines(site, result, renamed, flags));
  if (result.skipped.length > 0) process.exitCode = 1;
}

function run(id: string | undefined, paths: readonly string[], flags: Flags): void {
  const { state, workspace: here = process.cwd() } = foldersOf({});
  const saves = new undo.Saves(state);
  // An agent's restore is judged by where it runs, so it stays there.
  const owner = id && !flags.missing ? saves.withId(id)?.workspace : undefined;
  const workspace = owner ?? saves.workspaceAround(here) ?? here;
  const site = new undo.Site(workspace, readConfig({ workspace }));
  if (id === undefined) listSaves(site, flags);
  else restoreSave(site, choose(site, id, paths, flags), here, flags);
}

export function addUndo(program: Command): void {
  program
    .command("undo")
    .description("list the saves of this workspace, or restore one")
    .argument("[id]", 'a save, or "last"')
    .argument("[paths...]", "restore only these files and folders")
    .option("--missing", "only bring back files that are missing")
    .option("--dry-run", "only say what would be restored")
    .option("--json", "print JSON")
    .addHelpText("after", EXAMPLES)
    .action(run);
}
