import {
  applyProgram,
  byName,
  type Call,
  flag,
  joinPath,
  jsonAnswer,
  known,
  lineStream,
  linesStream,
  loose,
  NUMBER,
  only,
  PLAIN_TEXT,
  type Program,
  program,
  type Role,
  type Subcommands,
  splitAt,
  textOf,
  UNKNOWN,
  type Value,
  withValue,
} from "../core/index.ts";
import { sendFile } from "../network/transfer.ts";
import { REPOSITORY } from "./discussion.ts";
import { clone } from "./git-remotes.ts";
import { recordSwitch } from "./git-state.ts";
import { likelyRepository } from "./own-repository.ts";
import { hash, operate, refName } from "./repository.ts";

export const REPOSITORY_OPTION = "-R= --repo=";

const NAME_FIELD =
  /\.(?:(?:head|base)RefName|headBranch|head_branch|default_branch|defaultBranchRef\.name|tagName|tag_name|nameWithOwner|full_name|login|id|node_id)$/;

/** Says what a jq filter prints if it ends in a field that holds a number, a name, a commit or a URL. */
export const printsField: Role = (filter, call) => {
  // A pipe binds least, so only the last stage counts. A filter that chooses or builds text may print anything.
  const whole = (textOf(filter) ?? "").replace(/\.owner\.login ?\+ ?"\/" ?\+ ?\.name$/, ".nameWithOwner");
  const last = /[#;]|\b(?:if|try|label)\b/.test(whole)
    ? ""
    : whole
        .slice(whole.lastIndexOf("|") + 1)
        .replace(/ \/\/ empty$/, "")
        .trim();
  const field = /^[\w.[\]:?-]*$/.test(last) ? last : "";
  if (/^length$|\.(?:number|databaseId|iid|total_count|totalCount|run_number)$/.test(field))
    call.print(linesStream([NUMBER]));
  else if (NAME_FIELD.test(field)) call.print(linesStream([refName()]));
  else if (/\.(?:headRefOid|baseRefOid|headSha|head_sha|oid|sha)$/.test(field)) call.print(linesStream([hash()]));
  else if (/\.(?:html_)?url$/.test(field)) call.print(lineStream(PLAIN_TEXT));
};

export const views = (): Program =>
  loose({
    options: { "-q --jq=": flag },
    refine(args, call) {
      call.act("fetch");
      call.print(jsonAnswer(printsField));
      for (const filter of args.values("--jq")) printsField(filter, call);
    },
  });

/** `gh repo view`. Scripts take the name of their own repository from it. */
export const viewsRepository = (): Program =>
  loose({
    inert: "-b= --branch= --json= -t= --template=",
    options: { "-q --jq=": flag },
    refine(args, call) {
      views().refine?.(args, call);
      const filter = textOf(args.value("--jq"))?.replace(/\s/g, "");
      const own = filter && args.operands.length === 0 ? likelyRepository(call) : undefined;
      if (!own || !filter) return;
      const [owner, name] = own.path.split("/");
      const fields = {
        '.nameWithOwner .owner.login+"/"+.name "\\(.owner.login)/\\(.name)"': own.path,
        ".owner.login": owner,
        ".name": name,
        ".url": `https://${own.host}/${own.path}`,
      };
      const printed = byName(fields, filter);
      if (printed) call.print(lineStream(printed));
    },
  });

/** A change on the server. `files` lists the options that name a file to send. */
export const changesServer = (files: string | undefined, operands?: readonly Role[]): Program =>
  loose({
    inert: `${REPOSITORY_OPTION} -t= -b= -n= --title= --body= --notes= --desc= --description= --filename= --target=`,
    options: files ? withValue(files, sendFile) : {},
    operands,
    always: "change-remote",
  });

/** A group of commands such as `pr`. What is neither a view nor listed changes the server. */
export const resource = (subcommands: Subcommands = {}, other: Program = only("change-remote")): Program => ({
  options: REPOSITORY,
  help: "-h",
  subcommands: { "list ls view status": views(), ...subcommands },
  otherSubcommand: {
    handsTo: () => ({ "*": other }),
    parse(argv, call) {
      call.enter(textOf(argv[0]) ?? "…");
      if (argv.length !== 2 || textOf(argv[1]) !== "-h") applyProgram(other, argv.slice(1), call);
    },
  },
});

/** A release asset, whose label follows a `#`. */
export const asset: Role = (file, call) => {
  const [path] = splitAt(file, "#") ?? [];
  sendFile(path === undefined ? file : known(path), call);
};

export function saveDownloads(directory: Value | undefined, call: Call): void {
  call.act("fetch");
  call.write(directory ?? ".", { recursive: true, mode: "create" });
}

export const checksOut = (): Program =>
  loose({
    options: { "-f --force": flag, "--worktree=": (path, call) => call.makeDirectory(path) },
    refine(args, call) {
      operate(call, args.has("--force") ? "discard" : "change");
      recordSwitch(UNKNOWN, call);
    },
  });

/** `clone REPOSITORY [FOLDER] -- GIT_OPTIONS`. */
export const clones = (inert: string): Program =>
  program({
    inert,
    refine({ operands, beforeDashes = operands.length }, call) {
      applyProgram(clone(), [...operands.slice(beforeDashes), ...operands.slice(0, beforeDashes)], call);
    },
  });

export const editsSettings = (file: string): Program =>
  only((call) => call.write(joinPath(call.home(".config"), file), { mode: "edit" }));

export const authStatus = (): Program =>
  loose({
    inert: "-h= --hostname=",
    options: { "-t --show-token": flag },
    refine: (args, call) => call.act(args.has("--show-token") ? "show-credential" : "fetch"),
  });
