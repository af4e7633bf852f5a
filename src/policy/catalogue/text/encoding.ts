import { edit, type Family, flag, load, loose, type Program, program, read, text, write } from "../core/index.ts";
import { reader } from "./input.ts";

const xxd = (): Program => ({
  help: "-h -v",
  inert: `-a -b -C -d -e -E -i -p -u -ps -plain -postscript -bits -include -upper -autoskip -r -revert -c= -cols= -g=
      -groupsize= -l= -len= -n= -name= -o= -s= -seek= -R=`,
  operands: [read, write],
});

const base64 = (): Program => ({
  // GNU's `-i` takes no value and BSD's names the input, which reads the same as an operand.
  unlisted: "inert",
  inert: "-w= --wrap= -b= --break=",
  options: { "-o --output=": write, "--input=": read },
  operands: [read],
});

const dos2unix = (): Program =>
  program({
    help: "-h -V",
    inert: `-# -b -e -f -F -k -l -m -q -r -R -s -S -u -v -o -ascii -iso -ul -ub -c= --convmode= --keep-bom --add-eol
      --force --follow-symlink --keepdate --newline --add-bom --quiet --remove-bom --safe --verbose --oldfile`,
    options: { "-n --newfile": flag, "-i --info=?": flag, "-O --to-stdout": flag },
    refine(args, call) {
      for (const [index, file] of args.operands.entries()) {
        const target = args.operands[index + 1];
        if (args.has("-i")) load(file, call);
        else if (args.has("-O")) read(file, call);
        else if (!args.has("-n")) edit(file, call);
        else if (index % 2 === 0 && target) call.copy(file, target);
      }
    },
  });

export const encoding: Family = {
  od: () => reader("-A= --address-radix= -j= --skip-bytes= -N= --read-bytes= -S= -t= --format= -w=? --endian="),
  "hexdump hd": () => reader("-e= --format= -n= --length= -s= --skip="),
  hexyl: () => reader("-n= --length= -c= --bytes= -s= --skip= --color= --border="),
  xxd: xxd,
  strings: () => reader("-# -n= --bytes= -t= --radix= -e= --encoding= -T= --target= -s= -U="),
  "base64 base32 basenc gbase64": base64,
  iconv: () => ({
    inert: "-c -l -s --list --silent --verbose -f= --from-code= -t= --to-code=",
    options: { "-o --output=": write },
    operands: [read],
  }),
  "dos2unix unix2dos mac2unix unix2mac": dos2unix,
  recode: () => ({
    inert: "-d -f -l -q -s -t -v --force --list --quiet --silent --strict --touch --verbose",
    operands: [text, edit],
  }),
  "uchardet chardetect isutf8": () => loose({ operands: [load] }),
  uuencode: () =>
    program({
      inert: "-m -r --base64",
      options: { "-o=": write },
      refine({ operands: [file, name] }, call) {
        if (file && name) read(file, call);
      },
    }),
};
