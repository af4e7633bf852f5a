import {
  concat,
  dropPrefix,
  hasWildcard,
  joinPath,
  known,
  patternOf,
  prefixOf,
  UNKNOWN,
  unescapeGlob,
  type Value,
  withOrigin,
} from "../../effects/index.ts";
import { tempFolder } from "./environment.ts";
import type { Shell } from "./shell.ts";

/** `machine` is the registry, the certificate store or WinRM's settings. */
export type Provider = "file" | "env" | "variable" | "function" | "alias" | "machine";

export interface Target {
  readonly provider: Provider;
  /** For `env`, `variable`, `function` and `alias`, the name without its drive. */
  readonly path: Value;
}

const PROVIDER_PREFIX = /^(?:[\w.]+\/)?(\w+)::/;
const DRIVE = /^(\w{2,}):\/?/;

function providerNamed(name: string): Provider | undefined {
  const folded = name.toLowerCase();
  if (/^(?:hk\w+|registry|cert(?:ificate)?|wsman)$/.test(folded)) return "machine";
  if (folded === "environment") return "env";
  return (["env", "variable", "function", "alias"] as const).find((provider) => provider === folded);
}

/** Cmdlets take both separators on every platform. With `wildcards`, `*`, `?` and `[a-z]` match names. */
export function slashed(value: Value, wildcards?: "shell" | "search"): Value {
  const forward = (text: string) => text.replaceAll("\\", "/");
  if (value.kind === "unknown") {
    const { prefix, suffix, ifUnset } = value;
    return { ...value, prefix: forward(prefix), suffix: forward(suffix), ifUnset: ifUnset && forward(ifUnset) };
  }
  const pattern = patternOf(value)
    .replace(/\\./gs, (pair) => (pair === "\\\\" ? "/" : pair))
    .replace(/^\/\/\\\?\//, "//./")
    .replace(/`\\[*?[\]]|(?:\\\*)+|\\./gs, (match) => {
      if (!wildcards) return match;
      return match[0] === "`" ? match.slice(1) : /[*?[\]]/.test(match) ? match.charAt(1) : match;
    });
  if (value.kind === "glob")
    return {
      ...value,
      pattern,
      source: pattern === value.pattern || value.source === "search" ? value.source : (wildcards ?? value.source),
    };
  if (!wildcards || !hasWildcard(pattern)) return withOrigin(known(unescapeGlob(pattern)), value.origin);
  return { kind: "glob", pattern, source: wildcards, origin: value.origin };
}

export function withHome(path: Value, shell: Shell): Value {
  const start = prefixOf(path);
  const isHome = /^~[\\/]/.test(start) || (start === "~" && path.kind === "known");
  return isHome ? concat(shell.home, dropPrefix(path, 1)) : path;
}

/** To PowerShell on Windows, `/c/work` and `/tmp` are folders of the current drive, whatever Git Bash makes of them. */
function onDrive(path: Value, shell: Shell): Value {
  const start = prefixOf(path);
  if (!shell.isWindows) return /^[a-z]:/i.test(start) ? withOrigin(UNKNOWN, path.origin) : path;
  if (!/^\/(?!\/|dev\/null$)/.test(start)) return path;
  return concat(/^[a-z]:/i.exec(prefixOf(shell.place))?.[0] ?? UNKNOWN, path);
}

/** What a path means to a cmdlet in the current location. Its wildcards must have been read already. */
export function targetOf(written: Value, shell: Shell): Target {
  const path = withHome(written, shell);
  const start = prefixOf(path);
  const [prefix, name] = PROVIDER_PREFIX.exec(start) ?? DRIVE.exec(start) ?? [];
  if (prefix === undefined || name === undefined) {
    const isElsewhere = DRIVE.test(prefixOf(shell.place)) && !/^[a-z]:/i.test(start);
    if (isElsewhere) return targetOf(joinPath(shell.place, path), shell);
    return { provider: "file", path: onDrive(path, shell) };
  }
  const rest = dropPrefix(path, prefix.length);
  const provider = providerNamed(name);
  if (provider) return { provider, path: provider === "machine" ? path : rest };
  if (/^temp$/i.test(name)) return { provider: "file", path: joinPath(tempFolder(shell), rest) };
  if (/^filesystem$/i.test(name)) return { provider: "file", path: onDrive(rest, shell) };
  // `notes.txt:stream` has a dot, so this is a drive that an earlier command has made.
  return { provider: "file", path: withOrigin(UNKNOWN, path.origin) };
}

/** A path that can only be a file's, as in a redirect. */
export function filePath(written: Value, shell: Shell, wildcards?: "shell" | "search"): Value {
  const { provider, path } = targetOf(slashed(written, wildcards), shell);
  return provider === "file" ? path : withOrigin(UNKNOWN, path.origin);
}

/** Keeps to the matches of `path` whose last name also matches `name`, where one pattern can say so. */
export function narrowed(path: Value, name: Value): Value {
  if (path.kind !== "glob" || name.kind === "unknown" || patternOf(name).includes("/")) return path;
  const pattern = path.pattern.replace(/(?<=^|\/)\*(?:\.\*)?$/, () => patternOf(name));
  return hasWildcard(pattern) ? { ...path, pattern } : withOrigin(known(unescapeGlob(pattern)), path.origin);
}
