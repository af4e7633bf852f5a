import {
  concat,
  type Family,
  loose,
  only,
  type Program,
  program,
  type Role,
  read,
  text,
  write,
} from "../core/index.ts";
import { readFileOrUrl } from "./shapes.ts";

/** An index is written beside the file. */
const indexed =
  (extension: string): Role =>
  (file, call) => {
    read(file, call);
    call.write(concat(file, extension));
  };

/** Prints what it makes of its inputs, or writes that to `-o`. The same letter means different things in each subcommand. */
const filter = (inert: string, operands: readonly Role[] = [readFileOrUrl, text]): Program => ({
  inert: `-@= --threads= ${inert}`,
  options: { "-o --output=": write },
  operands,
});

const samtools = (): Program => ({
  subcommands: {
    view: filter("-b -C -S -u -h -H -c -f= -F= -q= -r= -s= -e= -L= -T= -t= -O= --no-PG --no-header"),
    sort: filter("-n -u -l= -m= -t= -O= --no-PG"),
    "flagstat idxstats stats quickcheck head": filter("-v -O=", [readFileOrUrl]),
    "depth coverage": filter("-a -H -r= -q= -Q= -b=", [readFileOrUrl]),
    mpileup: filter("-a -A -B -f= -r= -q= -Q= -d= -l=", [readFileOrUrl]),
    index: filter("-b -c", [indexed(".bai"), write]),
    "faidx fqidx": filter("-i -n=", [indexed(".fai"), text]),
    merge: filter("-f -n -r -u", [write, read]),
    markdup: filter("-m= -r -s", [read, write]),
    fixmate: filter("-m -r", [read, write]),
    "flags help version": "inspect",
  },
});

const VARIANT_SELECTION =
  "-O= --output-type= -r= --regions= -t= --targets= -s= --samples= -i= --include= -e= --exclude=";

const bcftools = (): Program => ({
  subcommands: {
    view: filter(`${VARIANT_SELECTION} -h -H -G -f= -v= -m= -M=`),
    query: filter(`${VARIANT_SELECTION} -H -l -f= --format=`, [readFileOrUrl]),
    "stats filter sort concat merge head": filter(`${VARIANT_SELECTION} --verbose=?`, [readFileOrUrl]),
    "norm mpileup consensus": filter(`${VARIANT_SELECTION} -f= -m= -d=`, [readFileOrUrl]),
    call: filter(`${VARIANT_SELECTION} -m -c -v -i --ploidy=`),
    index: filter("-f -c -t", [indexed(".csi")]),
  },
});

export const sequences: Family = {
  samtools,
  bcftools,
  tabix: () =>
    program({
      inert: "-0 -f -h -H -l -C -p= -s= -b= -e= -c= -S=",
      refine({ operands: [file, region] }, call) {
        if (file) (region ? readFileOrUrl : indexed(".tbi"))(file, call);
      },
    }),
  seqtk: () => ({ subcommands: { "seq comp fqchk sample subseq trimfq": loose({ operands: [read] }) } }),
  bwa: () => ({
    subcommands: {
      index: { inert: "-a=", operands: [indexed(".bwt")] },
      mem: filter("-t= -k= -R= -T= -M -p -a -Y", [read]),
    },
  }),
  minimap2: () => ({
    inert: "-a -c -x= -t= -k= -w= -N= --cs=? --MD --secondary=",
    options: { "-o -d=": write },
    operands: [read],
  }),
  "oligotm ntthal ntdpal": () => only(),
};
