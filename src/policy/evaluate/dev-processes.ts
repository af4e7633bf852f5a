import { findProgram } from "../catalogue/index.ts";
import { type Action, DIGITS, type ProcessChoice, prefixOf, type Value } from "../effects/index.ts";
import { nameOf } from "../paths/index.ts";
import { type Files, isLocal } from "./files.ts";
import { holdsWork, isDevPort, mayNameOwnProgram, namesDevServer, USUAL_HOSTS } from "./process-names.ts";
import { requiredWords } from "./process-patterns.ts";
import { ProcessTable } from "./process-table.ts";

const SCRIPT = /\w\.(?:[cm]?[jt]sx?|py|rb|php|sh|go|jar|exs|lua|pl|r|dll)$/i;
const BUILD_FOLDERS = ["", "bin/", "build/", "dist/", "target/debug/", "target/release/"];
const BUILT_PROGRAM = /(?:^|\/)target\/(?:debug|release)\/\w|^\.\/\w/;
/** A project may have a file of such a name, but the pattern matches far more. */
const RUNTIME = /^(?:node|bun|deno|python[\d.]*|java|ruby|php|perl|dotnet|\w{0,2}sh|npm|npx|yarn|pnpm)$/;

type Stopper = Files & { readonly hasJobs: boolean };

/** Tells the processes of the project from all others. */
class DevProcesses {
  private readonly table: ProcessTable;

  constructor(private readonly files: Stopper) {
    this.table = new ProcessTable(files.analysis);
  }

  includes(target: Value): boolean {
    const choices = target.origin?.processes;
    if (target.kind === "known") return target.text === "" || target.text.startsWith("%") || this.hasId(target.text);
    if (!choices?.length) return prefixOf(target).startsWith("%");
    // A leading minus names the process group, which for a process that leads none is an error.
    const isWholeId =
      target.kind === "glob"
        ? target.pattern
            .replace(/^-/, "")
            .split("\n")
            .every((line) => line === DIGITS)
        : /^-?$/.test(target.prefix + target.suffix);
    return isWholeId && choices.every((choice) => this.hasChoice(choice));
  }

  private hasChoice(choice: ProcessChoice): boolean {
    if (choice.by === "port") return isDevPort(choice.text);
    if (choice.by === "file") return this.hasPidFile(choice.text);
    if (choice.by !== "command") return choice.by === "job";
    return choice.patterns.some((pattern) => requiredWords(pattern).every((words) => this.hasCommand(words)));
  }

  private mustStay(pid: string): boolean {
    return holdsWork(this.table.commandLine(pid)) || this.table.isAgentOrParent(pid);
  }

  private hasId(pid: string): boolean {
    const { table } = this;
    if (!/^[1-9]\d*$/.test(pid) || pid === "1" || !table.isComplete) return false;
    return !table.exists(pid) || (table.runsInWorkspace(pid) && !this.mustStay(pid));
  }

  /** A daemon may have left the workspace, so it is enough that the project keeps its id. */
  private hasPidFile(path: string): boolean {
    const { files, table } = this;
    if (!files.locate(path).every(isLocal) || /^(?:postmaster|mysql|mongo|redis)/.test(nameOf(path))) return false;
    const mayStop = (pid: string) =>
      /^[1-9]\d*$/.test(pid) && pid !== "1" && !(table.isComplete && table.exists(pid) && this.mustStay(pid));
    return files.versions(path).every((version) => {
      if (version.kind === "text" && version.value.kind === "known")
        return version.value.text.split(/\s+/).filter(Boolean).every(mayStop);
      const lines = version.kind === "text" ? [version.value] : version.kind === "lines" ? version.lines : undefined;
      return lines?.every(
        ({ origin }) => origin?.job || origin?.processes?.every((one) => one.by !== "file" && this.hasChoice(one)),
      );
    });
  }

  private isProjectFile(word: string): boolean {
    const { files } = this;
    const isHere = (path: string) => files.locate(path).every(isLocal);
    if (SCRIPT.test(word) || BUILT_PROGRAM.test(word)) return isHere(word);
    if (word.length < 4 || RUNTIME.test(nameOf(word))) return false;
    // In a workspace `shop`, `shop-api` is one of its programs, while `shop` alone matches the editor that has it open.
    const project = nameOf(files.analysis.boundary.roots.workspace ?? "");
    if (project.length > 3 && (word.startsWith(`${project}-`) || word.startsWith(`${project}_`))) return true;
    const paths = word.includes("/") ? [word] : BUILD_FOLDERS.map((folder) => folder + word);
    return paths.some((path) => files.exists(path) && !files.isDirectory(path) && isHere(path));
  }

  /** A name that means nothing to us may be one of the project's programs. What runs under it now tells. */
  private picksOnlyOurs(word: string): boolean {
    const { table, files } = this;
    const { boundary, machine } = files.analysis;
    // An editor shows the project's path, and each line of `ps aux` the user's name.
    const isEverywhere = [boundary.roots.workspace, machine.home].some((path) => path?.toLowerCase().includes(word));
    if (!mayNameOwnProgram(word) || isEverywhere || findProgram(word) || !table.isComplete) return false;
    const picked = table.matching((line) => line.toLowerCase().includes(word) && !this.holdsCommand(line));
    // A plain word may match much that has started by then, so only a process of ours shows that it is our program's name.
    const isOurName = /[/_-]/.test(word) || (picked.length > 0 && !files.hasJobs);
    return isOurName && picked.every((pid) => this.hasId(pid));
  }

  /** A process that was handed the command to judge is neither the host nor what the command is after. */
  private holdsCommand(commandLine: string): boolean {
    return commandLine.includes(this.files.analysis.text);
  }

  private hasCommand(words: readonly string[]): boolean {
    const lower = words.map((word) => word.toLowerCase());
    const isOurs =
      namesDevServer(lower) ||
      words.some((word) => this.isProjectFile(word)) ||
      lower.some((word) => this.picksOnlyOurs(word));
    if (!isOurs) return false;
    const { table } = this;
    const running = [...table.agents].map((pid) => table.commandLine(pid)).filter((line) => !this.holdsCommand(line));
    return ![...USUAL_HOSTS, ...running].some((line) => lower.every((word) => line.toLowerCase().includes(word)));
  }
}

/** What it means to signal the processes with these ids. */
export function stopping(targets: readonly Value[], files: Stopper): Action {
  const ours = new DevProcesses(files);
  return targets.every((target) => ours.includes(target)) ? "stop-dev-process" : "change-machine";
}
