import { chdir, codeFile, type Family, read, strict, wrapper, write } from "../core/index.ts";
import {
  builder,
  compiler,
  formatter,
  scaffold,
  testRunner,
  unreadCode,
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
  "z3 cvc5 cvc4 clingo gringo agda dafny cbmc": () =>
    compiler({ singleDash: true, inert: "-in -smt2 -st -model -T:* -t:* -v:*", help: "-version -h" }),
  minisat: () => ({
    singleDash: true,
    inert: "-verb= -cpu-lim= -mem-lim= -pre -no-pre -rnd-seed=",
    operands: [read, write],
  }),
  glpsol: () =>
    compiler({
      inert: "--lp --mps --freemps --math --tmlim=",
      options: { "-m --model -d --data=": read },
      outputs: "-o= --output= -w= --write= -y= --display= --log= --wlp= --wmps= --wfreemps= --wglp= --wcnf= --ranges=",
    }),
  swipl: () =>
    unreadInterpreter({
      inert: "-q --quiet -O --no-* --stack-limit=",
      options: { "-e -g -t=": unreadCode, "-f -s -l=": codeFile },
    }),
  lake: () =>
    strict("-v -q --verbose --quiet --wfail --no-build --old", {
      inert: "-v --verbose -q --quiet -R --reconfigure -K=",
      options: { "-d --dir=": chdir },
      subcommands: {
        "build exe exec clean lean": "run",
        "test lint": testRunner(),
        update: "install",
        "new init": scaffold(),
        env: wrapper(),
        upload: "change-remote",
      },
    }),
  forge: () =>
    strict("-v --no-* --force --report= --ir-minimum --match-test= --match-contract= --check --diff --shallow", {
      subcommands: {
        "build b compile": builder({ outputFolders: "-o= --out=" }),
        "test t": testRunner({
          inert: "-v --match-test= --mt= --match-contract= --mc= --match-path= --mp= --gas-report --fuzz-runs=",
          prints: "-l --list",
          runs: "-w --watch",
          lenient: "--allow-failure",
        }),
        fmt: formatter({ checks: "--check" }),
        "install update remove": "install",
        "clean coverage snapshot": "run",
        script: builder({ options: { "--broadcast --resume --verify": "change-remote" } }),
        "create verify-contract": "change-remote",
      },
    }),
};
