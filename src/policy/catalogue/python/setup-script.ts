import { type Program, program, writeTree } from "../core/index.ts";
import { runTasks, type TaskTable } from "../toolchain/index.ts";

const COMMANDS: TaskTable = [
  [/^(test|pytest|nosetests|check)$/, "verify"],
  [/^(install|develop|easy_install)$/, "install"],
  [/^(upload|upload_docs|register|publish|release)$/, "change-remote"],
];

/** `python setup.py` takes several commands in a row, each followed by its options. */
export const setupScript = (): Program =>
  program({
    inert:
      "-q --quiet -v --verbose -i --inplace -f --force -j= -r= --repository= -s= --test-suite= --name --fullname --author --url --license --description --long-description --classifiers --requires --help-commands",
    options: {
      "--user": "change-machine",
      "--prefix --root --home --install-dir --install-lib --install-scripts -d --dist-dir -b --build-base --build-lib=":
        writeTree,
      "--record=": (path, call) => call.write(path),
    },
    unlisted: "run",
    refine: (args, call) => runTasks(COMMANDS, args.operands, call),
  });
