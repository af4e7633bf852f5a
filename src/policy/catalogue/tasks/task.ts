import { chdir, type Family, flag, program } from "../core/index.ts";

export const task: Family = {
  "task go-task": () =>
    program({
      help: "-h",
      inert: `-c -f -F -j -p -s -v -x -y -C= -I= -o= --color=? --force --failfast --json --parallel --silent --verbose
        --exit-code --yes --concurrency= --interval= --output= --sort= --no-status --nested --interactive
        --output-group-begin= --output-group-end= --output-group-error-only`,
      options: {
        "-d --dir=": chdir,
        "-t --taskfile=": flag,
        "-g --global": flag,
        "-l -a -n --list --list-all --summary --dry --status --completion --experiments": flag,
        "-i --init": flag,
        "-w --watch": (call) => call.act("run"),
      },
      refine(args, call) {
        if (args.has("--init")) call.write("Taskfile.yml", { mode: "create" });
        else if (!args.has("--list")) {
          const words = args.operands.slice(0, args.beforeDashes);
          const file = args.has("--global") ? call.home("Taskfile.yml") : args.value("--taskfile");
          call.interpret("task", { words, passedOn: args.operands.slice(words.length), file });
        }
      },
    }),
};
