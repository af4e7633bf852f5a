import { isOneOf } from "../catalogue/core/index.ts";

/** What the words in a name say about a program or tool that we know nothing else about. */

const REACHES = `destroy wipe nuke erase shred expunge purge truncate drop reset rollback teardown terminate revoke
  decommission deprovision deploy redeploy undeploy publish unpublish promote`;
/** Build scripts use these for their own output too. */
const ALSO_HARMS = "delete del remove rm prune forget flush flushall flushdb uninstall release push ship rollout";
const LOOKS = `list ls get show view read describe inspect status info logs log history search find grep explain help docs
  diff count check lint validate preview version whoami`;
/** What follows one of these is a name or text, and no further subcommand. */
const TAKES_TEXT = `create add new note comment send reply type fill click press select drag hover wait open goto navigate
  capture screenshot snapshot build compile generate test ask query browser`;
/** Things that are put back in a moment. */
const SLIGHT = `dep deps dependency label labels tag tags link alias assignee watcher reviewer reaction cache cookie cookies
  tab breakpoint notification notifications viewport zoom filter todo`;
/** Words that do harm only together, in either order. */
const HARMFUL_PAIR =
  /^(?:(?:create|new|trigger|start) (?:deploy|deployments?|releases?)|merge (?:pr|pull|merge)|(?:down|fresh|redo) migrat\w+|(?:restore|clear) (?:db|database|backup|snapshot|data|all))$/;

export const looks = (word: string | undefined): boolean => isOneOf(word, LOOKS);
export const takesText = (word: string | undefined): boolean => looks(word) || isOneOf(word, TAKES_TEXT);
export const reaches = (word: string | undefined): boolean => isOneOf(word, REACHES);

/** The words of `apps:destroy`, `delete_project` or `Remove-AzVM`, in lower case. */
export const wordsIn = (name: string): string[] =>
  name
    .slice(0, 200)
    .split(/[^A-Za-z]+|(?<=[a-z])(?=[A-Z])/)
    .filter(Boolean)
    .map((word) => word.toLowerCase());

/** The word that destroys, resets, deploys or publishes. In `release list` and `get release` it is only a noun. */
export function harmIn(words: readonly string[]): string | undefined {
  let isText = false;
  for (const [index, word] of words.entries()) {
    const [before, after] = [words[index - 1], words[index + 1]];
    if (isOneOf(before, "and or then") && words[index - 2] !== "drag") isText = false;
    if (isText) continue;
    if (HARMFUL_PAIR.test(`${word} ${after}`) || HARMFUL_PAIR.test(`${word} ${before}`)) return word;
    const harms = reaches(word) || isOneOf(word, ALSO_HARMS);
    const isNoun = isOneOf(word, "deploy release publish rollout push") && (looks(after) || after === "notes");
    if (harms && !isNoun && !isOneOf(before, SLIGHT) && !isOneOf(after, SLIGHT)) return word;
    isText = takesText(word);
  }
  return undefined;
}

/** `secrets get` and `get_password`, but not `search password`. */
export const secretIn = (words: readonly string[]): string | undefined =>
  words.find(
    (word, index) =>
      (/^(?:secrets?|credentials?|passwords?)$/.test(word) || `${words[index - 1]} ${word}` === "auth token") &&
      words.slice(0, index).every((before) => !takesText(before) || isOneOf(before, "get read show")),
  );

export const namesProduction = (text: string): boolean => /(?<![a-z])(?:prod|production|prd)(?![a-z])/i.test(text);
