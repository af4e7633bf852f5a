// Callers show these words. No decision rests on them, and they are needed before the parser has loaded.

export interface ToolEventLike {
  toolName: string;
  params?: Record<string, unknown> | undefined;
}

const QUOTED = String.raw`'[^']*'?|"(?:[^"\\]|\\.)*"?|\\.`;
const WORD = new RegExp(String.raw`(?:${QUOTED}|[^\s'"\\]+)+`, "gs");
const SEGMENT = new RegExp(String.raw`(?:${QUOTED}|[<>]&|&>|[^;&|\n'"\\])+`, "gs");
const QUOTING = /'([^']*)'?|"((?:[^"\\]|\\.)*)"?|\\([\s'"\\;&|$`])/gs;

const unquoted = (word: string): string =>
  word.replace(
    QUOTING,
    (_, single?: string, double?: string, escaped = "") => single ?? double?.replace(/\\(["\\$`])/g, "$1") ?? escaped,
  );

/** Splits a command into words and removes their quotes. It expands nothing. */
export const tokenizeShell = (command: string): string[] => (command.match(WORD) ?? []).map(unquoted);

/** The words of each command between operators, and the folder that the call names: its `workdir`, a `cd` or `git -C`. */
export function extractCommandSegments({ params }: ToolEventLike): {
  segments: string[][];
  cwd: string | undefined;
  hasShellFeature: boolean;
} {
  const command = typeof params?.command === "string" ? params.command : "";
  const segments = (command.match(SEGMENT) ?? []).map(tokenizeShell).filter((words) => words.length > 0);
  const workdir = typeof params?.workdir === "string" ? params.workdir : undefined;
  const repository = segments.findLast(([program, option]) => program === "git" && option === "-C")?.[2];
  return {
    segments,
    cwd: repository ?? (workdir || segments.find(([program]) => program === "cd")?.[1]),
    hasShellFeature: /[$<>]\(|`/.test(command),
  };
}
