// Opening, editing and commenting on the pull requests and issues of the workspace's own repository.
import {
  type Arguments,
  type Call,
  concat,
  display,
  flag,
  isDash,
  lineStream,
  NUMBER,
  ParsedArguments,
  type Program,
  prefixOf,
  printsVariable,
  program,
  textOf,
  type Value,
  withValue,
} from "../core/index.ts";
import { sendFile } from "../network/transfer.ts";
import { isOwnRepository, likelyRepository, worksOnOwnRepository } from "./own-repository.ts";
import { setsVariable } from "./repository.ts";

export const REPOSITORY = { "-R --repo=": setsVariable("GH_REPO") };

/** GitLab's quick actions and the usual bots take orders from a comment. */
const ORDER =
  /(?:^|=|\n)[ \t]*(?:\/(?:merge|approve|lgtm|close|deploy|release|publish|move)(?![\w/.-])|@[\w-]+ (?:squash and merge|merge|close|queue|approve)(?:\s*$|\s*\n)|bors (?:r\+|merge)|atlantis apply)/i;

export const isStandardInput = (file: Value): boolean => isDash(file) || textOf(file) === "/dev/stdin";

/** What a file that is sent holds. Only what the command itself has written there is looked at for secrets. */
export const sentContents = (file: Value, call: Call): Value =>
  call.contents(isStandardInput(file) ? call.stdin : { kind: "file", path: call.absolute(file) });

/** Reports a change on the server, which is a discussion if `isOrdinary` and if what it posts gives no reason against. */
export function post(isOrdinary: boolean, words: readonly Value[], files: readonly Value[], call: Call): void {
  const texts = [...words, ...files.map((file) => sentContents(file, call))];
  if (texts.some(({ origin }) => origin?.secret || printsVariable(origin?.loaded)))
    call.act("send-secret", `${call.name} would post it`);
  const paths = files.flatMap((file) =>
    !isStandardInput(file) ? file : call.stdin.kind === "file" ? call.stdin.path : [],
  );
  const isPlain =
    paths.every((path) => path.origin?.pipe || call.isLocal(path)) &&
    !texts.some((text) => text.origin?.loaded || ORDER.test(display(text)));
  if (isOrdinary && isPlain) call.discuss();
  else call.act("change-remote");
}

/** A pull request or issue is named by its number, its branch or its URL. */
function isOwnItem(item: Value, call: Call): boolean {
  if (item.kind !== "unknown" && !display(item).includes("://")) return worksOnOwnRepository(call);
  return isOwnRepository(/^(.+?)(?:\/-)?\/(?:pull|issues|merge_requests)\//.exec(prefixOf(item))?.[1], call);
}

interface Discussing {
  /** The options that only say what is posted. Any other makes it a change like the rest. */
  readonly inert: string;
  /** The options that name a file to post. */
  readonly files?: string;
  /** It prints the URL of the new item, which lies below this name. */
  readonly creates?: "pull" | "issues";
  /** The options with which it pushes the current branch first, and what reports that. */
  readonly pushes?: readonly [options: string, report: (call: Call) => void];
}

export function discusses({ inert, files, creates, pushes }: Discussing): Program {
  const given = (args: Arguments, key = "") =>
    key
      .split(" ")
      .slice(0, 1)
      .flatMap((name) => args.values(name));
  return program<string>({
    inert,
    unlisted: "inert",
    options: { ...REPOSITORY, ...(files && withValue(files, sendFile)), ...(pushes && { [pushes[0]]: flag }) },
    refine(args, call) {
      const { operands } = args;
      const parsed = args instanceof ParsedArguments ? args : undefined;
      const isOwn = operands.length > 0 ? operands.every((item) => isOwnItem(item, call)) : worksOnOwnRepository(call);
      const isUsual = parsed !== undefined && parsed.unlisted === undefined && !parsed.uncertain;
      post(isOwn && isUsual, parsed?.argv ?? [], given(args, files), call);
      if (given(args, pushes?.[0]).length > 0) pushes?.[1](call);
      const own = creates && isOwn ? likelyRepository(call) : undefined;
      if (own) call.print(lineStream(concat(`https://${own.host}/${own.path}/${creates}/`, NUMBER)));
    },
  });
}
