import { type CustomProgram, prefixOf, textOf, type Value } from "../core/index.ts";
import { asksForHelp } from "./commands.ts";

const READS = /^(?:(?:list|describe|get|show|search|lookup|check|wait)(?:-.+)?|ls|view|read|tail|inspect|exists)$/;
/** Words that also name groups of commands, as in `logs delete`. */
const MAY_READ = /^(?:logs?|status|info|history|whoami|diff|query|validate|what-if|events|top|tree|help|retrieve)$/;
const CHANGES =
  /^(?:create|delete|destroy|remove|rm|add|set|unset|put|update|patch|edit|apply|deploy|publish|push|upload|import|restore|reset|restart|start|stop|kill|scale|resize|rollback|promote|cancel|enable|disable|invoke|execute|exec|call|purge|clear|rename|move|sync|submit|ssh|write|revoke|rotate|suspend|resume|attach|detach)(?:-.+)?$/;

/** An operand that follows an option may be that option's value. */
function mayBeValue(argv: readonly Value[], index: number): boolean {
  const before = argv[index - 1];
  return before !== undefined && /^-[^=]*$/.test(prefixOf(before));
}

function findVerb(argv: readonly Value[], groups: number): { readonly index: number; readonly reads: boolean } {
  let candidate: number | undefined;
  for (let index = groups; index < argv.length; index++) {
    const word = textOf(argv[index]);
    const certain = !mayBeValue(argv, index);
    if (word === undefined && certain && candidate === undefined) return { index, reads: false };
    if (word === undefined) continue;
    if (CHANGES.test(word) && (certain || candidate === undefined)) return { index, reads: false };
    if (certain && READS.test(word)) return { index, reads: true };
    if (certain && MAY_READ.test(word)) candidate ??= index;
  }
  return { index: candidate ?? groups, reads: candidate !== undefined };
}

/**
 * Judges `noun… verb` by the verb: one that only reads is a fetch, and any other changes the service.
 * The first `groups` words are nouns whatever they look like, as in `gcloud deploy releases list`.
 */
export const byVerb =
  (groups = 0): CustomProgram =>
  (argv, call) => {
    if (asksForHelp(argv)) return;
    const { index, reads } = findVerb(argv, groups);
    for (const word of argv.slice(0, index + 1)) {
      if (word.kind === "known" && /^[a-z][\w-]*$/.test(word.text)) call.enter(word.text);
    }
    call.act(reads ? "fetch" : "change-remote");
  };
