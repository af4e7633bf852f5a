// The syntax and the order of the files are in git-config(1).
import { childOf, environmentValue, type Machine, parentOf } from "../paths/index.ts";
import { escapePattern, matchesWhole } from "./patterns.ts";
import { check, type Reader, remember } from "./reader.ts";

/** In the key, section and name are in lower case. A name on its own has the value `true`. */
export type Setting = readonly [key: string, value: string];

const MAX_INCLUDE_DEPTH = 10;
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", t: "\t", b: "\b", '"': '"', "\\": "\\", "\n": "" };
const TOKEN = /\s+|[#;][^\n]*|\[([\w.-]+)(?:[ \t]+"((?:[^"\\\n]|\\.)*)")?\]|([a-z][a-z\d-]*)[ \t]*(=|(?=\n))/iy;

/** `text` ends in a line break. */
function readValue(text: string, start: number): { readonly value: string; readonly end: number } {
  let [value, spaces, isQuoted, at] = ["", "", false, start];
  for (; at < text.length && text[at] !== "\n"; at++) {
    const character = text[at] as string;
    if (!isQuoted && (character === "#" || character === ";")) break;
    if (!isQuoted && (character === " " || character === "\t")) {
      if (value !== "") spaces += character;
      continue;
    }
    const piece = character === "\\" ? ESCAPES[text[++at] ?? ""] : character === '"' ? "" : character;
    check(piece !== undefined, "a config file has a bad escape");
    isQuoted = isQuoted !== (character === '"');
    value += spaces + piece;
    spaces = "";
  }
  check(!isQuoted, "a config file has an open quote");
  return { value, end: at };
}

export function parseConfig(written: string): Setting[] {
  const text = `${written.replaceAll("\r\n", "\n")}\n`;
  const settings: Setting[] = [];
  for (let at = 0, section = ""; at < text.length; ) {
    TOKEN.lastIndex = at;
    const [token, name, subsection, variable, equals] = TOKEN.exec(text) ?? [];
    check(token, "a config file has a bad line");
    at += token.length;
    if (name) section = name.toLowerCase() + (subsection === undefined ? "" : `.${subsection.replace(/\\(.)/g, "$1")}`);
    if (!variable) continue;
    const { value, end } = equals ? readValue(text, at) : { value: "true", end: at };
    settings.push([`${section}.${variable.toLowerCase()}`, value]);
    at = end;
  }
  return settings;
}

const isTrue = (value: string): boolean => !/^(?:false|no|off|0|)$/i.test(value);
const normalKey = (key: string): string => key.replace(/^[^.]*|(?<=\.)[^.]*$/g, (part) => part.toLowerCase());

export class Config {
  private readonly values = new Map<string, string[]>();

  constructor(readonly settings: readonly Setting[]) {
    for (const [key, value] of settings) remember(this.values, key, () => []).push(value);
  }

  all(key: string): readonly string[] {
    return this.values.get(normalKey(key)) ?? [];
  }

  get(key: string): string | undefined {
    return this.all(key).at(-1);
  }

  isOn(key: string, usually = false): boolean {
    return isTrue(this.get(key) ?? `${usually}`);
  }

  /** The subsections that set a name, such as the remotes with a `url`. */
  subsections(section: string, name: string): string[] {
    const [start, end] = [`${section}.`, `.${name}`];
    return [...this.values.keys()]
      .filter((key) => key.startsWith(start) && key.endsWith(end) && key.length > start.length + name.length)
      .map((key) => key.slice(start.length, -end.length));
  }
}

const homeOf = (machine: Machine): string => environmentValue(machine, "HOME") || machine.home;

export const expandHome = (machine: Machine, path: string): string =>
  path.startsWith("~/") ? childOf(homeOf(machine), path.slice(2)) : path;

/** One of the user's files in git's own folder, such as `ignore`. */
export const userFile = (machine: Machine, name: string): string =>
  childOf(environmentValue(machine, "XDG_CONFIG_HOME") || expandHome(machine, "~/.config"), `git/${name}`);

function environmentSettings(reader: Reader): Setting[] {
  const variable = (name: string) => environmentValue(reader.machine, `GIT_CONFIG_${name}`);
  const settings: Setting[] = [];
  for (let at = 0; at < Number(variable("COUNT")); at++) {
    const [key, value] = [variable(`KEY_${at}`), variable(`VALUE_${at}`)];
    check(key && value !== undefined, "a setting is missing from the environment");
    settings.push([normalKey(key), value]);
  }
  // Git passes `-c` on to its children as words in single quotes.
  for (const word of variable("PARAMETERS")?.match(/(?:'[^']*'|\\.|=)+/g) ?? []) {
    const [key = "", ...value] = word.replace(/'([^']*)'|\\(.)/g, "$1$2").split("=");
    settings.push([normalKey(key), value.length > 0 ? value.join("=") : "true"]);
  }
  return settings;
}

/** What the conditions of includes ask about. */
interface Subject {
  readonly gitFolder: string;
  branch(): string | undefined;
}

/** The system's, the user's, the given files and the environment, with all that they include. */
export function readConfig(reader: Reader, ownFiles: readonly string[], subject: Subject): Config {
  const { machine } = reader;
  const variable = (name: string) => environmentValue(machine, `GIT_CONFIG_${name}`);
  const global = variable("GLOBAL");
  const files = [
    ...(isTrue(variable("NOSYSTEM") ?? "") ? [] : [variable("SYSTEM") ?? "/etc/gitconfig"]),
    ...(global === undefined ? [userFile(machine, "config"), "~/.gitconfig"] : [global]),
    ...ownFiles,
  ];
  let urls: string[] | undefined;

  function holds(condition: string, folder: string): boolean {
    const [, keyword, written = ""] =
      /^(gitdir|gitdir\/i|onbranch|hasconfig:remote\.\*\.url):(.*)/.exec(condition) ?? [];
    const pattern = written.replace(/\/$/, "/**");
    if (!keyword) return false;
    if (keyword === "onbranch") return matchesWhole(reader, pattern, subject.branch() ?? "\0");
    if (keyword.startsWith("gitdir")) {
      const start = /^[~.](?=\/)/.exec(pattern)?.[0];
      const base = start && escapePattern(reader.resolve(start === "~" ? homeOf(machine) : ".", folder));
      const whole = base ? base + pattern.slice(1) : /^(?:\w:)?\//.test(pattern) ? pattern : `**/${pattern}`;
      const rootless = (path: string) => path.replace(/^\//, "");
      return matchesWhole(reader, rootless(whole), rootless(subject.gitFolder), keyword !== "gitdir");
    }
    if (!urls) {
      // The files that this condition includes may name no remotes, so they are left out while looking for those.
      urls = [];
      urls = readAll().flatMap(([key, value]) => (/^remote\..+\.url$/.test(key) ? value : []));
    }
    return urls.some((url) => matchesWhole(reader, written, url));
  }

  function withIncludes(settings: readonly Setting[], folder: string, depth: number): Setting[] {
    reader.spend(settings.length);
    return settings.flatMap((setting) => {
      const [isInclude, condition] = /^include(?:if\.(.*))?\.path$/.exec(setting[0]) ?? [];
      if (!isInclude || (condition !== undefined && !holds(condition, folder))) return [setting];
      return readFile(setting[1], folder, depth + 1);
    });
  }

  function readFile(name: string, folder: string, depth: number): Setting[] {
    check(depth <= MAX_INCLUDE_DEPTH, "config files include each other");
    if (name === "") return [];
    const path = reader.resolve(expandHome(machine, name), folder, false);
    return withIncludes(parseConfig(reader.text(path, folder) ?? ""), parentOf(path), depth);
  }

  const readAll = (): Setting[] => [
    ...files.flatMap((file) => readFile(file, machine.cwd, 0)),
    ...withIncludes(environmentSettings(reader), machine.cwd, 0),
  ];
  return new Config(readAll());
}
