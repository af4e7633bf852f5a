import {
  type Arguments,
  applyProgram,
  type Call,
  DOWNLOAD,
  dropPrefix,
  flag,
  joinPath,
  known,
  lineStream,
  linesStream,
  loose,
  NUMBER,
  only,
  PLAIN_TEXT,
  type Program,
  prefixOf,
  program,
  type Role,
  type Subcommands,
  splitAt,
  textOf,
  type Value,
  withValue,
} from "../core/index.ts";
import { methodChanges, sendFile } from "../network/transfer.ts";
import { clone } from "./git-remotes.ts";
import { hash, operate, refName } from "./repository.ts";

export const REPOSITORY_OPTION = "-R= --repo=";

const NAME_FIELD =
  /\.(?:(?:head|base)RefName|headBranch|head_branch|default_branch|defaultBranchRef\.name|tagName|tag_name|nameWithOwner|full_name|login|id|node_id)$/;

/** Says what a jq filter prints if it ends in a field that holds a number, a name, a commit or a URL. */
const printsField: Role = (filter, call) => {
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
      call.print(DOWNLOAD);
      for (const filter of args.values("--jq")) printsField(filter, call);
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
  inert: REPOSITORY_OPTION,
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
    refine: (args, call) => operate(call, args.has("--force") ? "discard" : "change"),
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

/** The file that a typed field such as `body=@notes.md` takes its value from. */
function fieldFile(field: Value): Value | undefined {
  const value = splitAt(field, "=")?.[1];
  return value && prefixOf(value).startsWith("@") ? dropPrefix(value, 1) : undefined;
}

export const typedField: Role = (field, call) => {
  const file = fieldFile(field);
  if (file) sendFile(file, call);
};

function fileContents(file: Value, call: Call): string | undefined {
  return textOf(file) === "-" ? textOf(call.contents(call.stdin)) : call.fileText(file);
}

const isNoOperationName = (field: Value): boolean => (splitAt(field, "=")?.[0] ?? "operationName") !== "operationName";

/** GraphQL always posts, so its document decides. */
function mayMutate(args: Arguments, call: Call): boolean {
  const fields = [...args.values("--raw-field"), ...args.values("--field")];
  const documents = fields.flatMap((field) => {
    const [name, value] = splitAt(field, "=") ?? [];
    if (name !== undefined && name !== "query") return [];
    const file = fieldFile(field);
    // A server runs a second operation of a document only if it is asked for by name.
    if (value?.kind === "unknown" && /^\s*(?:query\b|\{)/.test(value.prefix) && fields.every(isNoOperationName))
      return [];
    return [file ? fileContents(file, call) : value?.kind === "glob" ? value.pattern : textOf(value)];
  });
  for (const file of args.values("--input")) documents.push(fileContents(file, call));
  return documents.some((document) => document === undefined || /mutation\b/.test(document));
}

export const api = (): Program =>
  program({
    inert: `-i -H= -p= -t= --include --header= --hostname= --paginate --preview= --silent --slurp --template= --verbose
      --cache= --output= --allow-escape-sequences ${REPOSITORY_OPTION}`,
    options: {
      "-X --method=": flag,
      "-f --raw-field=": flag,
      "-F --field --form=": typedField,
      "--input=": sendFile,
      "-q --jq=": flag,
    },
    refine(args, call) {
      // Fields or a body make the default method POST.
      const method = args.value("--method") ?? known(args.has("-f", "-F", "--input") ? "POST" : "GET");
      const isGraphql = /^\/?graphql$/.test(textOf(args.operands[0]) ?? "");
      call.act((isGraphql ? mayMutate(args, call) : methodChanges(method)) ? "change-remote" : "fetch");
      call.print(DOWNLOAD);
      for (const filter of args.values("--jq")) printsField(filter, call);
    },
  });
