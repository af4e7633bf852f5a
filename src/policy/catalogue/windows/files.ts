import {
  type Call,
  type CustomProgram,
  type Family,
  known,
  prefixOf,
  program,
  type Stream,
  someLinesOf,
  type Value,
} from "../core/index.ts";
import { ANY_NAME, atAnyDepth, fileOf, filesIn } from "./file-names.ts";
import { type Switches, slashed } from "./switches.ts";

const DOWNLOAD: Stream = { kind: "unknown", origin: { download: true } };

const changePermissions = (path: Value, recursive: boolean, call: Call): void =>
  call.write(fileOf(path, call), { mode: "permissions", recursive });

const attrib = (): CustomProgram =>
  slashed({
    switches: "s d l",
    run(args, call) {
      const names = args.operands.filter((word) => !/^[-+][a-z]$/i.test(prefixOf(word)));
      if (names.length === args.operands.length) return;
      for (const file of names.length > 0 ? names.map((name) => fileOf(name, call)) : [ANY_NAME])
        call.write(args.has("s") ? atAnyDepth(file) : file, { mode: "permissions" });
    },
  });

const ACL_CHANGES =
  "grant deny remove reset setowner setintegritylevel substitute restore inheritance inheritancelevel";

const icacls = (): CustomProgram =>
  slashed({
    switches: `t c l q verify findsid= save= ${ACL_CHANGES}`,
    run(args, call) {
      const [path] = args.operands;
      for (const file of args.values("save")) call.write(fileOf(file, call));
      if (path && args.has(ACL_CHANGES)) changePermissions(path, args.has("t restore"), call);
    },
  });

const findstr = (): CustomProgram =>
  slashed({
    switches: "",
    unlisted: "inert",
    dashes: true,
    run(args, call) {
      // Its letters cluster, as in `/spin`.
      const letters = [...args.given.keys()].filter((name) => !name.startsWith("off")).join("");
      const valuesOf = (letter: string) =>
        [...args.given].flatMap(([name, values]) => (name.endsWith(letter) ? values : []));
      const hasPatterns = valuesOf("c").length + valuesOf("g").length > 0;
      const files = args.operands.slice(hasPatterns ? 0 : 1).map((word) => fileOf(word, call));
      for (const list of [...valuesOf("g"), ...valuesOf("f")]) call.read(fileOf(list, call), { use: "load" });
      for (const file of files)
        call.read(letters.includes("s") ? atAnyDepth(file) : file, { use: letters.includes("m") ? "load" : "show" });
      if (files.length === 0 && !/[nof]/.test(letters)) call.print(someLinesOf(call.stdin));
    },
  });

function download(url: Value, file: Value | undefined, call: Call): void {
  call.request(url);
  if (file) call.save(fileOf(file, call), DOWNLOAD);
}

function certutil(args: Switches, call: Call): void {
  const [first, second] = args.operands;
  if (args.has("hashfile")) call.read(fileOf(first ?? known(""), call), { use: "load" });
  else if (args.has("encode decode encodehex decodehex") && first && second) {
    call.read(fileOf(first, call));
    call.write(fileOf(second, call));
  } else if (args.has("urlcache") && first && /^(?:https?|ftp):/i.test(prefixOf(first))) download(first, second, call);
  else if (args.has("exportpfx backupkey backup")) call.act("show-credential");
  else if (args.has("dump asn verify")) call.read(fileOf(first ?? known(""), call));
  else if (!args.has("store viewstore verifystore error") || args.operands.length > 2) call.act("change-machine");
}

export const files: Family = {
  attrib,
  icacls,
  cacls: () =>
    slashed({
      switches: "t m l s e c g r p d",
      run(args, call) {
        const [path] = args.operands;
        if (path && args.has("s g r p d")) changePermissions(path, args.has("t"), call);
      },
    }),
  takeown: () =>
    slashed({
      switches: "f= a r d= s= u= p= skipsl",
      run(args, call) {
        if (args.has("s")) call.act("change-remote");
        else for (const path of args.values("f")) changePermissions(path, args.has("r"), call);
      },
    }),
  cipher: () =>
    slashed({
      switches: "",
      unlisted: "inert",
      run(args, call) {
        // `/w` overwrites only free space. The rest encrypt files or change keys.
        if (args.has("x")) call.act("show-credential");
        else if ([...args.given.keys()].some((name) => !/^[cyhs]$/.test(name))) call.act("change-machine");
      },
    }),
  "sdelete sdelete64": () =>
    slashed({
      switches: "p= r s q f c z nobanner accepteula",
      dashes: true,
      run(args, call) {
        if (args.has("c z")) call.act("change-machine");
        for (const path of args.has("c z") ? [] : args.operands.map((word) => fileOf(word, call))) {
          if (args.has("s")) call.delete(path, { recursive: true });
          else for (const file of filesIn(path, false, call)) call.delete(file);
        }
      },
    }),
  findstr,
  // Without its extension, `fc` is a builtin of bash's.
  "comp fc.exe": () =>
    slashed({
      switches: "",
      unlisted: "inert",
      run({ operands }, call) {
        for (const file of operands) call.read(fileOf(file, call));
      },
    }),
  certutil: () => slashed({ switches: "p= config=", unlisted: "inert", dashes: true, run: certutil }),
  bitsadmin: () =>
    slashed({
      switches: "transfer= priority= download upload list allusers verbose",
      unlisted: "inert",
      run(args, call) {
        const [url, file, more] = args.operands;
        if (args.has("upload") && file) {
          call.read(fileOf(file, call), { use: "send" });
          call.act("change-remote");
        } else if (args.has("transfer") && url && !more) download(url, file, call);
        else if (!args.has("list") || url) call.act("change-machine");
      },
    }),
  vswhere: () => program({ unlisted: "inert" }),
};
