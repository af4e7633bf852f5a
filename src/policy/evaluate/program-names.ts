import { findProgram, groups, type Program } from "../catalogue/index.ts";
import { hasDrive, ignoresCase, type Machine, parentOf } from "../paths/index.ts";

type Platform = Pick<Machine, "platform">;

const WINDOWS_EXTENSION = /\.(?:exe|com|cmd|bat|ps1)$/i;
/** Folders outside the workspace whose programs are what their names say. */
const INSTALLED =
  /\/(?:s?bin|shims|libexec|\.bin|condabin|gnubin|games|Scripts|\.claude\/local|platform-tools|[sS]dk\/(?:emulator|build-tools\/[\d.]+))$/;
const INSTALLED_ON_WINDOWS =
  /^(?:[A-Z]:|\/mnt\/[a-z])\/(?:Windows(?!\/Temp)|Program Files[^/]*|ProgramData|Python[\d.]*|tools|Users\/[^/]+\/(?:scoop|\.dotnet|\w*(?:conda|forge)3?|AppData\/(?:Local\/(?!Temp)|Roaming\/)[^/]+))\//i;

let spellings: Map<string, string> | undefined;

/** Windows programs are also run from WSL, where only their extension gives them away. */
const isForWindows = (word: string, { platform }: Platform): boolean =>
  platform === "win32" || hasDrive(word) || /\.(?:exe|cmd|bat)$/i.test(word);

export const isProgramPath = (word: string, machine: Platform): boolean =>
  word.includes("/") || (word.includes("\\") && isForWindows(word, machine));

/** The catalogue's name for the program that a word runs: `git` for `/usr/bin/git` and for `C:\Git\cmd\Git.exe`. */
export function programName(word: string, machine: Platform): string {
  const isWindows = isForWindows(word, machine);
  const file = word.slice(Math.max(word.lastIndexOf("/"), isWindows ? word.lastIndexOf("\\") : -1) + 1);
  if (!isWindows && !ignoresCase(machine)) return file;
  const name = isWindows ? file.replace(WINDOWS_EXTENSION, "") : file;
  if (findProgram(name)) return name;
  spellings ??= new Map(groups().flatMap(({ programs }) => programs.map((known) => [known.toLowerCase(), known])));
  const folded = spellings.get(name.toLowerCase()) ?? name.toLowerCase();
  return findProgram(folded) ? folded : file;
}

export function entryFor(word: string, machine: Platform): Program | undefined {
  return findProgram(word) ?? findProgram(programName(word, machine));
}

export const isInstalled = (path: string): boolean => INSTALLED.test(parentOf(path)) || INSTALLED_ON_WINDOWS.test(path);
