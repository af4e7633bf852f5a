import { prefixOf, textOf, type Value } from "../effects/index.ts";
import type { Files } from "./files.ts";

/** Common programs write to the path in these, whatever else they do. */
const OUTPUT_FILE =
  /^(?:SSLKEYLOGFILE|LD_(?:DEBUG|PROFILE)_OUTPUT|MALLOC_TRACE|LLVM_PROFILE_FILE|NODE_REDIRECT_WARNINGS|LESSHISTFILE|TF_LOG_PATH|PIP_LOG|GIT_REDIRECT_STD(?:OUT|ERR))$/;
const OUTPUT_FOLDER = /^(?:NODE_V8_COVERAGE|GOCOVERDIR|QLOGDIR)$/;

/** A word in a name, a value or an option that asks for expected results or sources to be written anew. */
const REWRITES =
  /(?:^|[\s_-])(?:update|regen(?:erate)?|overwrite|rewrite|bless|record|accept|(?:auto)?fix)(?:$|[\s_=-])/i;
const SNAPSHOTS = /(?:^|_)(?:SNAPSHOTS?|GOLDENS?)$/;
const NEGATED = /(?:^|_)(?:NO|DISABLE|SKIP|EULA|NOTIFIER)(?:_|$)/;
const NAMES_OUTPUT =
  /_(?:OUTPUT(?:_NAME)?|(?:OUTPUT|REPORT|LOG|RESULTS?)_?(?:FILE|PATH|DIR))$|^(?:COVERAGE|MOCHA)_FILE$/;
const HOLDS_OPTIONS = /(?:OPTS|OPTIONS|ARGS|FLAGS)$/;
const WRITING_OPTION =
  /(?:^|\s)(?:-u\b|--?(?:write|out|(?:cpu|heap)-prof|redirect-warnings|\w+profile|[\w-]+-destination))/;
const OFF = /^(?:0|false|no|off|none|never|\/dev\/null)$/i;

function makesChecksWrite(name: string, value: Value): boolean {
  const text = textOf(value);
  if (OFF.test(text ?? "") || NEGATED.test(name)) return false;
  if (HOLDS_OPTIONS.test(name)) return text !== undefined && (REWRITES.test(text) || WRITING_OPTION.test(text));
  const isRewritingWord = text !== undefined && /^[a-z]+$/i.test(text) && REWRITES.test(text);
  return isRewritingWord || REWRITES.test(name) || SNAPSHOTS.test(name) || NAMES_OUTPUT.test(name);
}

/** Reports what setting a variable makes later programs write. */
export function inspectOutputVariable(name: string, value: Value, files: Files): void {
  // Git takes any value but an absolute path for a switch or a descriptor.
  const isTrace =
    name.startsWith("GIT_TRACE") && (/^(?:[/~]|[A-Za-z]:)/.test(prefixOf(value)) || value.kind !== "known");
  if (isTrace || OUTPUT_FILE.test(name)) files.write(value, { mode: "edit" });
  else if (OUTPUT_FOLDER.test(name)) files.write(value, { mode: "create" });
  else if (makesChecksWrite(name, value)) files.analysis.checksWrite = true;
}
