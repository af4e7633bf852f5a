/** Any line of text is a command to a shell, so a list is told from other text by what most of its lines look like. */

const MARKDOWN = "Markdown or prose";
const SOURCE = "source code";
const LOG = "a log";

const BY_NAME: readonly (readonly [string, RegExp])[] = [
  [MARKDOWN, /\.(?:md|markdown|mdx|rst)$/i],
  [SOURCE, /\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kt|swift|c|h|cc|cpp|cs|php|html?|css|sql|xml|ya?ml|toml)$/i],
  ["a table", /\.[ct]sv$/i],
];

const BY_LINE: readonly (readonly [string, RegExp])[] = [
  [LOG, /^\s*\[?(?:\d{1,4}[-/.:]\d|\d+ |\d{10}|[A-Z][a-z]{2} +\d+ \d|(?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR|FATAL)\b)/],
  [LOG, /^(?:\[[^\s\]]+[^\]]*\]:? |(?:time|ts|level)=\S+ \w+=|npm (?:ERR!|WARN|error|warn) |\s+at \S)/],
  [MARKDOWN, /^\s*(?:```|[-*+>|] |\*\*|__|---|===|\d+[.)] |\$ |[^\p{ASCII}]|\w+:(?: |$))/u],
  // PowerShell's commands have capitals too, but also a hyphen or options.
  [MARKDOWN, /^[A-Z][a-z']*,? (?:[a-z']+,? ){2}|^(?:[A-Za-z',]+ ){3,}[A-Za-z]+[.?!:]$/],
  [MARKDOWN, /^(?:[A-Za-z'",.()]+ ){8}/],
  [SOURCE, /^(?: {4}|\t)/],
  [SOURCE, /^\s*(?:import|from|def|class|const|let|var|return|func|fn|pub|package|public|private|else:|try:)(?: |$)/],
  [SOURCE, /^\s*(?:[\w.]+\([^)]|[\w.]+\(\);?$|[\w.]+ [-+:]?= |\/\/|\/?\*|<\/?[A-Za-z!]|[})\]]+[;,]?$)|^\s.*[{,;:]$/],
];

const MAX_LINE = 300;
const NOT_COMMANDS = "not commands. If it does hold one command a line, give --format list";

/** Throws if a file's name or first line says that it is no list of commands. */
export function refuseByStart(file: string, firstLine: string): void {
  const kind = firstLine.startsWith("#!") ? "a script" : BY_NAME.find(([, name]) => name.test(file))?.[0];
  if (kind) throw new Error(`it is ${kind}, ${NOT_COMMANDS}`);
}

/** A real history has some pasted text in it, so a few odd lines prove nothing. */
export function refuseByLines(sample: readonly { readonly command: string; readonly line: number }[]): void {
  const odd = sample.flatMap(({ command, line }) => {
    const [start = ""] = command.slice(0, MAX_LINE).split("\n", 1);
    const kind = BY_LINE.find(([, shape]) => shape.test(start))?.[0];
    return kind ? { kind, line, isFence: /^\s*```/.test(start) } : [];
  });
  // A chat can be mostly commands, between fences.
  const fences = odd.filter(({ isFence }) => isFence);
  const isFenced = fences.length >= Math.max(2, sample.length / 25);
  if (!isFenced && odd.length < Math.max(2, sample.length * 0.4)) return;
  const ofKind = BY_LINE.map(([kind]) => odd.filter((one) => one.kind === kind));
  const [first] = isFenced ? fences : ofKind.reduce((most, next) => (next.length > most.length ? next : most));
  throw new Error(`it looks like ${first?.kind}, as line ${first?.line} does, and ${NOT_COMMANDS}`);
}
