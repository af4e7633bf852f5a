/** The options of zsh that are followed, each with the setting that it switches. A `!` marks one that means the opposite. */
const FOLLOWED: Readonly<Record<string, string>> = {
  allexport: "allexport",
  chaselinks: "physical",
  dotglob: "dotglob",
  errexit: "errexit",
  extendedglob: "extendedglob",
  glob: "!noglob",
  globdots: "dotglob",
  localoptions: "localoptions",
  nullglob: "nullglob",
  physical: "physical",
  pipefail: "pipefail",
  unset: "!nounset",
};

export const ZSH_SETTINGS = [...new Set(Object.values(FOLLOWED).map((setting) => setting.replace("!", "")))];

const LETTERS: Readonly<Record<string, string>> = {
  a: "allexport",
  C: "noclobber",
  d: "noglobalrcs",
  e: "errexit",
  E: "pushdsilent",
  f: "norcs",
  F: "noglob",
  G: "nullglob",
  m: "monitor",
  u: "nounset",
  v: "verbose",
  w: "chaselinks",
  x: "xtrace",
};

/** On or off, these change nothing that is judged. */
const HARMLESS =
  /^(?:xtrace|verbose|clobber|nomatch|monitor|notify|hup|checkjobs|bgnice|beep|(?:global)?rcs|pushdsilent|correct(?:all)?|banghist|(?:inc)?appendhistory|(?:share|extended)history|hist(?!subst)\w+|numericglobsort|typesetsilent|warncreateglobal|localtraps)$/;
/** These are followed only as they usually are. */
const USUALLY_ON = /^(?:interactivecomments|multios|equals|bareglobqual|caseglob|shortloops|aliases)$/;
const USUALLY_OFF = /^(?:shwordsplit|ksharrays|kshglob|globsubst|rcquotes|braceccl|magicequalsubst|autocd|autopushd)$/;

/** What switching an option does, given as a name or as `-e`. Undefined if that is not followed. */
export function zshOption(
  written: string,
  on: boolean,
): { readonly setting?: string; readonly on: boolean } | undefined {
  const name = (/^-.$/.test(written) ? (LETTERS[written.charAt(1)] ?? "") : written).toLowerCase().replaceAll("_", "");
  const meaningOf = (option: string, isOn: boolean) => {
    const setting = Object.hasOwn(FOLLOWED, option) ? FOLLOWED[option] : undefined;
    if (setting) return { setting: setting.replace("!", ""), on: isOn !== setting.startsWith("!") };
    return HARMLESS.test(option) || (isOn ? USUALLY_ON : USUALLY_OFF).test(option) ? { on: isOn } : undefined;
  };
  return meaningOf(name, on) ?? (name.startsWith("no") ? meaningOf(name.slice(2), !on) : undefined);
}
