import {
  BASE_BRANCH,
  branchesNamed,
  DOWNLOAD,
  type Family,
  flag,
  known,
  loose,
  only,
  type Program,
  program,
  send,
  text,
  textOf,
} from "../core/index.ts";
import { saveDownload, sendFile, sendInput } from "../network/transfer.ts";
import { discusses, REPOSITORY } from "./discussion.ts";
import {
  asset,
  authStatus,
  changesServer,
  checksOut,
  clones,
  editsSettings,
  REPOSITORY_OPTION,
  resource,
  saveDownloads,
  views,
  viewsRepository,
} from "./forge.ts";
import { api, typedField } from "./forge-api.ts";
import { plain } from "./git-command.ts";
import { pushBranches } from "./git-push.ts";
import { changes, operate } from "./repository.ts";

const posts = () => changesServer("-F --body-file --attach");

const merges = (entry: Program): Program => ({
  ...entry,
  always(call) {
    call.reaches([BASE_BRANCH]);
    call.act("change-remote");
  },
});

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
    view: viewsRepository(),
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
      inert: "-s= --source=",
      options: { "--force": flag, "-b --branch=": flag },
      refine(args, call) {
        call.reaches(branchesNamed(textOf(args.value("--branch")) ?? ""));
        if (args.operands.length > 0) call.act("change-remote");
        else operate(call, args.has("--force") ? "discard" : "change");
      },
    }),
  });

const GH_BODY = { inert: "-b= --body= -e --editor -w --web", files: "-F --body-file --attach" };
const GH_ITEM = `${GH_BODY.inert} -t= --title= -m= --milestone= -B= --base= --type= --parent=`;

const ghCreates = (creates: "pull" | "issues") =>
  discusses({
    inert: `${GH_ITEM} -a= --assignee= -l= --label= -p= --project= -r= --reviewer= -H= --head= -d --draft --dry-run -f
      --fill --fill-first --fill-verbose --no-maintainer-edit --blocked-by= --blocking= ${creates === "issues" ? "-T= --template=" : ""}`,
    files: `${GH_BODY.files}${creates === "pull" ? " -T --template" : ""}`,
    creates,
  });

const ghDiscussion = () => ({
  edit: discusses({
    ...GH_BODY,
    inert: `${GH_ITEM} --remove-milestone --remove-parent --remove-type
      ${"assignee label project reviewer blocked-by blocking sub-issue".replace(/\S+/g, "--add-$&= --remove-$&=")}`,
  }),
  comment: discusses({ ...GH_BODY, inert: `${GH_BODY.inert} --edit-last --create-if-none` }),
  reopen: discusses({ inert: "-c= --comment=" }),
});

const gh = (): Program => ({
  options: REPOSITORY,
  help: "-h",
  subcommands: {
    api: api(),
    auth: resource({ status: authStatus(), "token git-credential": "show-credential" }, only("change-machine")),
    pr: resource(
      {
        "diff checks": views(),
        "checkout co": checksOut(),
        "create new": ghCreates("pull"),
        ...ghDiscussion(),
        review: discusses({ ...GH_BODY, inert: `${GH_BODY.inert} -c --comment -r --request-changes` }),
        ready: discusses({ inert: "--undo" }),
        merge: merges(posts()),
        "update-branch": discusses({ inert: "" }),
      },
      posts(),
    ),
    co: checksOut(),
    issue: resource({ develop: develop(), "create new": ghCreates("issues"), ...ghDiscussion() }, posts()),
    discussion: resource({}, posts()),
    repo: ghRepo(),
    run: resource({
      watch: views(),
      rerun: discusses({ inert: "-d --debug --failed -j= --job=" }),
      download: downloads("-n= -p= --name= --pattern="),
    }),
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

const GLAB_ITEM = `-t= --title= -d= --description= -a= --assignee= -l= --label= -u= --unlabel= -m= --milestone= -y --yes
  --unassign --no-editor --recover --web`;
const GLAB_REQUEST = `${GLAB_ITEM} --draft --wip --reviewer= -b= --target-branch= --remove-source-branch=?
  --squash-before-merge=? --fill-commit-body`;
const GLAB_ISSUE = `${GLAB_ITEM} -c --confidential --due-date= -w= --weight= --epic= --link-type= --linked-issues=
  --linked-mr= -e= --time-estimate= -s= --time-spent=`;

const glabNote = () => discusses({ inert: "-m= --message= --unique --resolve= --unresolve=" });

const glab = (): Program => ({
  options: REPOSITORY,
  help: "-h -v",
  subcommands: {
    api: api(),
    auth: resource(
      { status: authStatus(), "git-credential docker-helper dpop-gen": "show-credential" },
      only("change-machine"),
    ),
    mr: resource({
      "diff show issues approvers": views(),
      checkout: checksOut(),
      "create new": discusses({
        inert: `${GLAB_REQUEST} -w -s= --source-branch= -i= --related-issue= --copy-issue-labels --allow-collaboration --signoff`,
        pushes: ["-f --fill --push", (call) => pushBranches([], call)],
      }),
      update: discusses({ inert: `${GLAB_REQUEST} -r --ready -f --fill` }),
      "note comment": glabNote(),
      reopen: discusses({ inert: "" }),
      "merge accept": merges(only("change-remote")),
    }),
    issue: resource({
      show: views(),
      "create new update reopen": discusses({ inert: GLAB_ISSUE }),
      "note comment": glabNote(),
    }),
    incident: resource({ show: views() }),
    "ci pipe pipeline": resource({
      "get trace lint config": views(),
      retry: discusses({ inert: "-b= --branch= -p= --pipeline-id=" }),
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
