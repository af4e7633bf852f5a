import {
  type Call,
  type Family,
  isDash,
  joinWith,
  known,
  type Program,
  prefixOf,
  textOf,
  type Value,
  withOrigin,
  wordsOf,
} from "../core/index.ts";

/** Each option, with `|` after the shortest start that names it. `=` marks a value. */
const OPTIONS = `c|ommand f|ile e|ncodedcommand ec| cwa| commandwithargs| v|ersion h|elp ?| wo|rkingdirectory= wd|=
  ex|ecutionpolicy= ep|= nop|rofile nol|ogo noni|nteractive noe|xit noprofileloadtime| l|ogin sta| mta| i|nteractive
  inp|utformat= if|= o|utputformat= of|= w|indowstyle= settings|file=`;

function optionNamed(word: string): { readonly name: string; readonly takesValue: boolean } | undefined {
  const written = word.replace(/^(?:--?|[/\u2013-\u2015])/, "").toLowerCase();
  for (const option of wordsOf(OPTIONS)) {
    const [start = "", rest = ""] = option.replace("=", "").split("|");
    if (written.startsWith(start) && (start + rest).startsWith(written))
      return { name: start + rest, takesValue: option.endsWith("=") };
  }
  return undefined;
}

function runCommand(words: readonly Value[], call: Call): void {
  call.interpret("powershell", words.length === 0 || isDash(words[0]) ? call.stdin : joinWith(words, " "));
}

function runFile([path, ...args]: readonly Value[], call: Call): void {
  if (!path || isDash(path)) call.interpret("powershell", call.stdin);
  else call.interpret("powershell", { kind: "script", path }, args);
}

const decoded = (word: Value): Value =>
  word.kind === "known" ? withOrigin(known(Buffer.from(word.text, "base64").toString("utf16le")), word.origin) : word;

/** Without an option to say which, `pwsh` takes a file and Windows PowerShell a command. */
const host =
  (byDefault: typeof runCommand): (() => Program) =>
  () => ({
    parse(argv, call) {
      let encoded: Value | undefined;
      let index = 0;
      for (let word = argv[0]; word && !isDash(word) && /^[-/\u2013-\u2015]/.test(prefixOf(word)); word = argv[index]) {
        const option = optionNamed(textOf(word) ?? "");
        if (!option && prefixOf(word)[0] === "/") break;
        const rest = argv.slice(++index);
        const [value = known(""), ...others] = rest;
        switch (option?.name) {
          case undefined:
            call.act("unreadable", `${call.name} has an option that may change what it runs`);
            break;
          case "command":
            return runCommand(rest, call);
          case "file":
            return runFile(rest, call);
          case "cwa":
          case "commandwithargs":
            return call.interpret("powershell", value, others);
          case "encodedcommand":
          case "ec":
            encoded = decoded(value);
            index++;
            break;
          case "version":
            // Windows PowerShell takes the version to run as.
            if (rest.length === 0) return;
            index++;
            break;
          case "help":
          case "?":
            return;
          case "workingdirectory":
          case "wd":
            call.chdir(/^~(?:[\\/]|$)/.test(textOf(value) ?? "") ? call.home(prefixOf(value).slice(2)) : value);
        }
        if (option?.takesValue) index++;
      }
      if (encoded) call.interpret("powershell", encoded);
      if (!encoded || index < argv.length) byDefault(argv.slice(index), call);
    },
  });

export const hosts: Family = { "pwsh pwsh-preview": host(runFile), powershell: host(runCommand) };
