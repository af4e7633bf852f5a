import type { Unpacking } from "../../../catalogue/core/index.ts";
import {
  ANY_NAME,
  basename,
  dirname,
  display,
  generated,
  joinPath,
  patternOf,
  textOf,
  UNKNOWN,
  under,
  type Value,
} from "../../../effects/index.ts";
import type { CmdletCall } from "../cmdlet-call.ts";
import {
  anyOf,
  BOOLEAN,
  type Data,
  derived,
  derivedList,
  joined,
  mapItems,
  NOTHING,
  pathItem,
  single,
  someOf,
  textData,
  textItem,
  textsOf,
  toStream,
} from "../data.ts";
import { tempFolder } from "../environment.ts";
import type { Cmdlet } from "../library.ts";
import { filePath, narrowed, slashed, type Target, targetOf } from "../paths.ts";
import { type Cmdlets, LOOKS, like } from "./cmdlet.ts";
import {
  changeOther,
  childPath,
  eachPath,
  eachTarget,
  excluding,
  FILTERS,
  filtered,
  namePatterns,
  PATHS,
  readOther,
} from "./targets.ts";

const HERE = textData(".");

/** The object for a path. It may be missing, and then `"$found\*"` is `\*`. */
function found(path: Value, { call, shell }: CmdletCall): Data {
  const absolute = call.absolute(path);
  const isThere = call.exists(path) || textOf(call.realPath(path)) === textOf(call.realPath(shell.processDirectory));
  return path.kind === "known" && isThere ? single(pathItem(absolute)) : anyOf([pathItem(absolute)]);
}

function children(path: Value, use: CmdletCall): Value[] {
  const { call } = use;
  const isDeep = use.isOn("Recurse") || use.has("Depth");
  const patterns = namePatterns(use);
  const within = (folder: Value, name: Value) =>
    isDeep && name.kind !== "unknown" ? under(folder, patternOf(name)) : joinPath(folder, name);
  const inside = (patterns.length > 0 ? patterns : [ANY_NAME]).map((name) => within(path, name));
  if (path.kind === "unknown") return [path];
  if (path.kind === "known") {
    const looksLikeFile = /[^/.]\.\w+$|\/\.\w*env\w*$|^\.env|\/\.(?:ssh|aws)\/./.test(path.text);
    if (call.exists(path) ? call.isDirectory(path) : !looksLikeFile) return inside;
    return call.exists(path) ? [path] : [path, ...inside];
  }
  if (textOf(basename(path)) !== undefined || path.source === "generated") return inside;
  // The last name is a wildcard, which `-Recurse` tries in every folder below.
  const matches = isDeep ? within(dirname(path), basename(path)) : path;
  const isPiped = use.piped !== undefined && !use.has("Path", "LiteralPath");
  return [
    ...(patterns.length > 0 ? patterns.map((name) => narrowed(matches, name)) : [matches]),
    ...(isPiped ? inside : []),
  ];
}

function listChildren(use: CmdletCall): Data {
  const list = (target: Target): Data => {
    if (target.provider !== "file") return readOther(target, use, { asEntry: true });
    const paths = children(target.path, use);
    if (!use.isOn("Name")) return anyOf(paths.map((path) => pathItem(excluding(use.call.absolute(path), use))));
    return anyOf(
      paths.map((path) => textItem(use.isOn("Recurse") ? under(".", display(basename(path))) : basename(path))),
    );
  };
  return eachTarget(use, list, HERE);
}

const getItem = (use: CmdletCall): Data =>
  eachTarget(use, (target) =>
    target.provider === "file"
      ? joined(filtered(target.path, use).map((path) => found(path, use)))
      : readOther(target, use, { asEntry: true }),
  );

function removeItem(use: CmdletCall): Data {
  const remove = (target: Target): undefined => {
    if (target.provider !== "file") return changeOther(target, undefined, use);
    // Without `-Recurse` PowerShell asks before it empties a folder, and a yes may be piped in.
    for (const path of filtered(target.path, use))
      use.call.delete(path, { recursive: use.isOn("Recurse") || use.call.isDirectory(path) });
  };
  eachTarget(use, remove);
  // `rm a b` fails here, and deletes both wherever `rm` is the program.
  for (const extra of use.rest) eachPath(extra, use, remove);
  return NOTHING;
}

const transfer = (program: "cp" | "mv"): Cmdlet => ({
  parameters: `${PATHS} Destination=1 Force ${FILTERS} PassThru Credential=${program === "cp" ? " Container Recurse FromSession= ToSession=" : ""}`,
  run(use) {
    const { call } = use;
    // Piped objects can bring a destination of their own.
    const destinations =
      use.get("Destination") ?? (use.piped?.items.some(({ kind }) => kind !== "path") ? derived() : HERE);
    const options = use.isOn("Recurse") ? ["-r", "--"] : ["--"];
    const send =
      (source: Target) =>
      (destination: Target): undefined => {
        if (source.provider !== "file" || destination.provider !== "file")
          return changeOther(destination.provider === "file" ? source : destination, derived(), use);
        for (const path of filtered(source.path, use)) {
          if (use.has("ToSession")) call.read(path, { use: "send", recursive: use.isOn("Recurse") });
          else if (use.has("FromSession")) call.write(destination.path, { recursive: true });
          else like(program, [...options, path, destination.path], call);
        }
      };
    if (use.has("ToSession", "FromSession")) call.act(use.has("ToSession") ? "change-remote" : "fetch");
    eachTarget(use, (source) => eachPath(destinations, use, send(source), true));
    return use.isOn("PassThru") ? derivedList() : NOTHING;
  },
});

function renameItem(use: CmdletCall): Data {
  return eachTarget(use, (target): undefined => {
    if (target.provider !== "file") return changeOther({ ...target, path: UNKNOWN }, derived(), use);
    // It refuses a new name that leads to another folder.
    for (const name of use.values("NewName").map((value) => slashed(value))) {
      const renamed = joinPath(
        dirname(use.call.absolute(target.path)),
        name.kind === "unknown" ? ANY_NAME : basename(name),
      );
      use.call.copy(target.path, renamed, { move: true, keeps: true });
    }
  });
}

function create(path: Value, type: string | undefined, use: CmdletCall): void {
  const { call, shell } = use;
  const value = use.get("Value") ?? use.piped;
  const targets = value ? textsOf(value).map((text) => filePath(text, shell)) : [];
  const is = (name: string) => type === undefined || (type !== "" && name.startsWith(type));
  if (is("directory") || type === "container") call.makeDirectory(path, { isBare: true });
  if (is("symboliclink") || is("junction"))
    for (const target of targets) call.symlink(is("junction") ? call.absolute(target) : target, path);
  if (is("hardlink")) for (const target of targets) like("ln", ["--", target, path], call);
  if (type !== "" && !is("file")) return;
  if (use.isOn("Force") || (value && !call.exists(path))) call.save(path, toStream(value ?? NOTHING));
  else call.write(path, { mode: "create" });
}

const newItem = (fixedType?: string): Cmdlet => ({
  parameters: `Path=0 Name= Value|Target= Force Credential=${fixedType ? "" : " ItemType|Type="}`,
  run(use) {
    const type = fixedType ?? (use.has("ItemType") ? use.word("ItemType") : "");
    const make = (target: Target): Data => {
      if (target.provider !== "file") return changeOther(target, use.get("Value") ?? derived(), use) ?? derived();
      create(target.path, type, use);
      return single(pathItem(use.call.absolute(target.path)));
    };
    const folders = joined([use.get("Path") ?? (use.has("Name") ? HERE : (use.piped ?? NOTHING)), ...use.rest]);
    const names = use.get("Name");
    const named = (folder: Target, name: Value): Target =>
      folder.provider === "file" || folder.provider === "machine"
        ? {
            ...folder,
            path: /^(?:\/|[a-z]:)/i.test(display(slashed(name)))
              ? targetOf(slashed(name), use.shell).path
              : childPath(folder.path, name),
          }
        : { ...folder, path: name };
    return eachPath(
      folders,
      use,
      (folder) => (names ? mapItems(names, ({ value }) => make(named(folder, value))) : make(folder)),
      !names,
    );
  },
});

/** For a file, properties are its attributes, times and owner. */
const changesProperties = (parameters: string): Cmdlet => ({
  parameters: `${PATHS} ${parameters}`,
  open: true,
  run: (use) =>
    eachTarget(use, (target): undefined => {
      if (target.provider === "file") use.call.write(target.path, { mode: "permissions" });
      else changeOther(target, derived(), use);
    }),
});

export const temporaryFile = (use: Pick<CmdletCall, "call" | "shell">): Value => {
  const path = joinPath(tempFolder(use.shell), generated("tmp+([0-9]).tmp"));
  use.call.write(path, { mode: "create" });
  return path;
};

export const items = (): Cmdlets => ({
  "Get-ChildItem gci dir +ls": {
    parameters: `${PATHS} Filter=1 Include= Exclude= Recurse|s|r Depth= Force Name Attributes= FollowSymlink Directory|ad
      File|af Hidden|ah|h ReadOnly|ar System|as`,
    open: true,
    run: listChildren,
  },
  "Get-Item gi": { parameters: `${PATHS} ${FILTERS} Force`, open: true, run: getItem },
  "Get-ItemProperty gp": { parameters: `${PATHS} ${FILTERS}`, open: true, run: getItem },
  "Resolve-Path rvpa Convert-Path cvpa": {
    parameters: PATHS,
    open: true,
    run: (use) =>
      use.rest.length > 0
        ? derivedList()
        : eachTarget(use, ({ provider, path }) => (provider === "file" ? found(path, use) : derived())),
  },
  "Test-Path": { open: true, secrets: "hides", run: () => BOOLEAN },
  "Get-ItemPropertyValue gpv Get-Acl Get-AuthenticodeSignature": LOOKS,
  "Remove-Item ri del erase rd +rm +rmdir": {
    parameters: `${PATHS} ${FILTERS} Recurse Force Credential= Stream=`,
    run: removeItem,
  },
  "Copy-Item cpi copy +cp": transfer("cp"),
  "Move-Item mi move +mv": transfer("mv"),
  "Rename-Item rni ren": { parameters: `${PATHS} NewName=1 Force PassThru Credential=`, run: renameItem },
  "New-Item ni": newItem(),
  "mkdir md": newItem("directory"),
  "New-TemporaryFile": { run: (use) => single(pathItem(temporaryFile(use))) },
  "Set-ItemProperty sp New-ItemProperty": changesProperties("Name|PSProperty=1 Value="),
  "Remove-ItemProperty rp Rename-ItemProperty rnp": changesProperties("Name|PSProperty=1"),
  "Clear-ItemProperty clp": changesProperties("Name=1"),
  "Copy-ItemProperty +cpp Move-ItemProperty mp": changesProperties("Destination=1"),
  "Set-Acl Unblock-File": changesProperties(""),
  "Compress-Archive": {
    parameters: "Path=0 LiteralPath|PSPath=0 DestinationPath=1 CompressionLevel= Update Force PassThru",
    run(use) {
      const { call } = use;
      // The contents go into the archive under a name that hides them, so they count as shown.
      eachTarget(use, ({ path }) => call.read(path, { recursive: !call.exists(path) || call.isDirectory(path) }));
      return eachPath(use.get("DestinationPath") ?? NOTHING, use, ({ path }) => call.write(path), true);
    },
  },
  "Expand-Archive": {
    parameters: "Path=0 LiteralPath|PSPath=0 DestinationPath=1 Force PassThru",
    run(use) {
      const { call } = use;
      let unpacks: Unpacking | undefined;
      eachTarget(use, ({ path }) => {
        call.read(path, { use: "load" });
        if (use.isOn("Force"))
          unpacks = { archive: unpacks ? { kind: "unknown" } : { kind: "file", path: call.absolute(path) } };
      });
      const into = use.get("DestinationPath") ?? HERE;
      return someOf(
        eachPath(into, use, ({ path }) => call.write(path, { recursive: true, mode: "edit", unpacks }), true),
      );
    },
  },
});
