import { type Call, display, isDash, textOf, type Value } from "../core/index.ts";

/** Hands the text of a script named by `-f` to `report`. One that cannot be read is code like any other. */
export function withScriptFile(path: Value, call: Call, report: (code: string, call: Call) => void): void {
  const pipe = isDash(path) || textOf(path) === "/dev/stdin" ? call.stdin : path.origin?.pipe;
  if (pipe) {
    const code = call.code(pipe);
    if (code !== undefined) report(code, call);
    return;
  }
  const code = call.isLocal(path) ? call.fileText(path) : undefined;
  if (code === undefined) {
    // A file that is no script comes back in the error message.
    call.read(path);
    call.runFile(path);
    return;
  }
  call.read(path, { use: "load" });
  call.inside({ label: display(path) }, (inner) => report(code, inner));
}
