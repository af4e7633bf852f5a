import {
  type Call,
  type Family,
  flag,
  load,
  only,
  type Program,
  prefixOf,
  program,
  read,
  shellCode,
  shellLine,
  textOf,
  type Value,
  write,
} from "../core/index.ts";
import { readsOnlyStdin } from "./input.ts";

/** `+G`, `+F`, `+120` and `+/text` only move about. Other keys can run commands or save the text. */
function pagerOperand(operand: Value, call: Call): void {
  if (!prefixOf(operand).startsWith("+")) read(operand, call);
  else if (!/^\+{1,2}(?:\d*[gGFpP%]?|[/?][^\r\n]*)$/.test(textOf(operand) ?? "")) {
    call.act("unreadable", `${call.name} is given keys to press, which can run commands`);
  }
}

const less = (): Program =>
  program({
    help: "-V",
    inert: `-# -a -A -B -c -C -d -e -E -f -F -g -G -i -I -J -K -l -L -m -M -n -N -q -Q -r -R -s -S -u -U -w -W -X -~
      --chop-long-lines --quit-if-one-screen --quit-at-eof --raw-control-chars --RAW-CONTROL-CHARS --line-numbers
      --LINE-NUMBERS --ignore-case --no-init --mouse --follow-name --use-color --silent --quiet --squeeze-blank-lines -b= -h= -j= -p=
      -P= -t= -x= -y= -z= --pattern= --prompt= --tabs= --window=`,
    options: { "-o -O --log-file --LOG-FILE=": write },
    operands: [pagerOperand],
    refine({ operands }, call) {
      if (readsOnlyStdin(operands)) call.print(call.stdin);
    },
  });

const bat = (): Program => ({
  help: "-h -V",
  inert: `-A -d -f -L -n -p -P -s -S -u --show-all --diff --force-colorization --list-languages --list-themes --number
      --plain --no-pager --no-paging --no-config --squeeze-blank --chop-long-lines --unbuffered --config-file -l=
      --language= -H= --highlight-line= -r= --line-range= -m= --map-syntax= --color= --decorations= --paging= --style=
      --theme= --tabs= --wrap= --terminal-width= --file-name= --diff-context= --italic-text=`,
  options: { "--pager=": shellLine },
  operands: [read],
});

const man = (): Program =>
  program({
    inert: `-a -d -f -i -I -k -K -t -w -W --all --apropos --whatis --global-apropos --where --path --regex --wildcard
      --nh --nj --no-hyphenation --warnings=? -T=? -E= -L= -M= -S= -s= --sections= --manpath= --locale= --encoding=`,
    options: { "-P --pager=": shellLine, "-H --html=?": shellCode, "-C --config-file=": load, "-l --local-file": flag },
    refine(args, call) {
      // An operand with a slash is a file to show.
      for (const page of args.operands) if (args.has("-l") || textOf(page)?.includes("/")) call.read(page);
    },
  });

export const pagers: Family = {
  "less more most zless zmore bzless bzmore xzless xzmore zstdless": less,
  "bat batcat": bat,
  man: man,
  info: () => ({
    inert: "-a -w -O --all --where --usage --subnodes -k= --apropos= -n= --node= --index-search=",
    options: { "-o --output=": write, "-f --file=": read },
  }),
  "apropos whatis manpath": () => only(),
};
