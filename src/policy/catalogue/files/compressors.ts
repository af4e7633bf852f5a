import {
  type Call,
  concat,
  dirname,
  type Family,
  flag,
  generated,
  isDash,
  joinPath,
  load,
  mapPath,
  type Program,
  program,
  read,
  readTree,
  textOf,
  under,
  type Value,
  write,
  writeTree,
} from "../core/index.ts";
import { reader } from "../text/input.ts";

const INERT = `-# -e -f -L -n -q -s -v --best --fast=? --force --no-name --quiet --verbose --small --extreme
  --rsyncable --synchronous --format= --threads= --memlimit= --memory=`;
const XZ_INERT = "-T= -C= --check= -M= -F= --robot --lzma2=? --x86 --block-size=";

const OPTIONS = {
  "-c --stdout --to-stdout": flag,
  "-d --decompress --uncompress": flag,
  "-z --compress": flag,
  "-N --name": flag,
  "-k --keep": flag,
  "-l -t --list --test": flag,
  "-r --recursive": flag,
  "-S --suffix=": flag,
  "-o --output=": flag,
  "--rm": flag,
};
const BENCHMARKING = { ...OPTIONS, "-b=?": flag, "--output-dir-flat --output-dir-mirror=": writeTree };

interface Format {
  readonly suffix: string;
  /** The input stays unless `--rm` is given. */
  readonly keeps?: boolean;
  readonly inert?: string;
  /** `-b` measures in memory and writes nothing. */
  readonly benchmarks?: boolean;
  /** A second operand names the output. */
  readonly outputOperand?: boolean;
}

const withoutSuffix = (path: Value): Value =>
  mapPath(path, (text) => text.replace(/\.t(?:gz|bz2?|xz|zst)$/, ".tar.gz").replace(/\.\w{1,5}$/, ""));

function convert(file: Value, target: Value, move: boolean, call: Call): void {
  if (isDash(file)) write(target, call);
  else if (isDash(target)) call.read(file);
  else call.copy(file, target, { move });
}

function convertTree(folder: Value, move: boolean, call: Call): void {
  writeTree(folder, call);
  if (move) call.copy(under(folder), under(folder), { move });
}

const compressor = (format: Format) => (): Program =>
  program({
    help: "-h -V",
    inert: `${INERT} ${format.inert ?? ""}`,
    options: (format.benchmarks ? BENCHMARKING : OPTIONS) as typeof BENCHMARKING,
    refine(args, call) {
      const files = [...args.operands];
      const output = args.value("-o") ?? (format.outputOperand && files.length === 2 ? files.pop() : undefined);
      const decompresses = args.has("-d") || (/^[a-z]?un/.test(call.name) && !args.has("-z"));
      const move = format.keeps ? args.has("--rm") : !args.has("-k");
      if (output && files.length === 0) write(output, call);
      for (const file of files) {
        const isTree = args.has("-r") && (textOf(file) === undefined || call.isDirectory(file) || !call.exists(file));
        if (args.has("-t", "-b")) load(file, call);
        else if (args.has("-c")) (isTree ? readTree : read)(file, call);
        else if (output) convert(file, output, move, call);
        else if (isTree) convertTree(file, move, call);
        else if (!isDash(file)) {
          // The name that is stored in the file is used, without its folders.
          if (decompresses && args.has("-N")) call.write(joinPath(dirname(file), generated("?*")));
          if (args.has("-d") && args.has("-z")) call.write(concat(file, format.suffix));
          convert(
            file,
            decompresses ? withoutSuffix(file) : concat(file, args.value("-S") ?? format.suffix),
            move,
            call,
          );
        }
      }
    },
  });

export const compressors: Family = {
  "gzip gunzip pigz unpigz": compressor({ suffix: ".gz", inert: "-T -M -m -R -i -p= --processes= -b= --blocksize=" }),
  "bzip2 bunzip2 pbzip2": compressor({ suffix: ".bz2", inert: "-p=?" }),
  lbzip2: compressor({ suffix: ".bz2", inert: "-n= -m=" }),
  "xz unxz": compressor({ suffix: ".xz", inert: XZ_INERT }),
  "lzma unlzma": compressor({ suffix: ".lzma", inert: XZ_INERT }),
  "lzip lunzip": compressor({ suffix: ".lz", inert: "-b= -m= -s=" }),
  "compress uncompress": compressor({ suffix: ".Z", inert: "-b=" }),
  "zstd unzstd zstdmt pzstd": compressor({
    suffix: ".zst",
    benchmarks: true,
    keeps: true,
    inert: "-T=? -M=? -C --check --ultra --long=? --adapt=? --no-progress --progress --no-check --single-thread -D=",
  }),
  "lz4 unlz4": compressor({ suffix: ".lz4", keeps: true, benchmarks: true, inert: "-T=? -B=?", outputOperand: true }),
  brotli: compressor({ suffix: ".br", keeps: true, inert: "-Z -q= --quality= -w= --lgwin=" }),
  "zcat gzcat bzcat xzcat lzcat lz4cat funzip zdiff zcmp bzdiff xzdiff": () => reader(),
  // This is `zstd -dcf`, and a later `-o` takes the place of the `-c`.
  zstdcat: () => ({ ...reader(`${INERT} -d -c -T=? -D= --long=?`), unlisted: undefined }),
};
