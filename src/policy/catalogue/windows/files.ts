import {
  ANY_NAME,
  type Arguments,
  type Call,
  DOWNLOAD,
  type Family,
  isOneOf,
  known,
  loose,
  type Program,
  prefixOf,
  program,
  rowsMatching,
  someLinesOf,
  textOf,
  type Value,
  wordsOf,
} from "../core/index.ts";
import { atAnyDepth, fileOf, filesIn } from "./file-names.ts";

const changePermissions = (path: Value, recursive: boolean, call: Call): void =>
  call.write(fileOf(path, call), { mode: "permissions", recursive });

const attrib = (): Program =>
  program({
    switches: "/s /d /l",
    refine(args, call) {
      const names = args.operands.filter((word) => !/^[-+][a-z]$/i.test(prefixOf(word)));
      if (names.length === args.operands.length) return;
      for (const file of names.length > 0 ? names.map((name) => fileOf(name, call)) : [ANY_NAME])
        call.write(args.has("/s") ? atAnyDepth(file) : file, { mode: "permissions" });
    },
  });

const ACL_CHANGES =
  "/grant /deny /remove /reset /setowner /setintegritylevel /substitute /restore /inheritance /inheritancelevel";

const icacls = (): Program =>
  program<string>({
    switches: `/t /c /l /q /verify /findsid= /save= ${ACL_CHANGES}`,
    refine(args, call) {
      const [path] = args.operands;
      for (const file of args.values("/save")) call.write(fileOf(file, call));
      if (path && args.has(...wordsOf(ACL_CHANGES))) changePermissions(path, args.has("/t", "/restore"), call);
    },
  });

const findstr = (): Program =>
  loose<string>({
    switches: "",
    dashes: true,
    refine(args, call) {
      // Its letters cluster, as in `/spin`.
      const names = [...new Set(args.given.flatMap((given) => given.names))];
      const letters = names.filter((name) => !name.startsWith("/off")).join("");
      const valuesOf = (letter: string) => args.values(...names.filter((name) => name.endsWith(letter)));
      const hasPatterns = valuesOf("c").length + valuesOf("g").length > 0;
      const files = args.operands.slice(hasPatterns ? 0 : 1).map((word) => fileOf(word, call));
      for (const list of [...valuesOf("g"), ...valuesOf("f")]) call.read(fileOf(list, call), { use: "load" });
      for (const file of files)
        call.read(letters.includes("s") ? atAnyDepth(file) : file, { use: letters.includes("m") ? "load" : "show" });
      // Blanks part the texts to look for, unless they come with `/c`.
      const wanted = hasPatterns || letters.includes("v") ? [] : (textOf(args.operands[0])?.trim().split(/ +/) ?? []);
      if (files.length === 0 && !/[nof]/.test(letters))
        call.print(rowsMatching(call.stdin, wanted.map(known)) ?? someLinesOf(call.stdin));
    },
  });

function download(url: Value, file: Value | undefined, call: Call): void {
  call.request(url);
  if (file) call.save(fileOf(file, call), DOWNLOAD);
}

function certutil(args: Arguments, call: Call): void {
  const [first, second] = args.operands;
  if (args.has("/hashfile")) call.read(fileOf(first ?? known(""), call), { use: "load" });
  else if (args.has("/encode", "/decode", "/encodehex", "/decodehex") && first && second) {
    call.read(fileOf(first, call));
    call.write(fileOf(second, call));
  } else if (args.has("/urlcache") && first && /^(?:https?|ftp):/i.test(prefixOf(first))) download(first, second, call);
  else if (args.has("/exportpfx", "/backupkey", "/backup")) call.act("show-credential");
  else if (args.has("/dump", "/asn", "/verify")) call.read(fileOf(first ?? known(""), call));
  else if (!args.has("/store", "/viewstore", "/verifystore", "/error") || args.operands.length > 2)
    call.act("change-machine");
}

export const files: Family = {
  attrib,
  icacls,
  cacls: () =>
    program({
      switches: "/t /m /l /s /e /c /g /r /p /d",
      refine(args, call) {
        const [path] = args.operands;
        if (path && args.has("/s", "/g", "/r", "/p", "/d")) changePermissions(path, args.has("/t"), call);
      },
    }),
  takeown: () =>
    program({
      switches: "/f= /a /r /d= /s= /u= /p= /skipsl",
      refine(args, call) {
        if (args.has("/s")) call.act("change-remote");
        else for (const path of args.values("/f")) changePermissions(path, args.has("/r"), call);
      },
    }),
  cipher: () =>
    program({
      switches: "/b /c /d /e /h /k /n /r /s /u /w /x /y",
      refine(args, call) {
        // `/w` overwrites only free space. The rest encrypt files or change keys.
        if (args.has("/x")) call.act("show-credential");
        else if (args.given.some(({ names: [name] }) => !isOneOf(name, "/c /y /h /s"))) call.act("change-machine");
      },
    }),
  "sdelete sdelete64": () =>
    program({
      switches: "/p= /r /s /q /f /c /z /nobanner /accepteula",
      dashes: true,
      refine(args, call) {
        if (args.has("/c", "/z")) call.act("change-machine");
        for (const path of args.has("/c", "/z") ? [] : args.operands.map((word) => fileOf(word, call))) {
          if (args.has("/s")) call.delete(path, { recursive: true });
          else for (const file of filesIn(path, false, call)) call.delete(file);
        }
      },
    }),
  findstr,
  // Without its extension, `fc` is a builtin of bash's.
  "comp fc.exe": () =>
    program({
      switches: "/a /b /c /d /l /m /n /t /u /w /off /offline",
      refine({ operands }, call) {
        for (const file of operands) call.read(fileOf(file, call));
      },
    }),
  certutil: () =>
    program({
      switches: `/p= /config= /hashfile /encode /decode /encodehex /decodehex /urlcache /exportpfx /backupkey /backup /dump
        /asn /verify /store /viewstore /verifystore /error /addstore /delstore /f /split /user /v`,
      dashes: true,
      refine: certutil,
    }),
  bitsadmin: () =>
    program({
      switches: "/transfer= /priority= /download /upload /list /allusers /verbose",
      refine(args, call) {
        const [url, file, more] = args.operands;
        if (args.has("/upload") && file) {
          call.read(fileOf(file, call), { use: "send" });
          call.act("change-remote");
        } else if (args.has("/transfer") && url && !more) download(url, file, call);
        else if (!args.has("/list") || url) call.act("change-machine");
      },
    }),
  vswhere: () => ({
    inert: `-latest -all -prerelease -legacy -nologo -utf8 -products= -requires= -version= -property= -format= -find=`,
  }),
};
