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
  zshOption,
} from "../core/index.ts";

const SETTING_LETTERS: Readonly<Record<string, string>> = {
  a: "allexport",
  e: "errexit",
  f: "noglob",
  P: "physical",
  x: "xtrace",
};
const FOLLOWED_SETTINGS =
  /^(?:allexport|errexit|noglob|physical|pipefail|nounset|xtrace|verbose|noclobber|errtrace|posix|(?:ext|null|dot|fail)glob|globstar|inherit_errexit)$/;
const HARMLESS_LETTERS = "abcefhilmnprstuvxCEPT";
const HARMLESS_OPTIONS = /^--(?:login|noprofile|norc|posix|verbose|noediting|restricted|no-rcs)$/;

/** What a letter or a name after `-o` switches on. Undefined if that is not followed. */
type OptionReader = (letter: string, name: string | undefined, on: boolean) => readonly string[] | undefined;

const bashSettings: OptionReader = (letter, name, on) => {
  const setting = name ?? SETTING_LETTERS[letter];
  const isFollowed = setting === undefined ? HARMLESS_LETTERS.includes(letter) : FOLLOWED_SETTINGS.test(setting);
  return isFollowed ? (on && setting ? [setting] : []) : undefined;
};

const zshSettings: OptionReader = (letter, name, on) => {
  if ("cilns".includes(letter)) return [];
  const option = letter === "O" ? undefined : zshOption(name ?? `-${letter}`, on);
  return option && (option.on && option.setting ? [option.setting] : []);
};

interface Invocation {
  letters: string;
  readonly settings: string[];
  operands: readonly Value[];
}

/** Shell options also start with `+`, and the values of `-o` follow the whole cluster. */
function readOptions(argv: readonly Value[], call: Call, settingsOf: OptionReader): Invocation {
  const found: Invocation = { letters: "", settings: [], operands: [] };
  let next = 0;
  for (let word = textOf(argv[0]); word !== undefined && /^[-+]/.test(word); word = textOf(argv[next])) {
    next++;
    if (word === "--" || word === "-") break;
    if (word === "--rcfile" || word === "--init-file") call.shellScript(argv[next++] ?? "", { detached: true });
    else if (word[1] === "-" && !HARMLESS_OPTIONS.test(word)) call.act("unknown-option", `${call.name} ${word}`);
    for (const letter of word[1] === "-" ? "" : word.slice(1)) {
      const name = /o/i.test(letter) ? (textOf(argv[next++]) ?? "") : undefined;
      const settings = settingsOf(letter, name, word[0] === "-");
      if (!settings) call.act("unreadable", `${call.name} ${word} changes how its commands are read`);
      found.settings.push(...(settings ?? []));
      if (word[0] === "-" || letter === "c") found.letters += letter;
    }
  }
  found.operands = argv.slice(next);
  return found;
}

function shell(argv: readonly Value[], call: Call, dialect?: ShellOptions["dialect"]): void {
  if (argv.length === 1 && /^--(?:help|version)$/.test(textOf(argv[0]) ?? "")) return;
  const { letters, settings, operands } = readOptions(argv, call, dialect ? zshSettings : bashSettings);
  const [first, ...args] = operands;
  const options: ShellOptions = { args, settings, dialect };
  if (letters.includes("n") && !letters.includes("i")) {
    if (first && !letters.includes("c")) load(first, call);
  } else if (letters.includes("c")) call.shell(first ?? "", options);
  else if (first && !letters.includes("s")) {
    if (first.kind === "unknown" && prefixOf(first) === "")
      call.act("unreadable", `what ${call.name} runs is known only at run time`);
    call.shellScript(first, options);
  } else call.interpret("bash", call.stdin, { settings, dialect, args: [call.name, ...operands] });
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
  "sh bash rbash dash ash ksh mksh": () => ({ parse: (argv, call) => shell(argv, call) }),
  zsh: () => ({ parse: (argv, call) => shell(argv, call, "zsh") }),
  "fish csh tcsh nu xonsh elvish": foreignShell,
  "busybox toybox": () => wrapper("--list --list-full"),
};
