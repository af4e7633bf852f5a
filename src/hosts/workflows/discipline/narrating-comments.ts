import { linesWritten } from "./content.ts";
import { textOf } from "./files.ts";
import type { DisciplineGate } from "./gate.ts";

const MARKERS = [
  ["//", /\.(?:[cm]?[jt]sx?|java|kts?|scala|go|rs|swift|cs|c|h|[ch]pp|cc|php|dart|zig|vue|svelte)$/],
  ["#", /\.(?:py|rb|sh|bash|zsh|ps1|pl|r|exs?|tf|ya?ml|toml)$/],
  ["--", /\.(?:sql|lua|hs)$/],
] as const;

/** These speak of the edit or to the person, and mean nothing to the next reader. */
const NARRATION = [
  /^(?:NEW|ADDED|CHANGED|UPDATED|MODIFIED|FIXED|REMOVED)(?::| -|$)/,
  /^(?:Added|Changed|Updated|Modified|Removed|Replaced|Refactored) (?:this|the|an?|to) /,
  /^(?:I(?:'ve| have)? (?:added|changed|updated|removed|replaced|fixed)|let me) /i,
  /\b(?:as you (?:asked|requested)|per your request)\b|^as requested\b/i,
  /^(?:\.{3}|…)? ?\(?(?:the )?(?:rest of (?:the )?\w+|(?:existing|previous) code) (?:(?:is |remains |stays )?(?:unchanged|the same)|here|\.{3}|…)/i,
];
const FILLER = new Set("the a an to of for this now then we it our call create set get define new".split(" "));
const MAX_LINE = 300;
const MAX_QUOTED = 3;

const wordsOf = (text: string): string[] =>
  text.split(/[^\p{L}\d]+|(?<=\p{Ll})(?=\p{Lu})/u).flatMap((word) => word.toLowerCase() || []);

/** Commented-out code and directives are not prose. */
function repeats(comment: string, code: string): boolean {
  const words = wordsOf(comment).filter((word) => !FILLER.has(word));
  const inCode = wordsOf(code);
  return /^[A-Za-z]+(?: \w+)+\.?$/.test(comment) && words.length >= 2 && words.every((word) => inCode.includes(word));
}

/** The comment lines that narrate. A line in the middle of a longer comment is part of a sentence. */
export function narratingIn(lines: readonly string[], marker: string): string[] {
  const trimmed = lines.map((line) => line.trim().slice(0, MAX_LINE));
  return trimmed.filter((line, index) => {
    if (!line.startsWith(`${marker} `) || trimmed[index - 1]?.startsWith(marker)) return false;
    const [comment, next = ""] = [line.slice(marker.length).trim(), trimmed[index + 1]];
    return NARRATION.some((pattern) => pattern.test(comment)) || (!next.startsWith(marker) && repeats(comment, next));
  });
}

export const narratingComments: DisciplineGate = {
  rule: "narrating-comment",
  setting: "narratingComments",
  *beforeChange(action) {
    const markers = MARKERS.filter(([, files]) => action.edits.some(({ name }) => files.test(name)));
    const found = markers.flatMap(([marker]) => narratingIn(linesWritten(action), marker));
    const before = found.length > 0 ? action.edits.map(({ path }) => textOf(path) ?? "").join("\n") : "";
    const added = found.filter((line) => !before.includes(line));
    if (added.length === 0) return;
    const quoted = added.slice(0, MAX_QUOTED).map((line) => JSON.stringify(line));
    const more = added.length > MAX_QUOTED ? ` and ${added.length - MAX_QUOTED} more` : "";
    yield {
      subject: action.edits[0]?.name,
      reason: `A new comment narrates the edit or repeats the code: ${quoted.join(", ")}${more}.`,
      advice: "Send the change again without such comments, or have them say why the code is as it is.",
    };
  },
};
