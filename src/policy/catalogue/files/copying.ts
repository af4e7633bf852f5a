import {
  type Arguments,
  type Call,
  type CopyOptions,
  concat,
  type Family,
  flag,
  generated,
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
import { type Destination, isSpelledAsDirectory, mayBeDirectory, pathIn, transfers } from "./targets.ts";

const COMMON = "-i -v -Z --interactive --verbose --context=? --debug";
const DESTINATION = {
  "-f --force": flag,
  "-t --target-directory=": flag,
  "-T --no-target-directory": flag,
  "-b": flag,
  "--backup=?": flag,
  "-S --suffix=": flag,
};
const KEEPING = { "-n --no-clobber": flag };

const backsUp = (args: Arguments): boolean =>
  args.has("-b", "--backup", "-S") && !/^(?:none|off)$/.test(textOf(args.value("--backup")) ?? "");

/** The sources and targets of cp, mv, ln and install. Reports the backups that they make of the targets. */
function transfersWithBackups(args: Arguments, destination: Destination, call: Call): ReturnType<typeof transfers> {
  const pairs = transfers(args.operands, { directory: args.value("-t"), exact: args.has("-T"), ...destination }, call);
  if (!args.has("-b", "--backup", "-S")) return pairs;
  // A backup is `name~` or `name.~1~`, unless a suffix is given.
  const suffixes = [generated("*~"), ...args.values("-S")];
  for (const [, target] of pairs) for (const suffix of suffixes) call.write(concat(target, suffix), { noFollow: true });
  return pairs;
}

/** Whatever is later written to a hard link changes its source. */
function hardLink(source: Value, target: Value, call: Call, options: CopyOptions = {}): void {
  call.copy(source, target, options);
  call.write(source, { mode: "edit", recursive: options.recursive });
}

const cp = (): Program =>
  program({
    inert: `${COMMON} -c -d -H -L -N -P -p -u -x -X --attributes-only --copy-contents --dereference
      --no-dereference --preserve=? --no-preserve= --reflink=? --remove-destination --sparse= --update=?
      --strip-trailing-slashes --one-file-system --keep-directory-symlink`,
    options: {
      ...DESTINATION,
      ...KEEPING,
      "-r -R -a --recursive --archive": flag,
      "-s --symbolic-link": flag,
      "-l --link": flag,
      "--parents": flag,
    },
    refine(args, call) {
      const place = (directory: Value, source: Value): Value => {
        if (args.has("--parents")) return joinPath(directory, source);
        // BSD cp takes `src/` to mean the contents of src.
        return call.platform === "darwin" && textOf(source)?.endsWith("/") ? directory : pathIn(directory, source);
      };
      for (const [source, target] of transfersWithBackups(args, { place }, call)) {
        const recursive = args.has("-r") && mayBeDirectory(source, call);
        if (args.has("-s")) call.symlink(source, target, { discards: args.has("-f") });
        else if (args.has("-l")) hardLink(source, target, call, { recursive });
        else call.copy(source, target, { recursive, keepExisting: args.has("-n"), keeps: backsUp(args) });
      }
    },
  });

const mv = (): Program =>
  program({
    inert: `${COMMON} -h -u --update=? --strip-trailing-slashes --no-copy`,
    options: { ...DESTINATION, ...KEEPING },
    refine(args, call) {
      for (const [source, target] of transfersWithBackups(args, {}, call)) {
        call.copy(source, target, {
          move: true,
          recursive: mayBeDirectory(source, call),
          keepExisting: args.has("-n"),
          keeps: backsUp(args),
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
      const discards = args.has("-f") && !backsUp(args);
      const directory = args.value("-t") ?? (operands.length === 1 ? known(".") : undefined);
      for (const [source, path] of transfersWithBackups(
        args,
        { directory, exact: args.has("-T") || replacesLink },
        call,
      )) {
        if (args.has("-s")) call.symlink(args.has("-r") ? call.absolute(source) : source, path, { discards });
        else hardLink(source, path, call, { keeps: !discards });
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
      for (const [source, target] of transfersWithBackups(args, {}, call))
        call.copy(source, target, { keeps: backsUp(args) });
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
  if (output) call.write(output, { mode: keepsRest ? "edit" : "replace", discards: !keepsRest });
}

export const copying: Family = {
  "cp gcp": cp,
  "mv gmv": mv,
  "ln gln": ln,
  "install ginstall": install,
  "dd gdd dcfldd": () => ({ parse: dd }),
  link: () =>
    program({
      refine({ operands: [source, target] }, call) {
        if (source && target) hardLink(source, target, call, { keeps: true });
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
