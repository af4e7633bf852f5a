import { Unsure } from "../../../parser/cmd/syntax.ts";
import {
  basename,
  type Call,
  concat,
  dirname,
  generated,
  hasMark,
  joinPath,
  known,
  type Marks,
  NUMBER,
  UNKNOWN,
  type Value,
} from "../../catalogue/core/index.ts";
import { fileOf } from "../../catalogue/windows/file-names.ts";
import { unquoted } from "./words.ts";

/** cmd's own limit. */
const MAX_LINE = 8191;
const MIXED_CASE = ["Path", "ComSpec", "SystemRoot", "SystemDrive", "windir", "ProgramFiles", "ProgramData"];
const MODIFIERS = "(?:~([fdpnxsatz]*))?";
const ON_COMMAND_LINE = /%([^\s%:"]+)(:[^%]*)?%/g;
const IN_BATCH_FILE = new RegExp(`%%|%${MODIFIERS}([\\d*])|%([^%:]+)(:[^%]*)?%|%`, "gi");

/** Variables that cmd computes, and folders that Windows always names. */
function builtIn(name: string, call: Call): Value | undefined {
  if (/^(?:RANDOM|ERRORLEVEL)$/.test(name)) return NUMBER;
  if (/^(?:DATE|TIME|USERNAME|COMPUTERNAME)$/.test(name)) return generated("?*");
  if (/^TE?MP$/.test(name)) return call.absolute(call.temp());
  if (/^(?:LOCAL)?APPDATA$/.test(name))
    return joinPath(call.home(), `AppData/${name[0] === "L" ? "Local" : "Roaming"}`);
  if (/^(?:SYSTEMROOT|WINDIR)$/.test(name)) return known("C:\\Windows");
  if (name === "SYSTEMDRIVE") return known("C:");
  return name === "USERPROFILE" ? call.home() : undefined;
}

/** The variables of one run of cmd, as text that may hold marks. Names ignore case. */
export class Variables {
  readonly own = new Map<string, string>();
  /** Those that have had more than one value. */
  private readonly changed = new Set<string>();
  /** `!name!` is expanded as a command runs. */
  isDelayed = false;

  constructor(private readonly marks: Marks) {}

  /** Where the assignment may be skipped, the variable may as well keep what it had. */
  set(name: string, text: string, isCertain: boolean): void {
    const key = name.toUpperCase();
    const before = this.own.get(key);
    if (before !== undefined && before !== text) this.changed.add(key);
    this.own.set(key, isCertain || !this.changed.has(key) ? text : this.marks.mark(UNKNOWN));
  }

  /** A label can be reached from anywhere. */
  forgetChanged(): void {
    for (const key of this.changed) this.own.set(key, this.marks.mark(UNKNOWN));
  }

  private get(name: string, edit: string | undefined, calls: readonly Call[], ifUnset?: string): string {
    const key = name.toUpperCase();
    const [call] = calls;
    const spellings = [name, key, ...MIXED_CASE.filter((spelling) => spelling.toUpperCase() === key)];
    const inherited = spellings.map((spelling) => call?.variable(spelling)).find(Boolean);
    const computed = call && (key === "CD" ? (calls.length === 1 ? call.cwd : UNKNOWN) : builtIn(key, call));
    const text = this.own.get(key) ?? this.marks.paste(inherited ?? computed ?? { ...UNKNOWN, ifUnset });
    return edit === undefined ? text : (edited(text, edit) ?? this.marks.mark(UNKNOWN));
  }

  /** `args` are a batch file's, from `%0` on. */
  expand(line: string, calls: readonly Call[], args?: readonly string[]): string {
    if (!args) return limited(line).replace(ON_COMMAND_LINE, (_, name, edit) => this.get(name, edit, calls));
    const expanded = limited(line).replace(IN_BATCH_FILE, (whole, modifiers, index, name, edit) => {
      if (index === "*") return args.slice(1).join(" ");
      if (index !== undefined) return this.modified(args[Number(index)] ?? "", modifiers, calls);
      return name === undefined ? whole.slice(1) : this.get(name, edit, calls, "");
    });
    return limited(expanded);
  }

  /** Expands the variables of `for` loops, and delayed ones, in a command that has been parsed. */
  expandLate(text: string, loops: ReadonlyMap<string, string>, calls: readonly Call[]): string {
    const names = [...loops.keys()].join("").replace(/[\\\]^-]/g, "\\$&");
    const inLoops =
      loops.size === 0 || !text.includes("%")
        ? text
        : text.replace(new RegExp(`%${MODIFIERS}([${names}])`, "g"), (_, modifiers, name) =>
            this.modified(loops.get(name) ?? "", modifiers, calls),
          );
    if (!this.isDelayed) return limited(inLoops);
    return limited(
      limited(inLoops).replace(/!([^!:]+)(:[^!]*)?!/g, (_, name, edit) => this.get(name, edit, calls, "")),
    );
  }

  /** `%~1` drops quotes, `%~f1` is the full path, `%~dp1` its folder and `%~nx1` its name. */
  private modified(text: string, modifiers: string | undefined, [call]: readonly Call[]): string {
    if (modifiers === undefined || text === "" || !call) return text;
    if (modifiers === "") return unquoted(text);
    const path = call.absolute(fileOf(this.marks.valueOf(unquoted(text)), call));
    const letters = modifiers.toLowerCase().replace("s", "");
    const parts: Readonly<Record<string, Value>> = {
      f: path,
      dpnx: path,
      dp: concat(dirname(path), "\\"),
      nx: basename(path),
    };
    return this.marks.paste(parts[letters] ?? (/^[nxatz]+$/.test(letters) ? generated("?*") : UNKNOWN));
  }
}

function limited(line: string): string {
  if (line.length > MAX_LINE) throw new Unsure(`a line is longer than cmd's limit of ${MAX_LINE} characters`);
  return line;
}

/** `%name:~start,length%` and `%name:old=new%`. */
function edited(text: string, edit: string): string | undefined {
  if (hasMark(text)) return undefined;
  const [, start, length] = /^:~(-?\d+)(?:,(-?\d+))?$/.exec(edit) ?? [];
  if (start !== undefined) return text.slice(Number(start)).slice(0, length === undefined ? undefined : Number(length));
  const [, old, replacement = ""] = /^:([^*=~][^=]*)=(.*)$/.exec(edit) ?? [];
  if (old === undefined || text.length * replacement.length > MAX_LINE * old.length) return undefined;
  return text.replace(new RegExp(old.replace(/\W/g, "\\$&"), "gi"), () => replacement);
}
