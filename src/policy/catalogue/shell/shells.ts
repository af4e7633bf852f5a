import {
  type Call,
  type Family,
  load,
  type Program,
  prefixOf,
  type ShellOptions,
  textOf,
  type Value,
  wrapper,
} from "../core/index.ts";

const SETTING_LETTERS: Readonly<Record<string, string>> = { a: "allexport", e: "errexit", f: "noglob", P: "physical" };
const FOLLOWED_SETTINGS =
  /^(?:allexport|errexit|noglob|physical|pipefail|nounset|xtrace|verbose|noclobber|errtrace|posix|(?:ext|null|dot|fail)glob|globstar|inherit_errexit)$/;
const HARMLESS_LETTERS = "abcefhilmnprstuvxCEPT";
const HARMLESS_OPTIONS = /^--(?:login|noprofile|norc|posix|verbose|noediting|restricted|no-rcs)$/;

interface Invocation {
  letters: string;
  readonly settings: string[];
  operands: readonly Value[];
}

/** Shell options also start with `+`, and the values of `-o` follow the whole cluster. */
function readOptions(argv: readonly Value[], call: Call): Invocation {
  const found: Invocation = { letters: "", settings: [], operands: [] };
  let next = 0;
  for (let word = textOf(argv[0]); word !== undefined && /^[-+]/.test(word); word = textOf(argv[next])) {
    next++;
    if (word === "--" || word === "-") break;
    if (word === "--rcfile" || word === "--init-file") call.shellScript(argv[next++] ?? "", { detached: true });
    else if (word[1] === "-" && !HARMLESS_OPTIONS.test(word)) call.act("unknown-option", `${call.name} ${word}`);
    for (const letter of word[1] === "-" ? "" : word.slice(1)) {
      const setting = /o/i.test(letter) ? (textOf(argv[next++]) ?? "") : SETTING_LETTERS[letter];
      const isFollowed = setting === undefined ? HARMLESS_LETTERS.includes(letter) : FOLLOWED_SETTINGS.test(setting);
      if (!isFollowed) call.act("unreadable", `${call.name} ${word} changes how its commands are read`);
      if (word[0] === "-" && setting) found.settings.push(setting);
      if (word[0] === "-" || letter === "c") found.letters += letter;
    }
  }
  found.operands = argv.slice(next);
  return found;
}

function shell(argv: readonly Value[], call: Call): void {
  if (argv.length === 1 && /^--(?:help|version)$/.test(textOf(argv[0]) ?? "")) return;
  const { letters, settings, operands } = readOptions(argv, call);
  const [first, ...args] = operands;
  const options: ShellOptions = { args, settings };
  if (letters.includes("n") && !letters.includes("i")) {
    if (first && !letters.includes("c")) load(first, call);
  } else if (letters.includes("c")) call.shell(first ?? "", options);
  else if (first && !letters.includes("s")) {
    if (first.kind === "unknown" && prefixOf(first) === "")
      call.act("unreadable", `what ${call.name} runs is known only at run time`);
    call.shellScript(first, options);
  } else call.interpret("bash", call.stdin, { settings, args: [call.name, ...operands] });
}

/** Their syntax is not bash's, but simple commands read alike, so the harm in those still counts. */
const foreignShell = (): Program => ({
  parse(argv, call) {
    if (argv.length === 1 && textOf(argv[0]) === "--version") return;
    call.act("unreadable", `${call.name} is a shell whose syntax is not read`);
    shell(argv, call);
  },
});

export const shells: Family = {
  "sh bash rbash dash ash zsh ksh mksh": () => ({ parse: shell }),
  "fish csh tcsh nu xonsh elvish": foreignShell,
  "busybox toybox": () => wrapper("--list --list-full"),
};
