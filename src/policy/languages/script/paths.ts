import {
  basename,
  type Call,
  concat,
  dirname,
  dropPrefix,
  generated,
  joinPath,
  mapPath,
  patternOf,
  prefixOf,
  textOf,
  UNKNOWN,
  type Value,
} from "../../catalogue/core/index.ts";
import { type Datum, listOf, type Plain, plain, someOf } from "./datum.ts";
import type { Handler } from "./dialect.ts";
import { joinPaths, mapText } from "./text.ts";

/** Stands for a name that the code picks at run time, usually by a condition that is not followed. */
export const SOME_NAME: Value = generated("…");

export function expandHome(path: Value, call: Call): Value {
  const isInHome = textOf(path) === "~" || prefixOf(path).startsWith("~/");
  if (isInHome) return concat(call.home(), dropPrefix(path, 1));
  return prefixOf(path).startsWith("~") ? UNKNOWN : path;
}

export function expandVariables(path: Value, call: Call): Value {
  const pieces = textOf(path)?.split(/\$(\w+|\{\w{1,200}\})/);
  const expand = (name: string) => call.variable(name.replace(/[{}]/g, "")) ?? UNKNOWN;
  return pieces ? concat(...pieces.map((piece, index) => (index % 2 === 0 ? piece : expand(piece)))) : path;
}

/** The paths that a wildcard pattern matches. */
export function matchesOf(pattern: Value): Value {
  const text = textOf(pattern);
  if (text === undefined || !/[*?[]/.test(text)) return pattern;
  const source = text.includes("**") ? "search" : "shell";
  return { kind: "glob", pattern: text.replace(/[\\()+@{}|]/g, "\\$&"), source, origin: pattern.origin };
}

const withoutSuffix = (path: Value): Value => mapPath(path, (text) => text.replace(/(?<=[^/])\.[^./]{0,40}$/, ""));

/** A property of a `pathlib.Path`. */
export function pathProperty(path: Plain, name: string): Datum | undefined {
  if (path.value.kind === "unknown") return undefined;
  if (name === "parent") return mapText(path, parentOf);
  if (name === "name") return mapText(path, basename);
  return name === "stem" ? mapText(path, (value) => withoutSuffix(basename(value))) : undefined;
}

function parentOf(path: Value): Value {
  const endsInDots = path.kind !== "unknown" && /(?:^|\/)\.\.$/.test(patternOf(path));
  return endsInDots ? UNKNOWN : dirname(path);
}

const changesPath =
  (change: (path: Value, call: Call) => Value): Handler =>
  (site) =>
    mapText(site.arg(0, "path"), (path) => change(path, site.call));

export const absolutePath = changesPath((path, call) => (path.kind === "unknown" ? path : call.absolute(path)));
export const parentPath = changesPath(parentOf);
export const fileName = changesPath(basename);
export const homeExpanded = changesPath(expandHome);
export const variablesExpanded = changesPath(expandVariables);
export const stemOf = changesPath(withoutSuffix);

export const splitSuffix: Handler = (site) => listOf([mapText(site.arg(0), withoutSuffix), plain(SOME_NAME)]);
export const joined: Handler = (site) => joinPaths(site.args.length > 0 ? site.args : [plain(".")]);
export const homeFolder: Handler = ({ call }) => plain(call.home());
export const tempFolder: Handler = ({ call }) => plain(call.temp());
export const workingFolder: Handler = ({ call }) => plain(call.cwd);
export const globbed: Handler = (site) => someOf(mapText(site.arg(0, "pathname"), matchesOf));
export const namesInFolder: Handler = () => someOf(plain(SOME_NAME));

export const pathInFolder = (folder: Datum): Datum => mapText(folder, (path) => joinPath(path, SOME_NAME));

export const changeFolder: Handler = (site) => {
  const [folder = UNKNOWN, ...others] = site.values(0, "path");
  site.findings.call = site.call.at(others.length > 0 ? UNKNOWN : folder);
  site.findings.mutates = true;
};
