import {
  concat,
  type Family,
  flag,
  known,
  loose,
  type Program,
  program,
  shellLine,
  shellWith,
  strict,
  text,
  textOf,
  under,
  type Value,
  wrapper,
  writeTree,
} from "../core/index.ts";
import { linter, printer, projectCode, testRunner } from "../toolchain/index.ts";
import { runOneLiner } from "./scripting.ts";

/** `-MList::Util=sum,max` is `use List::Util qw(sum max)`. */
function importList(module: Value): Value {
  const [, name, symbols] = /^([\w:]+)=([\w:,]*)$/.exec(textOf(module) ?? "") ?? [];
  return name ? known(`${name} qw(${symbols?.replaceAll(",", " ")})`) : module;
}

const perl = (): Program =>
  program({
    inert: "-l -# -g -w -W -X -s -t -T -U -f -C=? -D=?",
    options: {
      "-e -E=": text,
      "-n -a": flag,
      "-p": flag,
      "-F=?": text,
      "-i=?": text,
      "-M -m=?": text,
      "-I=": projectCode,
      "-c": flag,
      "-v -h": flag,
      "-V=?": flag,
    },
    stopAfter: 1,
    refine(args, call) {
      if (args.has("-v", "-V") && args.operands.length === 0 && !args.has("-e")) return;
      const [script] = args.operands;
      if (args.has("-c") && script && !args.has("-e", "-M")) {
        projectCode(script, call);
        call.act("verify");
        return;
      }
      // perl pastes these values into the program: `-M'x; CODE'` and `-F'/x/; CODE'` both run CODE.
      const uses = args.values("-M").map((module) => concat("use ", importList(module), ";"));
      const splits = args.values("-F").filter((pattern) => pattern.kind !== "known" || /^[/"']./s.test(pattern.text));
      if (args.values("-M").some((module) => textOf(module) === "CPAN")) call.act("change-machine");
      runOneLiner("perl", args, [...uses, ...splits.map((pattern) => concat("split(", pattern, ");"))], call);
    },
  });

export const perlTools: Family = {
  perl,
  prove: () =>
    testRunner({
      inert: "-l --lib -b --blib -r --recurse -v --verbose -q -Q -s --shuffle -j= --jobs= -I= -m --merge --timer -w -c",
      prints: "-D --dry",
      outputs: "-a= --archive=",
      options: { "-e --exec=": (command, call) => shellWith(command, [under("t")], call) },
    }),
  // Even a listing configures it first, in its own folder.
  cpan: () => ({ inert: "-l -V -h", unlisted: "change-machine", operands: ["change-machine"], always: "run" }),
  cpanm: () =>
    loose({
      options: { "-l -L --local-lib --local-lib-contained=": writeTree, "--installdeps": flag },
      refine: (args, call) => call.act(args.has("-L", "--installdeps") ? "install" : "change-machine"),
    }),
  carton: () =>
    strict("--deployment --cached --without=", {
      subcommands: { "install update bundle": "install", "list tree check": "inspect", exec: wrapper("-I=") },
    }),
  perldoc: () => printer({ inert: "-f= -v= -q= -l -m -t -T -u", outputs: "-d=", operand: text }),
  perlcritic: () =>
    linter({
      inert: "-# --severity= --brutal --cruel --harsh --stern --gentle --profile= --verbose= --quiet",
      options: { "--pager=": shellLine },
    }),
};
