import {
  type Call,
  type Family,
  flag,
  helper,
  joinPath,
  known,
  type Program,
  program,
  splitAt,
  textOf,
  UNKNOWN,
  type Value,
} from "../core/index.ts";
import { isSpelledAsDirectory, mayBeDirectory, pathIn, transfers } from "./targets.ts";

const COMMON = "-b -f -i -v -Z --backup=? --force --interactive --verbose --context=? --debug -S= --suffix=";
const DESTINATION = { "-t --target-directory=": flag, "-T --no-target-directory": flag };
const KEEPING = { "-n --no-clobber": flag };

const cp = (): Program =>
  program({
    inert: `${COMMON} -c -d -H -L -N -P -p -u -x -X -l --link --attributes-only --copy-contents --dereference
      --no-dereference --preserve=? --no-preserve= --reflink=? --remove-destination --sparse= --update=?
      --strip-trailing-slashes --one-file-system --keep-directory-symlink`,
    options: {
      ...DESTINATION,
      ...KEEPING,
      "-r -R -a --recursive --archive": flag,
      "-s --symbolic-link": flag,
      "--parents": flag,
    },
    refine(args, call) {
      const place = (directory: Value, source: Value): Value => {
        if (args.has("--parents")) return joinPath(directory, source);
        // BSD cp takes `src/` to mean the contents of src.
        return call.platform === "darwin" && textOf(source)?.endsWith("/") ? directory : pathIn(directory, source);
      };
      const destination = { directory: args.value("-t"), exact: args.has("-T"), place };
      for (const [source, target] of transfers(args.operands, destination, call)) {
        const recursive = args.has("-r") && mayBeDirectory(source, call);
        if (args.has("-s")) call.symlink(source, target);
        else call.copy(source, target, { recursive, keepExisting: args.has("-n") });
      }
    },
  });

const mv = (): Program =>
  program({
    inert: `${COMMON} -h -u --update=? --strip-trailing-slashes --no-copy`,
    options: { ...DESTINATION, ...KEEPING },
    refine(args, call) {
      const destination = { directory: args.value("-t"), exact: args.has("-T") };
      for (const [source, target] of transfers(args.operands, destination, call)) {
        call.copy(source, target, {
          move: true,
          recursive: mayBeDirectory(source, call),
          keepExisting: args.has("-n"),
        });
      }
    },
  });

const ln = (): Program =>
  program({
    inert: `${COMMON} -d -F -L -P -w --directory --logical --physical`,
    options: { ...DESTINATION, "-s --symbolic": flag, "-r --relative": flag, "-n -h --no-dereference": flag },
    refine(args, call) {
      const { operands } = args;
      const last = operands.at(-1);
      const replacesLink = args.has("-n") && operands.length === 2 && last && !isSpelledAsDirectory(last);
      const directory = args.value("-t") ?? (operands.length === 1 ? known(".") : undefined);
      for (const [source, path] of transfers(operands, { directory, exact: args.has("-T") || replacesLink }, call)) {
        if (args.has("-s")) call.symlink(args.has("-r") ? call.absolute(source) : source, path);
        else call.copy(source, path);
      }
    },
  });

const install = (): Program =>
  program({
    inert: `${COMMON} -c -C -D -p -s --compare --preserve-timestamps --preserve-context --strip
      -g= --group= -m= --mode= -o= --owner=`,
    options: { ...DESTINATION, "-d --directory": flag, "--strip-program=": helper },
    refine(args, call) {
      if (args.has("-d")) {
        for (const directory of args.operands) call.makeDirectory(directory);
        return;
      }
      const destination = { directory: args.value("-t"), exact: args.has("-T") };
      for (const [source, target] of transfers(args.operands, destination, call)) call.copy(source, target);
    },
  });

function dd(argv: readonly Value[], call: Call): void {
  const settings = new Map<string, Value>();
  for (const word of argv) {
    const setting = splitAt(word, "=");
    if (setting) settings.set(...setting);
    if (word.kind === "unknown" ? word.splits || !setting : word.kind === "glob" && !setting) call.write(UNKNOWN);
  }
  const [input, output] = [settings.get("if"), settings.get("of")];
  const keepsRest = textOf(settings.get("conv"))?.includes("notrunc");
  if (input && output && !keepsRest) {
    call.copy(input, output);
    return;
  }
  if (input) call.read(input);
  if (output) call.write(output, { mode: keepsRest ? "edit" : "replace" });
}

export const copying: Family = {
  "cp gcp": cp,
  "mv gmv": mv,
  "ln gln": ln,
  "install ginstall": install,
  "dd gdd dcfldd": () => dd,
  link: () =>
    program({
      refine({ operands: [source, target] }, call) {
        if (source && target) call.copy(source, target);
      },
    }),
  ditto: () =>
    program({
      inert: `-c -k -x -z -j -v -V -X --rsrc --norsrc --extattr --noextattr --qtn --noqtn --acl --noacl --keepParent
        --sequesterRsrc --hfsCompression --nohfsCompression --arch= --zlibCompressionLevel=`,
      refine({ operands }, call) {
        for (const [source, target] of transfers(operands, { exact: true }, call)) {
          call.copy(source, target, { recursive: mayBeDirectory(source, call) });
        }
      },
    }),
};
