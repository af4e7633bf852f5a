// `gh api` and `glab api`. The paths are from the REST references of GitHub and GitLab.
import {
  ANY_BRANCH,
  type Arguments,
  BASE_BRANCH,
  branchesAtEndpoint,
  type Call,
  display,
  dropPrefix,
  flag,
  isOneOf,
  jsonAnswer,
  known,
  type Program,
  prefixOf,
  program,
  type Role,
  shapeOf,
  splitAt,
  textOf,
  UNKNOWN,
  type Value,
} from "../core/index.ts";
import { methodChanges, sendFile } from "../network/transfer.ts";
import { post, REPOSITORY, sentContents } from "./discussion.ts";
import { printsField } from "./forge.ts";
import { isOwnRepository, worksOnOwnRepository } from "./own-repository.ts";
import { refName, setsVariable } from "./repository.ts";

/** The file that a typed field such as `body=@notes.md` takes its value from. */
function fieldFile(field: Value): Value | undefined {
  const value = splitAt(field, "=")?.[1];
  return value && prefixOf(value).startsWith("@") ? dropPrefix(value, 1) : undefined;
}

export const typedField: Role = (field, call) => {
  const file = fieldFile(field);
  if (file) sendFile(file, call);
};

/** Run-time numbers and names keep their place in the text. */
const readable = (value: Value): string | undefined => (value.kind === "unknown" ? undefined : display(value));

function fieldOfJson(json: string | undefined, name: string): string | undefined {
  try {
    return String(JSON.parse(json ?? "")[name] ?? "");
  } catch {
    return undefined;
  }
}

/** Each value that the request gives a field. Undefined stands for one that cannot be read. */
function valuesOf(name: string, args: Arguments, call: Call, read = readable): (string | undefined)[] {
  const typed = args.values("--field");
  const given = [...args.values("--raw-field"), ...typed].flatMap((field) => {
    const [key = name, value = UNKNOWN] = splitAt(field, "=") ?? [];
    const file = typed.includes(field) ? fieldFile(field) : undefined;
    return key === name ? [read(file ? sentContents(file, call) : value)] : [];
  });
  const inBodies = args.values("--input").map((file) => fieldOfJson(readable(sentContents(file, call)), name));
  return [...given, ...inBodies].filter((value) => value !== "");
}

/** A server runs a second operation of a document only if it is asked for by name, so the start of a query is enough. */
function documentsOf(args: Arguments, call: Call): (string | undefined)[] {
  const runsFirst = valuesOf("operationName", args, call).length === 0;
  const read = (value: Value) =>
    readable(value) ?? (runsFirst ? /^\s*(?:query\b|\{)/.exec(prefixOf(value))?.[0] : undefined);
  return valuesOf("query", args, call, read);
}

const DISCUSSING_MUTATIONS = `resolveReviewThread unresolveReviewThread addPullRequestReviewThread addPullRequestReviewThreadReply
  addPullRequestReviewComment updatePullRequestReviewComment markPullRequestReadyForReview convertPullRequestToDraft
  addSubIssue addReaction discussionToggleResolve`;

/** Whether all the fields at the top of a GraphQL document only take part in a review or tidy up an issue. */
function onlyDiscusses(document: string | undefined): boolean {
  if (document === undefined || document.length > 100_000) return false;
  let [braces, brackets, found] = [0, 0, 0];
  const tokens = document.matchAll(/"""(?:\\"""|[\s\S])*?"""|"(?:[^"\\]|\\.)*"|#[^\r\n]*|\.\.\.|\w+\s*:?|[{}()]/g);
  for (const [token] of tokens) {
    if (token === "(" || token === ")") brackets += token === "(" ? 1 : -1;
    else if (brackets > 0 || /^["#]|:$/.test(token)) continue;
    else if (token === "{" || token === "}") braces += token === "{" ? 1 : -1;
    else if (braces === 1 && !isOneOf(token.trim(), DISCUSSING_MUTATIONS)) return false;
    else if (braces === 1) found++;
  }
  return found > 0;
}

const ITEM = "(?:pulls|issues|merge_requests)";
const ID = String.raw`[\w-]+`;
/** The method and the path below the repository. */
const POSTS = new RegExp(
  `^(?:${[
    `POST ${ITEM}/(?:${ID}/)?(?:comments/${ID}/)?(?:comments|replies|reactions|labels|assignees|requested_reviewers|sub_issues|notes|discussions(?:/${ID}/notes)?)`,
    `(?:PATCH|POST) ${ITEM}/comments/${ID}`,
    `PUT ${ITEM}/${ID}/(?:labels|reviews/${ID}|notes/${ID}|discussions/${ID}(?:/notes/${ID})?)`,
    `DELETE ${ITEM}/${ID}/(?:labels/[^/]+|assignees|requested_reviewers)`,
    `POST (?:actions/(?:runs|jobs)/${ID}/rerun(?:-failed-jobs)?|check-(?:runs|suites)/${ID}/rerequest|(?:jobs|pipelines)/${ID}/retry)`,
  ].join("|")})$`,
);
/** These can also close or approve, by one of their fields. */
const EDITS = new RegExp(
  `^(?:POST ${ITEM}|(?:PATCH|POST|PUT) ${ITEM}/\\d+|POST pulls/${ID}/reviews(?:/${ID}/events)?)$`,
);
const HARMLESS_VALUES = { state: "open", state_event: "reopen", event: "COMMENT REQUEST_CHANGES" };

const ENDPOINT = /^(?:https:\/\/api\.github\.com)?\/?(?:repos\/([^/]+\/[^/]+)|projects\/([^/]+))\/([^?#]+?)\/?(\?.*)?$/;
const PLACEHOLDER = /^(?:\{owner\}\/\{repo\}|:owner\/:repo|:id|:fullpath)$/;

function isDiscussion(method: Value, endpoint: Value, args: Arguments, call: Call): boolean {
  // An id that is known only at run time is taken to be one, if the path goes on after it or it is a comment's.
  const hasGap = endpoint.kind === "unknown";
  if (hasGap) {
    const { prefix, suffix } = endpoint;
    const isId = suffix[0] === "/" || (suffix === "" && prefix.endsWith("/comments/"));
    if (!isId || !/\/(?:pulls|issues|merge_requests|runs|jobs)\//.test(prefix)) return false;
  }
  const text = hasGap
    ? `${endpoint.prefix}1${endpoint.suffix}`
    : (shapeOf(endpoint) ?? display(endpoint).replaceAll(display(refName()), "1"));
  const [, repository, project, path, query] = ENDPOINT.exec(text) ?? [];
  const name = repository ?? project?.replace(/%2F/gi, "/");
  if (!(PLACEHOLDER.test(name ?? "") ? worksOnOwnRepository(call) : isOwnRepository(name, call))) return false;
  const request = `${textOf(method)?.toUpperCase()} ${path}`;
  const isHarmless = ([field, harmless]: [string, string]) =>
    valuesOf(field, args, call).every((value) => isOneOf(value ?? "", harmless));
  return POSTS.test(request) || (EDITS.test(request) && !query && Object.entries(HARMLESS_VALUES).every(isHarmless));
}

function branchesOfMutation(document: string | undefined): string[] {
  if (
    document === undefined ||
    /\b(?:(?:create|update|delete)Refs?|createCommitOnBranch|mergeBranch|commitCreate)\b/.test(document)
  )
    return [ANY_BRANCH];
  return /\b(?:(?:merge|enqueue)PullRequest|enablePullRequestAutoMerge|mergeRequestAccept)\b/.test(document)
    ? [BASE_BRANCH]
    : [];
}

export const api = (): Program =>
  program({
    inert: `-i -H= -p= -t= --include --header= --paginate --preview= --silent --slurp --template= --verbose --cache=
      --output= --allow-escape-sequences`,
    options: {
      ...REPOSITORY,
      "--hostname=": setsVariable("GH_HOST"),
      "-X --method=": flag,
      "-f --raw-field=": flag,
      "-F --field --form=": typedField,
      "--input=": sendFile,
      "-q --jq=": flag,
    },
    refine(args, call) {
      const [endpoint = known("")] = args.operands;
      // Fields or a body make the default method POST. GraphQL always posts, so its document decides.
      const method = args.value("--method") ?? known(args.has("-f", "-F", "--input") ? "POST" : "GET");
      const documents = /^\/?graphql$/.test(textOf(endpoint) ?? "") ? documentsOf(args, call) : undefined;
      if (documents ? documents.some((text) => text === undefined || /mutation\b/.test(text)) : methodChanges(method)) {
        const isOrdinary = documents
          ? documents.every(onlyDiscusses) && worksOnOwnRepository(call)
          : isDiscussion(method, endpoint, args, call);
        const files = [...args.values("--field").flatMap((field) => fieldFile(field) ?? []), ...args.values("--input")];
        const fields = (name: string) => valuesOf(name, args, call, textOf);
        const isUntold =
          endpoint.kind === "unknown" && !/\/(?:pulls|issues|merge_requests|actions)\//.test(endpoint.prefix);
        call.reaches(
          documents?.flatMap(branchesOfMutation) ??
            (isUntold ? [BASE_BRANCH] : []).concat(branchesAtEndpoint(display(endpoint), fields)),
        );
        post(isOrdinary, args.values("--raw-field", "--field"), files, call);
      } else call.act("fetch");
      call.print(jsonAnswer(printsField));
      for (const filter of args.values("--jq")) printsField(filter, call);
    },
  });
