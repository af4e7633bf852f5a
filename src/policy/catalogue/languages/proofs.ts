import { causes, chdir, codeFile, type Family, only, program } from "../core/index.ts";
import {
  builder,
  commandRunner,
  compiler,
  formatter,
  scaffold,
  testRunner,
  unreadInterpreter,
} from "../toolchain/index.ts";

export const proofTools: Family = {
  "coqc coqchk": () =>
    compiler({
      singleDash: true,
      inert: "-Q== -R== -I= -w= -q -vos -vok -verbose -time",
      outputs: "-o= -dump-glob=",
      help: "-v -h",
    }),
  coqtop: () =>
    unreadInterpreter({
      singleDash: true,
      inert: "-Q== -R== -I= -q -quiet -batch",
      options: { "-l -load-vernac-source=": codeFile },
    }),
  lean: () => compiler({ inert: "--run -D= -j= -q --json", outputs: "-o= -i= -c=", help: "-v -h" }),
  lake: () =>
    program({
      inert: "-v --verbose -q --quiet -R --reconfigure -K=",
      options: { "-d --dir=": chdir },
      subcommands: {
        "build exe exec clean lean": only("run"),
        "test lint": testRunner(),
        update: only("install"),
        "new init": scaffold(),
        env: commandRunner(),
        upload: only("change-remote"),
      },
    }),
  forge: () =>
    program({
      subcommands: {
        "build b compile": builder({ outputFolders: "-o= --out=" }),
        "test t": testRunner({
          inert: "-v --match-test= --mt= --match-contract= --mc= --match-path= --mp= --gas-report --fuzz-runs=",
          prints: "-l --list",
          runs: "-w --watch",
          lenient: "--allow-failure",
        }),
        fmt: formatter({ checks: "--check" }),
        "install update remove": only("install"),
        "clean coverage snapshot": only("run"),
        script: builder({ options: { "--broadcast --resume --verify": causes("change-remote") } }),
        "create verify-contract": only("change-remote"),
      },
    }),
};
