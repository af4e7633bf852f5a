import { concat, display, generated, known, textOf, UNKNOWN, type Value, withOrigin } from "../../effects/index.ts";
import { inheritedSecret, inspectAssignment, UNSET, withhold } from "../../evaluate/index.ts";
import { environmentValue, tempDirectory, windowsFolders } from "../../paths/index.ts";
import { type Data, originOf, textsOf } from "./data.ts";
import type { Shell } from "./shell.ts";

export const tempFolder = ({ isWindows, analysis: { machine } }: Shell): Value =>
  known(isWindows ? windowsFolders(machine).temp : tempDirectory(machine.env));

/** The variables that every session has, for an environment that leaves them out. */
function usualValue(name: string, { isWindows, analysis: { machine } }: Shell): Value | undefined {
  if (/^(?:USER(?:NAME)?|COMPUTERNAME)$/.test(name)) return generated("+([a-z])");
  if (!isWindows) return name === "HOME" ? known(machine.home) : undefined;
  const { temp, local, roaming, system } = windowsFolders(machine);
  const drive = system.slice(0, 2);
  const usual = new Map([
    ["USERPROFILE", machine.home],
    ["HOMEDRIVE", machine.home.slice(0, 2)],
    ["HOMEPATH", machine.home.slice(2)],
    ["TEMP", temp],
    ["TMP", temp],
    ["APPDATA", roaming],
    ["LOCALAPPDATA", local],
    ["SYSTEMROOT", system],
    ["WINDIR", system],
    ["SYSTEMDRIVE", drive],
    ["COMSPEC", `${system}/System32/cmd.exe`],
    ["PROGRAMFILES", `${drive}/Program Files`],
    ["PROGRAMFILES(X86)", `${drive}/Program Files (x86)`],
    ["PROGRAMDATA", `${drive}/ProgramData`],
    ["PUBLIC", `${drive}/Users/Public`],
  ]).get(name);
  return usual === undefined ? undefined : known(usual);
}

const keyOf = (name: string, shell: Shell): string => (shell.isWindows ? name.toUpperCase() : name);

export function environmentVariable(name: string, shell: Shell): Value {
  const { environment } = shell.state;
  const key = keyOf(name, shell);
  const own = environment.own(key);
  if (own) return own.values[0] ?? known("");
  const inherited = environmentValue(shell.analysis.machine, name);
  const usual = usualValue(key, shell);
  if (usual) return inherited === undefined ? usual : known(inherited);
  const absent = environment.hidden ? withOrigin(UNKNOWN, environment.hidden) : { ...UNKNOWN, ifUnset: "" };
  const value = inherited === undefined ? absent : withOrigin(known(inherited), { environment: true });
  return withOrigin(value, inheritedSecret(key, inherited, shell.analysis));
}

/** The folders added to a Windows `PATH`, as Git Bash would list them, which is how programs are looked up. */
function addedFolders(path: Value, shell: Shell): Value {
  const text = path.kind === "unknown" ? path.ifUnset : textOf(path);
  if (text === undefined) return path;
  const before = new Set(environmentValue(shell.analysis.machine, "PATH")?.split(";"));
  const added = text.split(";").filter((folder) => folder !== "" && !before.has(folder));
  const list = added.map((folder) => folder.replace(/^([a-z]):/i, "/$1").replaceAll("\\", "/")).join(":");
  return withOrigin(concat({ ...UNKNOWN, ifUnset: "" }, ":", list), path.origin);
}

export function setEnvironmentVariable(name: Value, data: Data, shell: Shell): void {
  const { environment } = shell.state;
  if (name.kind !== "known") {
    const loaded = name.origin?.secret;
    // Setting each line of a secret file loads it, just as `source .env` does.
    if (loaded) shell.change({ environment: environment.withHidden({ loaded }) });
    else shell.act("unreadable", `the name of the environment variable ${display(name)} is known only at run time`);
    return;
  }
  const key = keyOf(name.text, shell);
  const texts = textsOf(data).map((text) => (shell.isWindows && key === "PATH" ? addedFolders(text, shell) : text));
  withhold(originOf(data));
  for (const text of texts) inspectAssignment(key, text, shell.scope);
  const versions = texts.map((text) =>
    environment.with(key, textOf(text) === "" ? UNSET : { values: [text], exported: true }),
  );
  shell.change({ environment: versions.reduce((a, b) => a.merge(b, shell.analysis)) });
}
