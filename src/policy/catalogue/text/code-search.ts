import {
  type Call,
  dropPrefix,
  excluding,
  type Family,
  flag,
  holding,
  known,
  load,
  type Program,
  prefixOf,
  program,
  secretsSought,
  shellLine,
  textOf,
  usualFiles,
  type Value,
} from "../core/index.ts";
import { reportSearch } from "./search.ts";

/** Without paths, these programs search a pipe if there is one, and otherwise the working directory. */
function pathsOrDefault(paths: readonly Value[], listsFiles: boolean, call: Call): readonly Value[] {
  const { stdin } = call;
  const source = stdin.kind === "file" ? textOf(stdin.path) : stdin.kind === "text" ? textOf(stdin.value) : undefined;
  const hasNoInput = stdin.kind === "terminal" || source === "" || source === "/dev/null";
  return paths.length === 0 && (listsFiles || hasNoInput) ? [known(".")] : paths;
}

const mayHoldSecrets = (types: readonly Value[]): boolean =>
  types.length === 0 || types.some((type) => /^(?:all|json|yaml|toml|config|sh)$/.test(textOf(type) ?? "all"));

const rg = (): Program =>
  program({
    help: "-h -V",
    inert: `-a -F -L -P -s -U -w -x -z -0 -N --text --fixed-strings --follow --pcre2
      --case-sensitive --multiline --multiline-dotall --word-regexp
      --line-regexp --search-zip --null --binary --crlf --mmap --debug --trace --block-buffered
      --line-buffered --one-file-system --glob-case-insensitive --ignore-file-case-insensitive --include-zero --trim
      --max-columns-preview --auto-hybrid-regex --stop-on-nonmatch --sort-files --unicode --ignore --no-*
      --messages --require-git --ignore-dot --ignore-exclude --ignore-files --ignore-global --ignore-parent --ignore-vcs
      -m= --max-count= -d= --max-depth= --maxdepth= --max-filesize= -M= --max-columns= -j= --threads= -E= --encoding=
      -T= --type-not= --type-add= --type-clear= --color= --colors= --sort= --sortr= --engine= --pre-glob=
      --dfa-size-limit= --regex-size-limit= --context-separator= --field-context-separator= --hyperlink-format=`,
    options: {
      "-e --regexp=": flag,
      "-f --file=": load,
      "--ignore-file=": load,
      "-g --glob --iglob=": flag,
      "--pre --hostname-bin=": flag,
      "-v --invert-match --null-data": flag,
      "-i --ignore-case -S --smart-case": flag,
      "-t --type=": flag,
      "--files": flag,
      "--type-list --pcre2-version": flag,
      "--generate=": flag,
      "-q --quiet": flag,
      "-l --files-with-matches": flag,
      "--files-without-match": flag,
      "-u --unrestricted": flag,
      "-. --hidden": flag,
      "--no-ignore*": flag,
      "-c --count --count-matches": flag,
      "-n --line-number": flag,
      "-H --with-filename": flag,
      "-I --no-filename": flag,
      "-o --only-matching": flag,
      "-b -p --byte-offset --column --heading --json --passthru --passthrough --pretty --stats --vimgrep": flag,
      "-A -B -C -r --after-context --before-context --context --replace --path-separator --field-match-separator=":
        flag,
    },
    refine(args, call) {
      if (args.has("--type-list", "--generate")) return;
      const listsFiles = args.has("--files");
      const paths = pathsOrDefault(args.operands.slice(listsFiles || args.has("-e", "-f") ? 0 : 1), listsFiles, call);
      for (const command of args.values("--pre")) call.run([command, ...paths], { detached: true });
      const lines = args.has("-A", "-b") ? "other" : args.has("-o") ? "matches" : "lines";
      const patterns = args.has("-v", "-f") ? [] : args.has("-e") ? args.values("-e") : args.operands.slice(0, 1);
      // A glob that picks files out wins over what is hidden or ignored.
      const picksOut = args.values("-g").some((glob) => !prefixOf(glob).startsWith("!"));
      const hidden = picksOut || args.has("--hidden") || args.values("-u").length > 1;
      const usual = usualFiles({ hidden, ignored: picksOut || args.has("-u", "--no-ignore*") });
      const skipped = args.values("-g").flatMap((glob) => (prefixOf(glob).startsWith("!") ? dropPrefix(glob, 1) : []));
      reportSearch(call, {
        paths,
        recursive: true,
        names: args.values("-g").filter((glob) => !prefixOf(glob).startsWith("!")),
        output: args.has("-q")
          ? "nothing"
          : args.has("-l", "--files", "--files-without-match")
            ? "names"
            : args.has("-c")
              ? "counts"
              : lines,
        numbers: Number(args.has("-n")),
        patterns,
        filter: holding(args.has("-l") ? patterns : [], usual, skipped),
        seeks:
          !args.has("-f") &&
          mayHoldSecrets(args.values("-t")) &&
          secretsSought(patterns, args.has("-i"), excluding(usual, skipped, skipped)),
        withNames: args.has("-H") ? true : args.has("-I") ? false : undefined,
      });
    },
  });

const agOrAck = (inert: string) => (): Program =>
  program({
    // Each file type is an option: `--python`, `--nojs`.
    unlisted: "inert",
    inert: `-A= -B= -C=? -G= -m= -p= -W= --after= --before= --depth= --file-search-regex= --ignore= --ignore-dir=
      --ignore-file= --max-count= --path-to-ignore= --type= --type-add= --type-set= --width= --output= ${inert}`,
    options: {
      "-l -L --files-with-matches --files-without-matches": flag,
      "-c --count": flag,
      "-u --unrestricted --hidden": flag,
      "-i --ignore-case": flag,
      "-g=": flag,
      "--match=": flag,
      "-f": flag,
      "--pager=": shellLine,
    },
    refine(args, call) {
      const listsFiles = args.has("-g") || (call.name !== "ag" && args.has("-f"));
      const paths = pathsOrDefault(args.operands.slice(listsFiles || args.has("--match") ? 0 : 1), listsFiles, call);
      const output = listsFiles || args.has("-l") ? "names" : args.has("-c") ? "counts" : "other";
      const takesAll = call.name !== "ag" || args.has("-u");
      const patterns = args.has("--match") ? args.values("--match") : args.operands.slice(0, 1);
      const among = usualFiles({ hidden: takesAll, ignored: takesAll });
      const seeks = secretsSought(patterns, call.name === "ag" || args.has("-i"), among);
      reportSearch(call, { paths, recursive: true, names: [], output, seeks });
    },
  });

export const codeSearch: Family = { "rg ripgrep": rg, ag: agOrAck("-t"), "ack ack-grep": agOrAck("-t= -T=") };
