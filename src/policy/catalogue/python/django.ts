import { type Arguments, type Call, codeFile, flag, loose, type Program, program, text, write } from "../core/index.ts";
import {
  builder,
  databaseChange,
  IN_CONSOLE,
  newFolder,
  oneTask,
  type TaskTable,
  testRunner,
} from "../toolchain/index.ts";

const DATABASE_COMMANDS = `flush loaddata dbshell createsuperuser changepassword createcachetable clearsessions
  remove_stale_contenttypes reset_db reset_schema drop_test_database syncdb`;

/** Commands of a project's own apps, where the name says that data is lost. */
const PROJECT_COMMANDS: TaskTable = [[/^(migrate|reset|drop|flush|wipe|purge|truncate)_/, "change-remote"]];

const changeBy = (args: Arguments, call: Call) =>
  databaseChange(call, args.value("--settings") ?? call.variable("DJANGO_SETTINGS_MODULE"));

/** `django-admin`, `manage.py` and `python -m django`. */
export const django = (): Program => ({
  inert: `--pythonpath= -v= --verbosity= --traceback --no-color --force-color --skip-checks --noinput
      --no-input --database=`,
  options: { "--settings=": flag },
  sharesOptions: true,
  subcommands: {
    test: testRunner({
      inert: `--keepdb --parallel=? --failfast -k= -p= --pattern= --tag= --exclude-tag= -r --reverse --shuffle=? -b
          --buffer -d --debug-sql --debug-mode --timing --durations= --testrunner= -t=`,
      runs: "--pdb",
    }),
    check: testRunner({ inert: "--deploy -t= --tag= --fail-level=", prints: "--list-tags" }),
    makemigrations: builder({ inert: "-n= --name= --empty --merge", checks: "--check", previews: "--dry-run" }),
    migrate: loose({
      options: { "--plan --check": flag },
      refine: (args, call) => call.act(args.has("--plan") ? "fetch" : changeBy(args, call)),
    }),
    [DATABASE_COMMANDS]: loose({ refine: (args, call) => call.act(changeBy(args, call)) }),
    sendtestemail: "change-remote",
    "showmigrations inspectdb": "fetch",
    "help version sqlmigrate sqlflush sqlsequencereset show_urls findstatic": "inspect",
    "diffsettings print_settings": "show-secrets",
    dumpdata: loose({ options: { "-o --output=": write }, always: "fetch" }),
    "startproject startapp": {
      inert: "--template= -e= --extension= -n= --name= -x= --exclude=",
      operands: [text, newFolder],
      always: "run",
    },
    "shell shell_plus": program({
      inert: "-i= --interface= --no-startup --no-imports --plain --ipython",
      options: { "-c --command=": text },
      refine: (args, call) => call.interpret("python", args.value("-c") ?? call.stdin, IN_CONSOLE),
    }),
    runscript: { unlisted: "run", operands: [codeFile, text] },
  },
  otherSubcommand: oneTask(PROJECT_COMMANDS),
});
