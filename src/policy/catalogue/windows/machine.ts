import {
  applyProgram,
  byCommand,
  display,
  type Family,
  isOneOf,
  known,
  type Program,
  processId,
  program,
  type Value,
} from "../core/index.ts";
import { fileOf } from "./file-names.ts";
import { byWords, looksIf, lowerText } from "./switches.ts";

const PASSWORD_HIVE = /^(?:hklm|hkey_local_machine)[\\/](?:sam|security|system$)/i;

const isEnvironmentKey = (key: Value): boolean => /[\\/](?:Volatile )?Environment$/i.test(display(key));

function reg(): Program {
  const verbs = byWords(
    [[/^(?:add|delete|copy|import|restore|load|unload|flags)\b/, "change-machine"]],
    "unknown-program",
  );
  return {
    parse(argv, call) {
      const [verb, key, file] = argv;
      const saves = isOneOf(lowerText(verb), "export save");
      if (!key || !(saves || isOneOf(lowerText(verb), "query compare"))) applyProgram(verbs, argv, call);
      else if (PASSWORD_HIVE.test(display(key))) call.act("show-credential", "the registry's password hashes");
      else if (isEnvironmentKey(key) && !argv.some((word) => isOneOf(lowerText(word), "/v //v")))
        call.act("show-secrets");
      if (saves && file) call.write(fileOf(file, call));
    },
  };
}

/** The command of a task runs later, and counts now. */
const schtasks = (): Program =>
  program({
    switches: `/query /create /delete /change /run /end /tr= /tn= /s= /u= /p= /fo= /v /nh /xml /f /sc= /mo= /d= /m= /st= /sd=
      /et= /ed= /ru= /rp= /rl= /it /enable /disable`,
    dashes: true,
    refine(args, call) {
      const changes =
        args.has("/create", "/delete", "/change", "/run", "/end") || args.operands.some(({ kind }) => kind !== "known");
      if (changes) call.act(args.has("/s") ? "change-remote" : "change-machine");
      for (const command of args.values("/tr")) call.run(["cmd", "/c", command], { detached: true });
    },
  });

const wmic = (): Program =>
  byWords([
    [/(?:^| )(?:call|set|create|delete)(?: |$)|\/(?:output|append|record):|\/format:\S*[./\\]|…|^$/, "change-machine"],
    [/(?:^| )(?:win32_)?environment\b/, "show-secrets"],
    [/^/, "inspect"],
  ]);

const net = (): Program =>
  byWords(
    [
      [/^(?:view|statistics|stats|help|helpmsg)\b|^config(?: \w+)?$/, "inspect"],
      [
        /^(?:start|use|share|session|file|accounts|time)$|^(?:users?|localgroup|group)(?: [^/…]+)?$(?<! \S+ \S+)/,
        "inspect",
      ],
      [
        /^(?:start|stop|pause|continue|use|share|session|file|accounts|time|users?|localgroup|group|computer|config)\b/,
        "change-machine",
      ],
    ],
    "unknown-program",
  );

export const machine: Family = {
  "tasklist systeminfo driverquery getmac quser qwinsta qprocess chcp": () => ({
    switches: "/s= /u= /p= /m /svc /v /fo= /nh /fi= /apps /si /server",
    dashes: true,
  }),
  pathping: () => ({ switches: "/n /4 /6 /h= /p= /q= /w=", dashes: true, always: "fetch" }),
  taskkill: () =>
    program({
      switches: "/pid= /im= /fi= /s= /u= /p= /f /t",
      dashes: true,
      refine(args, call) {
        const named = args
          .values("/im")
          .map((image) => processId(byCommand(known(lowerText(image).replace(/\.exe$/, "")))));
        const targets = [...args.values("/pid"), ...named];
        if (args.has("/s") || targets.length === 0 || args.operands.length > 0) call.act("change-machine");
        else call.stop(targets);
      },
    }),
  "tskill logoff setx regedit regini regsvr32 gpupdate secedit": () => byWords([]),
  reg,
  schtasks,
  sc: () =>
    byWords(
      [
        [/^(?:\\\\\S+ )?(?:q\w+|enumdepend|get(?:display|key)name|sdshow|showsid)\b/, "inspect"],
        [
          /^(?:\\\\\S+ )?(?:start|stop|pause|continue|control|config|create|delete|description|failure\w*|sdset|sidtype|privs|boot|triggerinfo)\b/,
          "change-machine",
        ],
      ],
      "unknown-program",
    ),
  "net net1": net,
  netsh: () =>
    byWords([
      [/\bkey=clear\b/, "show-credential"],
      [/^(?:(?!(?:set|add|del\w*|reset|exec|import|export) )[a-z\d]+ ){0,3}(?:show|dump)\b/, "inspect"],
    ]),
  wmic,
  cmdkey: () => looksIf(/^\/list(?::\S+)?$/),
  vaultcmd: () => looksIf(/^\/list\S*(?: \/all)?$/),
  wevtutil: () => looksIf(/^(?:qe|query-events|el|enum-logs|gl|get-log|gli|get-loginfo|ep|gp)\b/),
  powercfg: () =>
    looksIf(/^\/(?:l|list|q|query|a|availablesleepstates|getactivescheme|requests|lastwake|waketimers)\b/),
  gpresult: () => looksIf(/^(?:(?:\/[rvz]|\/scope \w+) ?)+$/),
  w32tm: () => looksIf(/^\/(?:query|tz|monitor|stripchart)\b/),
  tzutil: () => looksIf(/^\/[gl]$/),
  pnputil: () => looksIf(/^\/(?:e|enum-[\w-]+)(?: |$)/),
  sfc: () => looksIf(/^\/verifyonly$/),
  dism: () =>
    looksIf(
      /^\/online (?:\/english )?(?:\/get-[\w-]+|\/cleanup-image \/checkhealth)(?: \/(?:format|featurename):\S+)*$/,
    ),
};
