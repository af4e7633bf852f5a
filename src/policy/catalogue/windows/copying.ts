import { ANY_NAME, type Call, type Family, joinPath, known, type Program, program, type Value } from "../core/index.ts";
import { atAnyDepth, fileOf, filesIn, isFolder, landing, mayBeFolder } from "./file-names.ts";

function copyFiles(source: Value, folder: Value, deep: boolean, call: Call): void {
  call.copy(deep ? atAnyDepth(source) : source, landing(source, folder));
}

const robocopy = (): Program =>
  program({
    switches: `/s /e /lev /z /b /zb /j /efsraw /copy /dcopy /sec /copyall /nocopy /nodcopy /secfix /timfix /purge /mir /mov /move /a+ /a- /create
      /fat /256 /mon /mot /mt /rh /pf /ipg /sl /sj /nooffload /compress /sparse /noclone /a /m /ia /xa /xf=+ /xd=+ /if=+ /xc /xct /xn /xo /xx /xl /im /is
      /it /max /min /maxage /minage /maxlad /minlad /xj /xjd /xjf /fft /dst /r /w /reg /tbd /lfsm /iomaxsize /iorate /threshold /l /x /v /ts /fp
      /bytes /ns /nc /nfl /ndl /np /eta /log /log+ /unilog /unilog+ /unicode /tee /njh /njs /job /save /quit`,
    refine(args, call) {
      for (const log of args.values("/log", "/unilog", "/save")) call.write(fileOf(log, call));
      for (const log of args.values("/log+", "/unilog+")) call.write(fileOf(log, call), { mode: "edit" });
      if (args.has("/reg")) call.act("change-machine", "robocopy /reg");
      if (args.has("/job")) call.act("unreadable", "robocopy /job takes its arguments from a file");
      const [source, target, ...named] = [...args.operands, ...args.values("/if")].map((word) => fileOf(word, call));
      if (!source || !target || args.has("/l", "/quit")) return;
      const deep = args.has("/s", "/e", "/mir");
      if (deep && named.length === 0) call.copy(source, target, { recursive: true });
      for (const name of named.length > 0 ? named : [ANY_NAME]) {
        const files = joinPath(source, name);
        if (!deep || named.length > 0) copyFiles(files, target, deep, call);
        if (args.has("/mov", "/move")) call.delete(deep ? atAnyDepth(files) : files);
      }
      // Folders that the source lacks go whole, whatever files are named.
      if (args.has("/mir", "/purge")) call.delete(atAnyDepth(joinPath(target, ANY_NAME)), { recursive: true });
      if (args.has("/move") && named.length === 0) call.delete(source, { recursive: deep });
    },
  });

const xcopy = (): Program =>
  program({
    switches:
      "/w /p /c /v /q /f /l /g /d /u /i /-i /s /e /t /k /r /h /a /m /n /o /x /exclude /y /-y /z /b /j /compress /sparse /-sparse /noclone",
    refine(args, call) {
      const [source, target = known(".")] = args.operands.map((word) => fileOf(word, call));
      if (!source || args.has("/l")) return;
      const deep = args.has("/s", "/e");
      if (deep && mayBeFolder(source, call)) call.copy(source, target, { recursive: true });
      else if (isFolder(source, call))
        for (const files of filesIn(source, false, call)) copyFiles(files, target, false, call);
      else if (source.kind === "glob" || isFolder(target, call)) copyFiles(source, target, deep, call);
      else call.copy(source, target);
    },
  });

export const copying: Family = { robocopy, xcopy };
