import { chdir, type Family, loose, only, type Program, shellSetup, vcs } from "../core/index.ts";
import { rewrites } from "../toolchain/index.ts";

const inspects = () => only(vcs("inspect"));
const changes = () => only(vcs("change"));

/** It force-pushes the branches of a stack, and opens their pull requests. */
const submit = (): Program => loose({ always: "change-remote", unless: { "--dry-run": "fetch" } });

/** With one of these options it no longer stops at a branch that is not merged. */
const deletesBranches = (forcing: string): Program =>
  loose({ always: vcs("change"), unless: { [forcing]: vcs("discard") } });

const graphite = (): Program => ({
  inert: "-q --quiet --debug --interactive --no-interactive --verify --no-verify",
  options: { "--cwd=": chdir },
  commands: {
    "log|l|ls|ll|info|children|parent|trunk|state|status|changelog|guide, branch info": inspects(),
    "submit|s|ss|merge, stack|branch|upstack|downstack submit": submit(),
    "sync|get|delete|dl": deletesBranches("-f --force"),
    "init|create|c|modify|m|checkout|co|up|u|down|d|top|t|bottom|b|abort|absorb|continue|cont|fold|move|reorder":
      changes(),
    "restack|r|freeze|unfreeze|pop|rename|revert|split|squash|track|untrack|undo|unlink": changes(),
    "pr|dash|docs": "fetch",
    "auth|config|aliases": "change-machine",
  },
});

const gitSpice = (): Program => ({
  inert: "-v --verbose --prompt --no-prompt",
  options: { "-C --dir=": chdir },
  commands: {
    "log|ls|ll, auth status, branch diff": inspects(),
    "ss|bs|uss|dss, * submit": submit(),
    "bd, * delete": deletesBranches("--force"),
    "repo|branch|stack|upstack|downstack|commit|rebase|up|down|top|bottom|trunk": changes(),
    "ri|rs|rr|bc|bt|but|bco|brn|br|be|bon|sr|usr|uso|cc|ca|rbc|rba": changes(),
    auth: "change-machine",
  },
});

const entire = (): Program => ({
  commands: {
    "auth token": "show-credential",
    "status|explain|agent-help, auth status, checkpoint|checkpoints|session|sessions|agent|plugin list|info|current|explain":
      "inspect",
    "search|activity, trail list|show|watch|approvals, * list": "fetch",
    "doctor|configure|hooks|resume, session|sessions resume|stop": "run",
    "enable|disable, agent add|remove": only(rewrites(".git/hooks")),
    "rewind, checkpoint rewind": loose({ always: vcs("discard"), unless: { "--list": "inspect" } }),
    "clean|reset": loose({ always: vcs("discard"), unless: { "--dry-run": "inspect" } }),
    "login|logout, plugin install|remove": "change-machine",
    "trail|repo|project create|delete|merge|approve|comment|update|mirror": "change-remote",
  },
});

export const branchTools: Family = {
  gt: graphite,
  "git-spice": gitSpice,
  entire,
  // What starts or prompts another agent is left unknown: the project's config says which command that is.
  workmux: () => ({
    commands: {
      "list|ls|status|capture|wait|path|docs|changelog": "inspect",
      "init|close|set-window-status": "run",
      "remove|rm": only(vcs("discard")),
    },
  }),
  wt: () => ({
    inert: "-v -y --verbose --yes",
    options: { "-C=": chdir },
    commands: {
      "list, config show": inspects(),
      "config shell init": shellSetup(),
      switch: { inert: "-c --create -b= --base= --no-verify --no-hooks --no-cd --format=", always: vcs("worktree") },
      remove: deletesBranches("-f --force -D --force-delete"),
    },
  }),
};
