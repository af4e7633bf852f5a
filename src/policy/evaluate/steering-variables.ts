import {
  onTempFile,
  type Role,
  remoteShell,
  shellCode,
  shellLine,
  shellWith,
  TOOLCHAIN_PATH,
} from "../catalogue/core/index.ts";
import {
  display,
  type Glob,
  hasWildcard,
  joinPath,
  type Known,
  known,
  textOf,
  UNKNOWN,
  type Value,
  withOrigin,
} from "../effects/index.ts";
import { childOf } from "../paths/index.ts";
import type { Scope } from "./analysis.ts";
import { readCode, runFile } from "./code.ts";
import { Files, isLocal } from "./files.ts";
import { inspectOutputVariable } from "./output-variables.ts";
import { ProgramCall } from "./program-call.ts";
import { isInstalled } from "./program-names.ts";

/** Variables that change which code other programs run. */
const COMMAND =
  /^(?:(?:GIT_|MAN|SYSTEMD_|PSQL_|BAT_|GH_|AWS_)?PAGER|(?:GIT_|GIT_SEQUENCE_|KUBE_|GH_|SUDO_)?EDITOR|VISUAL|BROWSER|GIT_SSH(?:_COMMAND)?|(?:GIT|SSH|SUDO)_ASKPASS|GIT_EXTERNAL_DIFF|GIT_PROXY_COMMAND|PROMPT_COMMAND|LESS(?:OPEN|CLOSE)|RSYNC_RSH|RUSTC_WRAPPER)$/;
const LIBRARY =
  /^(?:LD_(?:PRELOAD|AUDIT)|DYLD_INSERT_LIBRARIES|PYTHONSTARTUP|GIT_EXEC_PATH|GIT_TEMPLATE_DIR|GCONV_PATH)$/;
const LIBRARY_PATH = /^(?:DY)?LD_(?:FALLBACK_)?LIBRARY_PATH$/;
const HIDDEN_OPTIONS =
  /^(?:GIT_CONFIG(?:_PARAMETERS|_COUNT|_GLOBAL|_SYSTEM)?|TAR_OPTIONS|RIPGREP_CONFIG_PATH|ZIPOPT|UNZIP|WGETRC|CURL_HOME|BASH_(?:CMDS|ALIASES|FUNC_.*)|SHELLOPTS|BASHOPTS)$/;
const LOADER_OPTIONS = /^(?:NODE_OPTIONS|PERL5OPT|RUBYOPT|JAVA_TOOL_OPTIONS)$/;
const LOADS_CODE = /(?:^|\s)(?:-r|-M|--require|--import|--(?:experimental-)?loader|-javaagent|-agent)/;

/** What programs add to the command in a variable. */
function roleOf(name: string): Role {
  if (/EDITOR|VISUAL/.test(name)) return onTempFile;
  if (/SSH(?:_COMMAND)?$|RSH$/.test(name)) return remoteShell;
  if (name === "RUSTC_WRAPPER") return (command, call) => shellWith(command, ["rustc"], call);
  return name === "PROMPT_COMMAND" ? shellLine : shellCode;
}

/** A toolchain's path stands for itself. Any other wildcard makes the text unknown. */
function textWithToolchains(value: Known | Glob): string | undefined {
  if (value.kind === "known") return value.text;
  return hasWildcard(value.pattern.replaceAll(TOOLCHAIN_PATH.pattern, "")) ? undefined : display(value);
}

/** The entries of a colon-separated list that the caller's environment does not have in it already. */
function addedEntries(name: string, value: Value, { analysis }: Scope): Value[] {
  // Without `$PATH` in the environment, `bin:$PATH` still adds only `bin`.
  const text = value.kind === "unknown" ? value.ifUnset : textWithToolchains(value);
  if (text === undefined) return [UNKNOWN];
  const before = new Set(analysis.machine.env[name]?.split(":"));
  const entries = text.split(":").filter((entry) => !before.has(entry) && (entry !== "" || value.kind === "known"));
  return entries.map((entry) => known(entry || "."));
}

/** The folders that the command has added to `PATH`. */
export function addedSearchPath(scope: Scope): Value[] {
  const value = scope.variables.own("PATH")?.values[0];
  return value ? addedEntries("PATH", value, scope) : [];
}

/** Reports what setting a variable makes later programs run. The shell may outlive the command, so it counts at once. */
export function inspectAssignment(name: string, value: Value, scope: Scope): void {
  if (!/^[A-Z]/.test(name) || textOf(value) === "") return;
  const { analysis, trail } = scope;
  const files = new Files(analysis, trail, scope.cwd);
  inspectOutputVariable(name, value, files);
  if (name === "GIT_TRACE_REDACT" && !/^(?:1|true|yes|on)$/i.test(textOf(value) ?? ""))
    analysis.act("show-secrets", "git's trace with its credentials left in", trail);
  if (COMMAND.test(name)) {
    const code = readCode(value, name, files)?.replace(/^\|+-?/, "");
    // An editor's name alone starts nothing by being set, and is not worth a question.
    if (code === undefined || /^(?:n?vim?|nano|emacs|code(?: (?:-w|--wait))?|less(?: -\w+)*|ssh)$/.test(code)) return;
    const inner = { ...scope, variables: scope.variables.with(name, undefined), stdin: { kind: "unknown" } as const };
    roleOf(name)(withOrigin(known(code), value.origin), new ProgramCall(name, value, inner));
  } else if (name === "BASH_ENV" || (name === "ENV" && display(value).includes("/"))) {
    new ProgramCall(name, value, scope).interpret("bash", { kind: "script", path: value }, { detached: true });
  } else if (name === "ZDOTDIR") {
    const path = joinPath(value, ".zshenv");
    if (value.kind !== "known" || files.exists(path))
      new ProgramCall(name, value, scope).shellScript(path, { detached: true, dialect: "zsh" });
  } else if (LIBRARY.test(name)) {
    for (const library of addedEntries(name, value, scope)) runFile(library, files);
  } else if (name === "PATH" || LIBRARY_PATH.test(name)) {
    for (const folder of addedEntries(name, value, scope)) inspectSearchFolder(name, folder, files);
  } else if (HIDDEN_OPTIONS.test(name) && textOf(value) !== "/dev/null") {
    analysis.act("unreadable", `${name} gives a program settings that its arguments do not show`, trail);
  } else if (LOADER_OPTIONS.test(name) && (value.kind !== "known" || LOADS_CODE.test(value.text))) {
    analysis.act("run", `the code that ${name} loads`, trail);
  } else if (
    /^PS[0-4]$/.test(name) &&
    (value.kind !== "known" || /\$[([]|\$\{.*[@[:]|`|\\\d/.test(value.text.slice(0, 4096)))
  ) {
    analysis.act("unreadable", `the shell would run what ${name} holds`, trail);
  }
}

function inspectSearchFolder(name: string, folder: Value, files: Files): void {
  const { analysis, trail } = files;
  for (const place of files.locate(folder)) {
    if (place.zone === "unbounded")
      analysis.act("unreadable", `${name} is set to folders known only at run time`, trail);
    else if (isLocal(place) && /(?:node_modules\/\.bin|env[^/]*\/bin)$/.test(place.path)) continue;
    else if (isLocal(place) || name !== "PATH") analysis.act("run", `whatever ${name} finds in ${place.path}`, trail);
    else if (!isInstalled(childOf(display(files.absolute(folder)), "program")))
      analysis.emit(
        {
          kind: "unknown-program",
          subject: `whatever PATH finds in ${place.path}`,
          identity: childOf(place.path, "*"),
        },
        trail,
      );
  }
}
