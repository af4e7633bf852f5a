import { concat, generated, type Value } from "../../../catalogue/core/index.ts";
import { onFirst } from "../collections.ts";
import {
  DATA,
  type Datum,
  entryOf,
  isNothing,
  itemsOf,
  library,
  listOf,
  literalOf,
  mayBeOn,
  NOTHING,
  plain,
} from "../datum.ts";
import { type Handler, type Handlers, within } from "../dialect.ts";
import {
  closes,
  links,
  makesFolder,
  openFile,
  readContents,
  removeFile,
  removes,
  removesTree,
  saveFile,
  transfers,
  truncatesHandle,
  writeFile,
  writes,
} from "../files.ts";
import { changeFolder, globbed, namesInFolder } from "../paths.ts";
import { kills, type Launch, runCommand, runProgram, stopsChild } from "../processes.ts";
import type { Site } from "../site.ts";
import { joinItems, mapText } from "../text.ts";

/** The options of `child_process` that do not change what runs. */
const PLAIN_OPTIONS = /^(?:cwd|env|input|encoding|stdio|timeout|maxBuffer|windowsHide)$/;

/** Options that are not known may say anything. */
function option(options: Datum | undefined, name: string): Datum | undefined {
  if (!options || options.kind === "closure" || isNothing(options) || literalOf(options) !== undefined)
    return undefined;
  return entryOf(options, name) ?? (options.kind === "table" && options.exact ? undefined : DATA);
}

/** Gives the result to the callback, where the last argument is one. */
const withCallback =
  (handler: Handler): Handler =>
  (site) => {
    const result = handler(site) || DATA;
    const callback = site.args.at(-1);
    if (callback?.kind === "closure") site.callBack(callback, NOTHING, result, DATA);
    return result;
  };

const readsFile: Handler = (site) => {
  site.trust(site.args[1]?.kind === "closure" ? 3 : 1);
  return openFile(site, site.arg(0), option(site.args[1], "flag") ?? option(site.args[1], "flags"));
};

const savesFile =
  (append: boolean): Handler =>
  (site) =>
    saveFile(
      site.arg(0),
      site.arg(1),
      site.findings,
      append || literalOf(option(site.args[2], "flag"))?.startsWith("a"),
    );

const opensFile: Handler = (site) => {
  site.trust(1);
  return openFile(site, site.arg(0), site.args[1]?.kind === "closure" ? undefined : site.args[1]);
};

const removesAsAsked: Handler = (site) => removeFile(site, mayBeOn(option(site.args[1], "recursive")));

const makesTemporary: Handler = (site) => {
  const path = mapText(site.arg(0), (prefix): Value => concat(prefix, generated("+([a-zA-Z0-9])")));
  writeFile(path, site.call, { mode: "create" });
  return path;
};

/** Each function of `fs` has a form whose name ends in `Sync`. */
const withSyncForms = (handlers: Handlers): Handlers =>
  Object.fromEntries(
    Object.entries(handlers).map(([names, handler]) => [`${names} ${names.replace(/\w+/g, "$&Sync")}`, handler]),
  );

export const fileFunctions = (): Handlers => ({
  ...within(
    "fs Deno",
    withSyncForms({
      "readFile readTextFile readJson createReadStream": withCallback(readsFile),
      "writeFile writeTextFile writeJson outputFile outputJson": savesFile(false),
      appendFile: savesFile(true),
      open: opensFile,
      close: onFirst(closes),
      ftruncate: onFirst(truncatesHandle),
      createWriteStream: (site) => openFile(site, site.arg(0), option(site.args[1], "flags") ?? plain("w")),
      readdir: withCallback(namesInFolder),
      glob: globbed,
      unlink: removes,
      "rm rmdir": removesAsAsked,
      "remove emptyDir": removesTree,
      "mkdir mkdirp ensureDir": makesFolder,
      mkdtemp: makesTemporary,
      "rename move": transfers({ move: true }),
      "copyFile link": transfers({}),
      "cp copy": transfers({ recursive: true }),
      symlink: links,
      "chmod chown lchown": writes({ mode: "permissions" }),
      truncate: writes({ discards: true }),
      utimes: writes({ mode: "create" }),
    }),
  ),
  "rimraf rimraf.sync rimraf.rimraf rimraf.rimrafSync": removesTree,
  "process.chdir Deno.chdir": changeFolder,
  "Bun.write": savesFile(false),
  "Bun.file": (site) => library("Bun.file", site.arg(0)),
  ...within("Bun.file", {
    "text json bytes arrayBuffer": (site) => readContents(site.self, site),
    exists: () => DATA,
    "delete unlink": (site) => removes(site.withSelfFirst()),
    write: (site) => saveFile(site.self, site.arg(0), site.findings),
  }),
});

function launchOf(site: Site, options: Datum | undefined): Launch {
  const isPlain =
    options?.kind === "table" && options.exact && [...options.entries.keys()].every((key) => PLAIN_OPTIONS.test(key));
  if (options && options.kind !== "closure" && !isPlain) site.findings.unproven();
  return { cwd: entryOf(options, "cwd"), env: entryOf(options, "env"), input: entryOf(options, "input") };
}

const resultOf = (site: Site, output: Datum): Datum =>
  site.lastName.endsWith("Sync") ? output : library("child_process.child");

const runsShell: Handler = (site) => resultOf(site, runCommand(site, site.arg(0), launchOf(site, site.args[1])));

const spawns: Handler = (site) => {
  const [program = DATA, second, third] = site.args;
  const hasArgs = second !== undefined && second.kind !== "table" && second.kind !== "closure";
  const options = hasArgs ? third : second;
  const words = [...(program.kind === "list" ? program.items : [program]), ...(hasArgs ? itemsOf(second) : [])];
  const isExact = [program, second].every((part) => part?.kind !== "list" || part.exact);
  const output = mayBeOn(entryOf(options, "shell"))
    ? runCommand(site, joinItems(listOf(words), plain(" ")), launchOf(site, options))
    : runProgram(site, listOf(words, isExact), launchOf(site, options));
  return resultOf(site, output);
};

export const processFunctions = (): Handlers => ({
  ...within("child_process", { "exec execSync": runsShell, "spawn spawnSync execFile execFileSync": spawns }),
  "Bun.spawn Bun.spawnSync execa.execa execa.execaSync": spawns,
  "Bun.$ zx.$ execa.$ $ execa.execaCommand execa.execaCommandSync shelljs.exec"(site) {
    site.findings.unproven();
    return runsShell(site);
  },
  "Deno.Command"(site) {
    const args = entryOf(site.args[1], "args");
    site.findings.unproven();
    runProgram(site, listOf([site.arg(0), ...(args ? itemsOf(args) : [])]), { cwd: entryOf(site.args[1], "cwd") });
  },
  "child_process.child.kill": stopsChild,
  "child_process.child.on": () => {},
  "process.kill Deno.kill": kills,
});
