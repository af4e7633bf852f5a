import {
  generated,
  joinWith,
  known,
  NUMBER,
  textOf,
  UNKNOWN,
  UNKNOWN_WORDS,
  type Value,
  withOrigin,
} from "../../../effects/index.ts";
import type { Variable } from "../../../evaluate/index.ts";
import type { Stored } from "../assign.ts";
import type { Expander } from "../expand.ts";
import { lookUp } from "../parameters.ts";
import { ARGUMENTS, type State } from "../state.ts";

/** Each is an array of what stands between the colons of its name in capitals. */
const TIED = /^(?:path|cdpath|fpath|manpath|mailpath|module_path|fignore|psvar)$/;
const READ_ONLY = /^(?:[$?]|status|ARGC|HISTCMD|LINENO|PPID|TTYIDLE|ZSH_SUBSHELL)$/;
const INTEGERS =
  /^(?:RANDOM|SECONDS|E?[UG]ID|SHLVL|OPTIND|COLUMNS|LINES|ERRNO|FUNCNEST|HISTSIZE|SAVEHIST|KEYTIMEOUT|LISTMAX|MAILCHECK|TRY_BLOCK_\w+)$/;
/** The shell's own tables. An assignment defines a function, an alias, an option or where a program is. */
const TABLES =
  /^(?:(?:dis_)?(?:[gs]?aliases|builtins|functions(?:_source)?|patchars|reswords)|commands|options|parameters|modules|nameddirs|userdirs|usergroups|history(?:words)?|job(?:dirs|states|texts)|term(?:cap|info)|keymaps|widgets)$/;
const LISTS = /^(?:-|dirstack|func(?:stack|(?:file|source)?trace)|signals|zsh_eval_context|ZSH_EVAL_CONTEXT)$/;
const STEERING =
  /^(?:argv|ARGV0|STTY|(?:READ)?NULLCMD|FPATH|MODULE_PATH|TMPPREFIX|histchars|HISTCHARS|KEYBOARD_HACK|(?:chpwd|precmd|preexec|periodic|zshexit|zsh_directory_name)_functions)$/;
const SET_AT_START = /^(?:HOST|CPUTYPE|VENDOR|ZSH_(?:NAME|VERSION|PATCHLEVEL))$/;
const PROMPTS = ["PS1", "PROMPT", "prompt"];

export const storedName = (name: string): string => (TIED.test(name) ? name.toUpperCase() : name);

function tiedArray(scalar: Variable | undefined): Variable {
  const [value] = scalar?.values ?? [];
  const text = textOf(value);
  // Without the variable in the environment, `path=(bin $path)` still adds only `bin`.
  const unknown = value ? withOrigin(UNKNOWN_WORDS, value.origin) : { ...UNKNOWN_WORDS, ifUnset: "" };
  return {
    values: text?.split(":").map((entry) => withOrigin(known(entry), value?.origin)) ?? [unknown],
    array: "indexed",
  };
}

export function keptVariable(name: string, { variables }: State): Variable | undefined {
  if (READ_ONLY.test(name)) return { values: [NUMBER], attribute: "readonly" };
  if (INTEGERS.test(name)) return { values: [NUMBER], attribute: "integer" };
  if (TIED.test(name)) return tiedArray(variables.get(storedName(name)));
  if (TABLES.test(name)) return { values: [UNKNOWN], array: "associative" };
  if (LISTS.test(name)) return { values: [UNKNOWN], array: "sparse" };
  if (name === "pipestatus") return { values: [NUMBER], array: "sparse" };
  if (name === "argv") return variables.own(ARGUMENTS) ?? { values: [], array: "indexed" };
  // Assigning to it tries to change the user, and leaves it as it is.
  const isName = name === "USERNAME" || (SET_AT_START.test(name) && !variables.get(name));
  return isName ? { values: [generated("+([a-z])")] } : undefined;
}

export function stored({ name, values, array }: Stored, expander: Expander): Stored {
  if (TABLES.test(name) || LISTS.test(name) || STEERING.test(storedName(name)))
    expander.unreadable(`in zsh, setting ${name} changes the shell itself`);
  if (PROMPTS.includes(name)) for (const other of PROMPTS) expander.set(other, { values: [UNKNOWN] });
  if (TIED.test(name)) return { name: storedName(name), values: [joinWith(values, ":")] };
  const before = lookUp(name, expander);
  if (before?.array === "associative" || (array && before?.attribute)) expander.mayAbort();
  // An array has no gaps: they are filled with empty elements. One that keeps only unique elements loses some.
  const hasGaps = array === "sparse" && !values.some((value) => textOf(value) === "");
  const isUnique = array === "indexed" && before?.attribute === "converted";
  return { name, values: hasGaps ? [...values, known("")] : values, array: isUnique ? "sparse" : array };
}

export const emptyValues = (options: ReadonlyMap<string, unknown>): readonly Value[] =>
  options.has("a") || options.has("A") ? [] : [options.has("i") ? NUMBER : known("")];
