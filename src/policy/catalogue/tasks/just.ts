import { display, type Family, flag, load, program } from "../core/index.ts";

export const just: Family = {
  just: () =>
    program({
      help: "-h -V",
      stopAfter: 1,
      inert: `-q -u -v --quiet --unsorted --verbose --unstable --yes --color= --command-color= --explain --highlight
        --no-highlight --no-aliases --no-deps --no-dotenv --one --timestamp --timestamp-format= --list-heading=
        --list-prefix= --list-submodules --dump-format= --alias-style= --allow-missing --group= --shell-arg=
        --clear-shell-args --ceiling=`,
      options: {
        "-f --justfile=": flag,
        "-g --global-justfile": flag,
        "-d --working-directory=": flag,
        "--set==": flag,
        "-E --dotenv-path --dotenv-filename=": load,
        "-l -s -n --list --show --summary --dump --json --variables --groups --usage --dry-run --completions --man --changelog":
          flag,
        "--evaluate --choose": flag,
        "--fmt --init -e --edit": flag,
        "--check": flag,
        "-c --command": flag,
      },
      refine(args, call) {
        if (args.has("--command")) call.run(args.operands);
        else if (args.has("--check")) call.act("verify");
        else if (args.has("--fmt")) call.write(args.value("--justfile") ?? "justfile", { mode: "edit" });
        else if (args.has("--evaluate")) call.act("run");
        else if (!args.has("--list"))
          call.interpret("just", {
            words: args.operands,
            variables: args.given.flatMap(({ value, second }) => (second ? [[display(value), second] as const] : [])),
            file: args.has("--global-justfile") ? call.home(".config/just/justfile") : args.value("--justfile"),
            directory: args.value("--working-directory"),
          });
      },
    }),
};
