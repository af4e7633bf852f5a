/** How Windows reads the text of a path. See "File path formats on Windows systems" in Microsoft's documentation. */
import { hasWildcard, joinPath, known, prefixOf, UNKNOWN, type Value, withOrigin } from "../effects/index.ts";
import { childOf, hasDrive } from "./text.ts";

/** What paths that are not fully qualified are measured from. */
export interface WindowsStart {
  readonly cwd: Value;
  /** Git Bash mounts it at `/tmp`. */
  readonly temp: string;
}

const ROOT = /^(?:[A-Za-z]:\/|\/\/[^/]+\/[^/]+)/;
const DEVICE_PREFIX = /^(?:\/\/(?:\\?\?|\.)|\/\\?\?\\?\?)\//;
const OWN_DRIVE_AS_SHARE = /^\/\/(?:localhost|127\.0\.0\.1)\/([a-z])\$(?:\/|$)/i;
/** Git Bash's, Cygwin's and WSL's names for a drive. */
const MOUNTED_DRIVE = /^\/(?:cygdrive\/|mnt\/)?([A-Za-z])(?:\/|$)/;
const POSIX_DEVICE =
  /^\/(?:dev\/(?:null|zero|u?random|tty|std(?:in|out|err)|sd[a-z]\d*)$|dev\/(?:fd|tcp|udp)\/|proc\/)/;

/** `C:/`, `//host/share`, or `/` for anything else. */
export const windowsRoot = (path: string): string => ROOT.exec(path)?.[0] ?? "/";

/** Whether a path is written for Windows, whatever the platform: `D:\Projects`, `D:` or `\\host\share`. */
export const looksLikeWindows = (path: string): boolean => hasDrive(path) || path.startsWith("\\\\");

/** Windows drops dots and spaces from the end of a name, and `name:stream` is a part of the file `name`. */
function plainName(name: string): string {
  const colon = name.indexOf(":");
  if (colon > 0 && !name.includes("[:")) return plainName(name.slice(0, colon));
  return /^\.\. *$/.test(name) ? ".." : name.replace(/(?<![. ])[. ]+$/, "");
}

/** Unlike POSIX, Windows applies `..` to the text, before it follows any link. */
function tidy(path: string, isPattern: boolean): string {
  const root = windowsRoot(path);
  const names: string[] = [];
  for (const name of path.slice(root.length).split("/").map(plainName)) {
    const last = names.at(-1) ?? "";
    if (name === ".." && !(isPattern && (last === ".." || hasWildcard(last)))) names.pop();
    else if (name !== "") names.push(isPattern && name === "*.*" ? "*" : name);
  }
  const start = hasDrive(root) ? root.toUpperCase() : root;
  return names.length === 0 ? start : childOf(start, names.join("/")) + (path.endsWith("/") ? "/" : "");
}

/** Makes the text absolute, or leaves it relative to the working directory. Undefined if it could be anywhere. */
function qualify(written: string, text: string, { cwd, temp }: WindowsStart): string | undefined {
  const device = DEVICE_PREFIX.exec(text)?.[0];
  if (device) {
    const rest = text.slice(device.length);
    if (/^[a-z]:\//i.test(rest)) return rest;
    if (/^UNC\//i.test(rest)) return qualify(written, `/${rest.slice(3)}`, { cwd, temp });
    return /^(?:pipe\/.*|[^/]+)$/i.test(rest) ? `//./${rest}` : undefined;
  }
  if (text.startsWith("//")) return text.replace(OWN_DRIVE_AS_SHARE, "$1:/");
  const here = windowsRoot(`${prefixOf(cwd)}/`);
  const drive = /^[A-Za-z]:(?!\/)/.exec(text)?.[0].toUpperCase();
  // Each drive has a working directory of its own. That of another drive starts as its root.
  if (drive) return here === `${drive}/` ? `./${text.slice(2)}` : `${drive}/${text.slice(2)}`;
  // A name such as `HKLM:` or `Temp:` is a drive of PowerShell's.
  if (text[0] !== "/") return /^[^/:]{2,}:\//.test(text) ? undefined : text;
  if (written[0] === "/") {
    if (POSIX_DEVICE.test(text)) return text;
    if (MOUNTED_DRIVE.test(text)) return text.replace(MOUNTED_DRIVE, "$1:/");
    if (/^\/tmp(?:\/|$)/.test(text)) return temp + text.slice("/tmp".length);
  }
  return childOf(here === "/" ? "C:/" : here, text.slice(1));
}

const forward = (text: string): string => text.replaceAll("\\", "/");

/** A path as it was written, made absolute in the form `C:/work/shop`. A trailing separator stays. */
export function windowsPath(value: Value, start: WindowsStart): Value {
  if (value.kind === "unknown") return { ...value, prefix: forward(value.prefix), suffix: forward(value.suffix) };
  const withText = (like: Value, text: string): Value =>
    like.kind === "glob" ? { ...like, pattern: text } : withOrigin(known(text), like.origin);
  const written = value.kind === "known" ? value.text : value.pattern;
  const slashed =
    value.kind === "known" ? forward(written) : written.replace(/\\./gs, (pair) => (pair === "\\\\" ? "/" : pair));
  const text = qualify(written, slashed, start);
  if (text === undefined) return { ...UNKNOWN, prefix: slashed, origin: value.origin };
  const path = text[0] === "/" || hasDrive(text) ? withText(value, text) : joinPath(start.cwd, withText(value, text));
  if (path.kind === "unknown" || text.startsWith("//./")) return path;
  return withText(path, path.kind === "known" ? tidy(path.text, false) : tidy(path.pattern, true));
}

/** The same for plain text such as an option or a link's target, without a trailing separator. */
export function windowsFolder(path: string, cwd: string, temp = "C:/tmp"): string {
  return prefixOf(windowsPath(known(path), { cwd: known(cwd), temp })).replace(/(?<!:)\/$/, "");
}

export const isShortName = (name: string): boolean => /^[^.~]{1,6}~\d{1,6}(?:\.[^.]{1,3})?$/.test(name);

/** Whether Windows would shorten `long` like this: `PROGRA~1` for `Program Files`, `ENV~1.LOC` for `.env.local`. */
export function mayBeShortFor(short: string, long: string): boolean {
  const [, stem = "", extension] = /^(.*?)(?:\.([^.]*))?$/s.exec(long.replace(/^\.+| /g, "")) ?? [];
  const expected = `${stem.replaceAll(".", "").slice(0, 6)}~${extension ? `.${extension.slice(0, 3)}` : ""}`;
  return short.replace(/~\d+/, "~").toLowerCase() === expected.toLowerCase();
}
