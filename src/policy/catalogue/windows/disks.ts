import { asksForUsage, type Call, display, type Family, type Program, program, type Stream } from "../core/index.ts";
import { fileOf } from "./file-names.ts";
import { byWords, looksIf } from "./switches.ts";

function diskpartScript(script: Stream, call: Call): void {
  const verbs = call
    .code(script)
    ?.split("\n")
    .map((line) => line.trim().toLowerCase());
  // A verb may be cut to three letters.
  if (verbs?.some((line) => /^(?:cle|for|del)/.test(line))) call.act("wipe-disk");
  else if (!verbs?.every((line) => /^(?:$|lis|det|sel|rem(?:\s|$)|exit|help)/.test(line))) call.act("change-machine");
}

/** Projects have scripts of this name too, and those get no drive. */
const format: Program = {
  parse(argv, call) {
    if (argv.some((word) => /^(?:[a-z]:\\?$|[a-z]:\\|\\\\|\/\/?(?:fs:|q$))/i.test(display(word))))
      call.act("wipe-disk");
    else if (argv.some((word) => word.kind !== "known"))
      call.act("unreadable", "what format is given is known only at run time");
    else if (!asksForUsage(argv)) call.act("unknown-program");
  },
};

export const disks: Family = {
  format: () => format,
  diskpart: () =>
    program({
      switches: "/s=",
      dashes: true,
      refine(args, call) {
        const [file] = args.values("/s");
        diskpartScript(file ? { kind: "file", path: call.absolute(fileOf(file, call)) } : call.stdin, call);
      },
    }),
  vssadmin: () => looksIf(/^list /),
  wbadmin: () => looksIf(/^get /),
  bcdedit: () => looksIf(/^(?:\/enum(?: [^/…]\S*)?)? ?(?:\/v)?$/),
  "chkdsk subst mountvol": () => looksIf(/^(?:[a-z]:)?$/),
  "manage-bde": () =>
    byWords([
      [/^\/status/, "inspect"],
      [/^\/protectors .*\/get/, "show-credential"],
    ]),
  fsutil: () => looksIf(/^(?:fsinfo |volume (?:diskfree|list)|hardlink list|\w+ query\w*|file (?:layout|query\w*))/),
  "bcdboot bootsect defrag": () => byWords([]),
};
