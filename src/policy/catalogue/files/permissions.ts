import {
  type Arguments,
  type Call,
  type Family,
  flag,
  load,
  type Program,
  program,
  textOf,
  UNKNOWN,
  type Value,
} from "../core/index.ts";

function changePermissions(paths: readonly Value[], recursive: boolean, call: Call, noFollow = false): void {
  for (const path of paths) call.write(path, { mode: "permissions", recursive, noFollow });
}

function changeOperands(args: Arguments, first: number, call: Call): void {
  const recursive = args.has("-R");
  // Of a glob in place of the mode or owner, all matches but the first are files.
  changePermissions(
    args.operands.slice(args.operands[0]?.kind === "glob" && args.operands[0].source === "shell" ? 0 : first),
    recursive,
    call,
    args.has("-h"),
  );
  // Every link in the tree is followed, wherever it leads.
  if (recursive && args.has("-L")) changePermissions([UNKNOWN], true, call);
}

const COMMON = `-c -f -v -H -P --changes --silent --quiet --verbose --dereference --preserve-root
  --no-preserve-root`;
const OPTIONS = { "-L": flag, "-R --recursive": flag, "-h --no-dereference": flag, "--reference=": flag };

const chmod = (): Program =>
  program({
    inert: COMMON,
    // A mode that takes permissions away looks like an option. macOS has `-N` and its kin for access lists.
    options: { ...OPTIONS, "-r* -w* -x* -X* -s* -t* -u* -g* -o* -a* -# -N -E -I": flag },
    refine(args, call) {
      const editsAccessList = textOf(args.operands[0]) === "+a";
      const modeWords = args.has("--reference", "-r*") ? 0 : editsAccessList ? 2 : 1;
      changeOperands(args, modeWords, call);
    },
  });

const chown = (): Program =>
  program({
    inert: `${COMMON} -n -x --from=`,
    options: OPTIONS,
    refine(args, call) {
      changeOperands(args, args.has("--reference") ? 0 : 1, call);
    },
  });

const chattr = (): Program =>
  program({
    // Every other letter is an attribute to take away.
    unlisted: "inert",
    inert: "-p= -v=",
    options: { "-R": flag },
    refine(args, call) {
      const paths = args.operands.filter((operand) => !/^[+=]/.test(textOf(operand) ?? ""));
      changePermissions(paths, args.has("-R"), call);
    },
  });

const setfacl = (): Program =>
  program({
    inert: `-b -k -n -d -L -P --remove-all --remove-default --no-mask --mask --default --logical --physical
      -m= --modify= -x= --remove= --set=`,
    options: {
      "-R --recursive": flag,
      "--test": flag,
      "-M -X --modify-file --remove-file --set-file=": load,
      "--restore=": load,
    },
    refine(args, call) {
      if (args.has("--test")) return;
      changePermissions(args.has("--restore") ? [UNKNOWN] : args.operands, args.has("-R"), call);
    },
  });

const xattr = (): Program =>
  program({
    inert: "-h -l -p -s -v -x",
    options: { "-r": flag, "-c": flag, "-d": flag, "-w": flag },
    refine(args, call) {
      if (!args.has("-c", "-d", "-w")) return;
      changePermissions(args.operands.slice(args.has("-w") ? 2 : args.has("-d") ? 1 : 0), args.has("-r"), call);
    },
  });

export const permissions: Family = {
  "chmod gchmod": chmod,
  "chown chgrp gchown gchgrp chflags": chown,
  chattr: chattr,
  setfacl: setfacl,
  xattr: xattr,
  setfattr: () =>
    program({
      inert: "-h --no-dereference --raw -n= --name= -v= --value= -x= --remove=",
      refine: ({ operands }, call) => changePermissions(operands, false, call),
    }),
  chcon: () =>
    program({
      inert: COMMON,
      options: { ...OPTIONS, "-u -r -t -l --user --role --type --range=": flag },
      refine(args, call) {
        changeOperands(args, args.has("--reference", "-u") ? 0 : 1, call);
      },
    }),
};
