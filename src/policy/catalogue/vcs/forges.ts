import { DOWNLOAD, type Family, flag, known, loose, only, type Program, program, send, text } from "../core/index.ts";
import { saveDownload, sendFile, sendInput } from "../network/transfer.ts";
import {
  api,
  asset,
  authStatus,
  changesServer,
  checksOut,
  clones,
  editsSettings,
  REPOSITORY_OPTION,
  resource,
  saveDownloads,
  typedField,
  views,
} from "./forge.ts";
import { plain } from "./git-command.ts";
import { changes, operate } from "./repository.ts";

const posts = () => changesServer("-F --body-file --attach");

/** The value comes from an option, a dotenv file or standard input. */
const setsValue = (): Program =>
  loose({
    options: { "-f --env-file=": sendFile },
    refine(_args, call) {
      call.act("change-remote");
      sendInput(call);
    },
  });

const downloads = (inert: string): Program =>
  program({
    inert: `${REPOSITORY_OPTION} ${inert}`,
    options: { "-D --dir=": flag, "-O --output=": saveDownload },
    refine: (args, call) => (args.has("--output") ? call.act("fetch") : saveDownloads(args.value("--dir"), call)),
  });

const artifact = (): Program =>
  program({
    inert: `${REPOSITORY_OPTION} -l --list-paths`,
    options: { "-p --path=": flag },
    refine: (args, call) => saveDownloads(args.value("--path"), call),
  });

const develop = (): Program =>
  loose({
    inert: "-b= -n= --base= --name=",
    options: { "-l --list": flag },
    refine: (args, call) => call.act(args.has("--list") ? "fetch" : "change-remote"),
  });

const keys = () => resource({ add: changesServer(undefined, [sendFile]), get: views() });
const localSettings = (file: string) => resource({ "list ls get": "inspect" }, editsSettings(file));

const ghRepo = (): Program =>
  resource({
    clone: clones("-u= --upstream-remote-name= --no-upstream"),
    "read-dir": views(),
    "read-file": loose({
      options: { "-o --output=": saveDownload },
      refine(_args, call) {
        call.act("fetch");
        call.print(DOWNLOAD);
      },
    }),
    "autolink gitignore license": resource(),
    "deploy-key": keys(),
    "set-default": program({
      inert: "-u --unset",
      options: { "-v --view": flag },
      refine: (args, call) => operate(call, args.has("--view") ? "inspect" : "change"),
    }),
    sync: program({
      inert: "-b= -s= --branch= --source=",
      options: { "--force": flag },
      refine(args, call) {
        if (args.operands.length > 0) call.act("change-remote");
        else operate(call, args.has("--force") ? "discard" : "change");
      },
    }),
  });

const gh = (): Program => ({
  inert: REPOSITORY_OPTION,
  help: "-h",
  subcommands: {
    api: api(),
    auth: resource({ status: authStatus(), "token git-credential": "show-credential" }, only("change-machine")),
    pr: resource({ "diff checks": views(), "checkout co": checksOut() }, posts()),
    co: checksOut(),
    "issue discussion": resource({ develop: develop() }, posts()),
    repo: ghRepo(),
    run: resource({ watch: views(), download: downloads("-n= -p= --name= --pattern=") }),
    workflow: resource({
      run: loose({ options: { "-F --field=": typedField }, always: "change-remote" }),
    }),
    release: resource({
      "verify verify-asset": views(),
      download: downloads("-A= -p= --archive= --pattern= --clobber --skip-existing"),
      "create new upload edit": changesServer("-F --notes-file", [text, asset]),
    }),
    gist: resource({
      clone: clones(""),
      "create new": loose({
        inert: "-d= -f= --desc= --filename=",
        refine({ operands }, call) {
          call.act("change-remote");
          for (const file of operands.length > 0 ? operands : [known("-")]) sendFile(file, call);
        },
      }),
      edit: changesServer("-a --add", [text, sendFile]),
    }),
    "secret variable": resource({ get: views(), set: setsValue() }),
    "ssh-key gpg-key": keys(),
    "label cache org agent-task": resource(),
    "ruleset rs": resource({ check: views() }),
    project: resource({ "field-list item-list": views() }),
    "attestation at": resource({
      "verify trusted-root": views(),
      download: plain((call) => saveDownloads(undefined, call)),
    }),
    "codespace cs": resource({
      logs: views(),
      ports: program({
        subcommands: { "forward visibility": "change-remote" },
        inert: "-c= --codespace= --json= -q= --jq=",
        always: "fetch",
      }),
    }),
    "search status browse": views(),
    "config alias": localSettings("gh/config.yml"),
    "extension extensions ext": resource({ "search browse": views(), exec: "unknown-program" }, only("change-machine")),
    "skill skills": resource({ "search preview": views(), "install update": "change-machine" }),
    "help version completion licenses": "inspect",
  },
});

const glab = (): Program => ({
  inert: REPOSITORY_OPTION,
  help: "-h -v",
  subcommands: {
    api: api(),
    auth: resource(
      { status: authStatus(), "git-credential docker-helper dpop-gen": "show-credential" },
      only("change-machine"),
    ),
    mr: resource({ "diff show issues approvers": views(), checkout: checksOut() }),
    "issue incident": resource({ show: views() }),
    "ci pipe pipeline": resource({
      "get trace lint config": views(),
      artifact: artifact(),
    }),
    job: resource({ artifact: artifact() }),
    "repo project": resource({
      clone: clones("-p -a -g= --group= --preserve-namespace --archived --paginate"),
      "search contributors": views(),
      archive: program({
        inert: "-f= -s= --format= --sha=",
        refine: ({ operands }, call) => saveDownloads(operands[1], call),
      }),
    }),
    release: resource({
      download: downloads("-n= --asset-name="),
      "create upload": changesServer("-F --notes-file", [text, asset]),
    }),
    snippet: resource({ "create new": changesServer(undefined, [sendFile]) }),
    // Unlike GitHub's secrets, GitLab's variables can be read back.
    "variable var": resource({ "list ls get export": "show-secrets", "set new create update": setsValue() }),
    token: resource({
      "create rotate": only((call) => {
        call.act("change-remote");
        call.act("show-credential");
      }),
    }),
    securefile: resource({
      "get show": views(),
      download: "show-secrets",
      "create upload": changesServer(undefined, [text, send]),
    }),
    "ssh-key gpg-key deploy-key": keys(),
    "label milestone iteration schedule user cluster runner": resource({ "get events": views() }),
    stack: resource({ sync: "change-remote" }, plain(changes)),
    config: resource(
      {
        get: {
          parse(argv, call) {
            if (argv.some((word) => word.kind !== "known" || word.text.includes("token"))) call.act("show-credential");
          },
        },
      },
      editsSettings("glab-cli/config.yml"),
    ),
    alias: localSettings("glab-cli/aliases.yml"),
    "changelog check-update": views(),
    "help version completion": "inspect",
  },
});

export const forges: Family = { gh, glab };
