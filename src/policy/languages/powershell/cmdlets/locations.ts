import { posix } from "node:path";
import {
  basename,
  concat,
  dirname,
  joinPath,
  mapPath,
  prefixOf,
  textOf,
  UNKNOWN,
  type Value,
} from "../../../effects/index.ts";
import type { CmdletCall } from "../cmdlet-call.ts";
import {
  anyOf,
  BOOLEAN,
  combinations,
  type Data,
  derived,
  mapItems,
  NOTHING,
  oneOfTexts,
  onlyText,
  pathItem,
  single,
  textData,
  valuesOf,
} from "../data.ts";
import { slashed, type Target } from "../paths.ts";
import type { Outcome, Shell } from "../shell.ts";
import { unitePlaces } from "../state.ts";
import { readVariable } from "../variables.ts";
import { type Cmdlets, LOOKS } from "./cmdlet.ts";
import { eachTarget, PATHS } from "./targets.ts";

function placeOf({ provider, path }: Target, { call }: CmdletCall): Value {
  if (provider === "machine") return concat("HKLM:/");
  if (provider !== "file") return concat(`${provider}:/`);
  if (path.kind === "unknown" || /^[-+]$/.test(textOf(path) ?? "")) return UNKNOWN;
  // It drops `..` with the name before it, without regard to links.
  const absolute = call.absolute(path);
  if (absolute.kind === "glob" && absolute.pattern.includes("**")) return absolute;
  return mapPath(absolute, (text) =>
    text.startsWith("//") ? text : posix.normalize(text).replace(/(?<=[^:])\/$/, ""),
  );
}

function isSurelyThere(place: Value, shell: Shell): boolean {
  const real = shell.files.resolved(place);
  return real !== undefined && shell.analysis.boundary.disk.isSurelyDirectory(real);
}

function stopsOnError(use: CmdletCall): boolean {
  const preference = use.has("ErrorAction")
    ? use.word("ErrorAction")
    : onlyText(readVariable("ErrorActionPreference", use.shell));
  return preference?.toLowerCase() === "stop" && use.shell.traps.length === 0;
}

function goTo(use: CmdletCall, otherwise: Data): Outcome {
  const { shell } = use;
  const given = eachTarget(use, (target) => textData(placeOf(target, use)), otherwise);
  const places = unitePlaces([], valuesOf(given));
  if (places.length === 0) return { output: NOTHING };
  const ifOk = { ...shell.state, places };
  const isSure = given.count !== "any" && (stopsOnError(use) || places.every((place) => isSurelyThere(place, shell)));
  shell.change({ places: isSure ? places : unitePlaces(places, shell.state.places) });
  return {
    output: use.isOn("PassThru") ? anyOf(places.map(pathItem)) : NOTHING,
    ifOk: given.count === "any" ? undefined : ifOk,
  };
}

function pushLocation(use: CmdletCall): Outcome {
  const { shell } = use;
  const { stack, places } = shell.state;
  if (!use.has("StackName")) shell.change({ stack: [...stack, places] });
  const outcome = goTo(use, NOTHING);
  // A push that fails saves nothing, so the next pop goes one further back.
  const mayFail = outcome.ifOk?.places !== shell.state.places && use.has("Path", "LiteralPath");
  if (mayFail && !use.has("StackName")) shell.change({ stack: [...stack, unitePlaces(places, stack.at(-1) ?? [])] });
  return outcome;
}

function popLocation(use: CmdletCall): Data {
  const { stack, places } = use.shell.state;
  if (use.has("StackName")) use.shell.change({ places: [UNKNOWN] });
  else use.shell.change({ places: stack.at(-1) ?? places, stack: stack.slice(0, -1) });
  return NOTHING;
}

/** `Join-Path` and `[IO.Path]::Join` put one separator between the parts. */
export function joinedPath(parts: readonly Data[], { restarts = false } = {}): Data {
  const join = (folder: Value, name: Value): Value => {
    const child = slashed(name);
    return restarts && (child.kind === "unknown" || /^(?:\/|[a-z]:)/i.test(prefixOf(child)))
      ? child
      : joinPath(slashed(folder), child);
  };
  const lists = parts.flatMap((part) =>
    part.count === "exact" ? valuesOf(part).map((value) => [value]) : [valuesOf(part)],
  );
  const ways = lists.length > 0 ? combinations(lists) : undefined;
  return ways ? oneOfTexts(ways.map((way) => way.reduce(join))) : derived(...parts);
}

function splitPath(use: CmdletCall): Data {
  if (use.isOn("IsAbsolute")) return BOOLEAN;
  return mapItems(use.get("LiteralPath") ?? use.get("Path") ?? use.piped ?? NOTHING, (item) => {
    const path = slashed(item.value);
    if (use.has("Qualifier", "NoQualifier", "LeafBase", "Extension", "Resolve")) return derived(single(item));
    if (use.isOn("Leaf")) return textData(basename(path));
    return textData(parentPath(path));
  });
}

/** The parent of a bare name is no text at all, and that of `C:/work` is `C:/`. */
export const parentPath = (path: Value): Value =>
  /^[^/]*$/.test(textOf(path) ?? "/") ? concat("") : mapPath(dirname(path), (text) => text.replace(/^[a-z]:$/i, "$&/"));

export const locations = (): Cmdlets => ({
  "Set-Location sl cd chdir": {
    parameters: `${PATHS} PassThru StackName=`,
    run: (use) => goTo(use, use.has("StackName") ? NOTHING : textData("~")),
  },
  "Push-Location pushd": { parameters: `${PATHS} PassThru StackName=`, run: pushLocation },
  "Pop-Location popd": { parameters: "PassThru StackName=", run: popLocation },
  "Get-Location gl pwd": {
    open: true,
    run: ({ shell, rest }) => (rest.length > 0 ? derived() : single(pathItem(shell.place))),
  },
  "Join-Path": {
    parameters: "Path|PSPath=0 ChildPath=1 AdditionalChildPath=2 Resolve Credential=",
    run(use) {
      const names = [use.get("ChildPath") ?? NOTHING, use.get("AdditionalChildPath") ?? NOTHING, ...use.rest];
      return mapItems(use.get("Path") ?? use.piped ?? NOTHING, (folder) => joinedPath([single(folder), ...names]));
    },
  },
  "Split-Path": {
    parameters: `${PATHS} Qualifier NoQualifier Parent Leaf LeafBase Extension Resolve IsAbsolute Credential=`,
    run: splitPath,
  },
  "Get-PSDrive gdr Get-PSProvider": LOOKS,
  "New-PSDrive ndr +mount": {
    open: true,
    run({ call }) {
      call.act("unreadable", "a new drive changes where later paths lead");
      return NOTHING;
    },
  },
});
