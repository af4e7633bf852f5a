import { chdir, type Family, flag, isNumeric, program, splitAt, type Value } from "../core/index.ts";

const mayBeCount = (word: Value): boolean => !splitAt(word, "=") && (isNumeric(word) || word.kind === "unknown");

export const make: Family = {
  "make gmake gnumake bmake mingw32-make": () =>
    program({
      help: "-h -v",
      inert: `-b -m -B -d -e -k -L -r -R -s -S -w -I= -o= -W= -O=? --always-make --debug=? --environment-overrides
        --include-dir= --keep-going --check-symlink-times --old-file= --assume-old= --output-sync=? --no-builtin-rules
        --no-builtin-variables --silent --quiet --no-silent --no-keep-going --stop --trace --print-directory
        --no-print-directory --what-if= --new-file= --assume-new= --warn-undefined-variables --shuffle=? --jobserver-style=`,
      options: {
        "-C --directory=": chdir,
        "-f --file --makefile=": flag,
        "-E --eval=": flag,
        "-j -l --jobs --load-average --max-load=?": flag,
        "-n -q --dry-run --just-print --recon --question": flag,
        "-i --ignore-errors": flag,
        "-t --touch": "run",
        // The database holds every environment variable.
        "-p --print-data-base": "show-secrets",
      },
      refine(args, call) {
        // `-j` and `-l` take the next word only if it is a number.
        const counts = args.given.filter(({ names }) => names.includes("-j")).map(({ position }) => position);
        call.interpret("make", {
          words: args.operands.filter((word, index) => !(counts.includes(index) && mayBeCount(word))),
          files: args.values("--file"),
          preamble: args.values("--eval"),
          isDryRun: args.has("--dry-run"),
          ignoresErrors: args.has("--ignore-errors"),
        });
      },
    }),
};
