import {
  type Action,
  type Call,
  dropPrefix,
  endsWithHelp,
  isOneOf,
  known,
  mayBeValue,
  ParsedArguments,
  type Program,
  prefixOf,
  textOf,
  type Value,
  wordsOf,
  write,
} from "../core/index.ts";
import { REVEALS_SECRET, reportTellingOptions, type UnlistedOption } from "../core/unlisted.ts";

export const READS =
  /^(?:(?:list|describe|get|show|search|lookup|check|wait)(?:-.+)?|ls|view|read|tail|inspect|exists)$/;
/** Words that also name groups of commands, as in `logs delete`. */
export const MAY_READ =
  /^(?:logs?|status|info|history|whoami|diff|query|validate|what-if|events|top|tree|help|retrieve|stats|version|browse)$/;
const SHOWS_SECRET =
  /^(?:get|show|list)-(?:[a-z-]*-)?(?:credentials?|password|tokens?|auth-string|keys|(?:auth|encryption)-key|connection-strings?|secret|sas-urls|publishing-profiles)$/;

/** A changing verb must be recognised where a name follows it, because that name may look like a verb too. */
const CHANGING_STEMS = `create delete destroy remove rm add set unset put update patch edit apply deploy undeploy redeploy
  publish push pull upload import export restore reset restart reboot start stop kill scale resize rollback promote demote
  cancel enable disable invoke execute exec call run rerun retry replay purge clear rename move sync submit send ssh scp write
  insert revoke grant rotate renew suspend pause resume attach detach connect clone copy failover switch switchover upgrade
  migrate snapshot replace recreate undelete register unregister enroll unenroll approve reject deny accept activate deactivate
  abort abandon drain drop terminate shutdown power rebuild repair revert reschedule modify mark perform simulate seek ack link
  unlink lock unlock tag untag assign install uninstall init login logout commit complete extend expand trigger dismiss
  invalidate enforce mutate upsert deprovision allow acknowledge deprecate sign force seed archive authorize deauthorize
  instantiate cleanup advance alter refresh subscribe release relocate expunge generate download`;
/** Groups of commands whose names start like a verb. */
const NOUNS = /-(?:jobs|deployments|requests|policies|settings|clusters|keys?|command|templates|location)$/;
/** Verbs in one tool, and groups of commands in another: `doctl compute snapshot list`. */
const NOUN_BEFORE_VERB =
  /^(?:snapshot|tag|trigger|link|lock|release|restore|import|export) (?:list|ls|get|show|describe)$/;

let changingStems: ReadonlySet<string> | undefined;

export function changes(word: string, next?: string): boolean {
  changingStems ??= new Set(wordsOf(CHANGING_STEMS));
  return changingStems.has(word.split("-")[0] ?? "") && !NOUNS.test(word) && !NOUN_BEFORE_VERB.test(`${word} ${next}`);
}

function findVerb(argv: readonly Value[], groups: number): { readonly index: number; readonly reads: boolean } {
  let candidate: number | undefined;
  for (let index = groups; index < argv.length; index++) {
    const word = textOf(argv[index]);
    const certain = !mayBeValue(argv, index);
    if (word === undefined && certain && candidate === undefined) return { index, reads: false };
    if (word === undefined) continue;
    if (changes(word, textOf(argv[index + 1])) && (certain || candidate === undefined)) return { index, reads: false };
    if (certain && READS.test(word)) return { index, reads: true };
    if (certain && MAY_READ.test(word)) candidate ??= index;
  }
  return { index: candidate ?? groups, reads: candidate !== undefined };
}

const readingAction = (verb: string): Action => (SHOWS_SECRET.test(verb) ? "show-secrets" : "fetch");

const NAMES_OUTPUT_FILE =
  /^--(?:\w+-)*(?:(?:out|output|result|dest|destination|export|save|dump|to)[-_]?(?:file|filename|dir|directory)|(?:out|output)[-_]?(?:path|folder)|save-to)$/i;
/** Most of these tools take a format for `-o`, such as `json`, `jsonpath={.a}` or `go-template=…`. */
const LOOKS_LIKE_PATH = /^[^={(:]*[/.][^={(:]*$/;
const OUTPUT_OR_FORMAT = "-o -O --out --output";

function isOutput({ name, value }: UnlistedOption, verb: string): boolean {
  if (isOneOf(name, OUTPUT_OR_FORMAT)) return value !== undefined && LOOKS_LIKE_PATH.test(prefixOf(value));
  return NAMES_OUTPUT_FILE.test(name) || (name === "--file" && verb.startsWith("get"));
}

/** No list holds the options of every reading verb, so their names have to say which write a file or show a secret. */
function reportReadingOptions(verb: string, argv: readonly Value[], call: Call): void {
  const words = argv.flatMap((word) => {
    const attached = /^-[oO]=?(?=[/.])/.exec(prefixOf(word))?.[0];
    return attached ? [known("-o"), dropPrefix(word, attached.length)] : [word];
  });
  const unlistedOptions: UnlistedOption[] = [];
  for (const option of new ParsedArguments({}, words).unlistedOptions) {
    if (REVEALS_SECRET.test(option.name) && !isOneOf(option.value, "false")) call.act("show-secrets");
    else if (option.value && isOutput(option, verb)) write(option.value, call);
    else unlistedOptions.push(option);
  }
  reportTellingOptions({ unlistedOptions }, true, call);
}

function act(argv: readonly Value[], words: readonly Value[], reads: boolean, call: Call): void {
  for (const word of words) if (word.kind === "known" && /^[a-z][\w-]*$/.test(word.text)) call.enter(word.text);
  const verb = textOf(words.at(-1)) ?? "";
  call.act(reads ? readingAction(verb) : "change-remote");
  if (reads) reportReadingOptions(verb, argv, call);
}

/**
 * Judges `noun… verb name…` by the verb: one that only reads is a fetch, and any other changes the service.
 * The first `groups` words are nouns whatever they look like, as in `gcloud deploy releases list`.
 */
export const byVerb = (groups = 0): Program => ({
  parse(argv, call) {
    if (endsWithHelp(argv)) return;
    const { index, reads } = findVerb(argv, groups);
    act(argv, argv.slice(0, index + 1), reads, call);
  },
});

/** For a tool that takes names only as options, so that the verb is the last word before them. */
export const byLastWord: Program = {
  parse(argv, call) {
    if (endsWithHelp(argv)) return;
    const end = argv.findIndex((word) => prefixOf(word).startsWith("-"));
    const words = end < 0 ? argv : argv.slice(0, end);
    const verb = textOf(words.at(-1)) ?? "";
    act(argv, words, words.every((word) => word.kind === "known") && (READS.test(verb) || MAY_READ.test(verb)), call);
  },
};
