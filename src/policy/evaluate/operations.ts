import { secretsSought, usualFiles } from "../catalogue/core/index.ts";
import { known, textStream, UNKNOWN_STREAM, under } from "../effects/index.ts";
import type { Scope, Setup } from "./analysis.ts";
import { type Evaluation, evaluateWith } from "./evaluation.ts";
import { Files } from "./files.ts";
import { invoke } from "./invoke.ts";
import { request } from "./network.ts";
import { inspectAssignment } from "./steering-variables.ts";

/** Something that a host's tool does without a shell. Paths are plain text, and start at the working directory. */
export type Operation =
  | { readonly kind: "read" | "write" | "empty" | "edit" | "create" | "delete"; readonly path: string }
  /** Prints from the files below a folder whose names match one of `names`, or from all. */
  | {
      readonly kind: "search";
      readonly path: string;
      readonly names: readonly string[];
      readonly patterns?: readonly string[];
    }
  | { readonly kind: "move" | "copy"; readonly path: string; readonly to: string }
  | { readonly kind: "fetch"; readonly url: string }
  | { readonly kind: "argv"; readonly argv: readonly string[]; readonly stdin?: string }
  | { readonly kind: "variable"; readonly name: string; readonly value: string }
  | { readonly kind: "run" | "stop-job" | "change-machine" | "change-remote" | "unreadable"; readonly subject: string };

const WRITE_MODES = { write: "replace", edit: "edit", create: "create" } as const;

/** Returns how many checks it proves. */
function apply(operation: Operation, scope: Scope): number {
  const { analysis, trail } = scope;
  const files = new Files(analysis, trail, scope.cwd);
  switch (operation.kind) {
    case "argv": {
      const stdin = operation.stdin === undefined ? scope.stdin : textStream(operation.stdin);
      return invoke(operation.argv.map(known), { ...scope, stdin }).proven;
    }
    case "read":
      files.read(operation.path);
      break;
    case "search": {
      const names = files.isDirectory(operation.path) ? operation.names : [];
      // The hosts search with ripgrep, hidden files included.
      const among = usualFiles({ hidden: true, ignored: names.length > 0 });
      const seeks = operation.patterns?.length ? secretsSought(operation.patterns.map(known), true, among) : false;
      for (const name of names) files.read(under(operation.path, name), { seeks });
      if (names.length === 0) files.read(operation.path, { recursive: true, seeks });
      break;
    }
    case "write":
    case "edit":
    case "create":
      files.write(operation.path, { mode: WRITE_MODES[operation.kind] });
      break;
    case "empty":
      files.write(operation.path, { discards: true });
      break;
    case "delete":
      files.delete(operation.path, { recursive: true });
      break;
    case "move":
    case "copy":
      files.copy(operation.path, operation.to, { recursive: true, move: operation.kind === "move" });
      break;
    case "fetch":
      request(known(operation.url), false, analysis, trail);
      break;
    case "variable":
      inspectAssignment(operation.name, known(operation.value), { ...scope, stdin: UNKNOWN_STREAM });
      break;
    default:
      analysis.act(operation.kind, operation.subject, trail);
  }
  return 0;
}

/** `text` is how the call is shown to people. */
export function evaluateOperations(operations: readonly Operation[], text: string, setup: Setup): Evaluation {
  return evaluateWith(text, setup, (scope) => ({
    proven: operations.reduce(
      (proven, operation) => proven + apply(operation, { ...scope, trail: { ...scope.trail, nested: true } }),
      0,
    ),
  }));
}
