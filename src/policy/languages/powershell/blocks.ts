import type { ScriptBlock } from "../../../parser/powershell/index.ts";
import { known } from "../../effects/index.ts";
import type { Argument } from "./binding.ts";
import { type Block, type Data, derived, derivedList, type Item, joined, single, someOf, UNDEFINED } from "./data.ts";
import { evaluate } from "./expressions.ts";
import { bindParameters } from "./parameters.ts";
import { type Outcome, type Shell, SILENT } from "./shell.ts";
import { lookUp } from "./state.ts";
import { run } from "./statements.ts";
import { bindName } from "./variables.ts";

export interface BlockCall {
  readonly args?: readonly Argument[];
  readonly input?: Data;
  /** It runs in the caller's scope. */
  readonly dotted?: boolean;
  /** Variables that it starts with. */
  readonly names?: readonly (readonly [string, Data])[];
}

const MAX_UNROLLED = 64;
const UNKNOWN_ARGUMENTS: readonly Argument[] = [{ data: derivedList(), uncertain: true }];

export function newBlock(block: ScriptBlock, shell: Shell): Block {
  const item: Block = { kind: "block", value: known(block.text), block, trail: shell.trail };
  if (!shell.blocks.has(block)) shell.blocks.set(block, { item, state: shell.state });
  return item;
}

/** Runs `body` for each object: in turn where they are known, and otherwise until nothing changes. */
export function forEachItem(data: Data, shell: Shell, body: (item: Item) => Data): Data {
  const round = (item: Item) => shell.landing(() => body(item));
  // What is not known may be a list, or nothing.
  const isKnown = data.items.every(({ kind, value }) => kind !== "text" || value.kind !== "unknown");
  if (isKnown && data.count === "exact" && data.items.length > 0 && data.items.length <= MAX_UNROLLED)
    return joined(data.items.map(round));
  // Every effect counts, so the body is looked at even if there is nothing to run it for.
  const { items } = data.items.length > 0 ? someOf(data) : UNDEFINED;
  const once = () => shell.oneWay(items.map((item) => () => ({ output: round(item) }))).output;
  return isKnown && data.count === "one" ? once() : shell.repeat(once);
}

/** Runs `body` with `$_` set. */
export function withCurrent(current: Data, shell: Shell, body: () => Data): Data {
  const before = lookUp(shell.state.scopes, "_") ?? UNDEFINED;
  bindName("_", current, shell);
  const output = body();
  bindName("_", before, shell);
  return output;
}

function runParts(block: ScriptBlock, input: Data | undefined, shell: Shell): Outcome {
  const outcomes = block.parts.map(({ perObject, body }): Outcome => {
    if (!perObject || !input) return shell.landing(() => run(body, shell));
    const output = forEachItem(input, shell, (item) => withCurrent(single(item), shell, () => run(body, shell).output));
    return { output };
  });
  return outcomes.length === 1 && outcomes[0] ? outcomes[0] : { output: joined(outcomes.map(({ output }) => output)) };
}

/** Runs a script or script block where the trail already stands. */
export function runScriptBlock(block: ScriptBlock, call: BlockCall, shell: Shell): Outcome {
  const depth = shell.state.scopes.length;
  if (!call.dotted) shell.change({ scopes: [...shell.state.scopes, new Map()] });
  try {
    for (const [name, data] of call.names ?? []) bindName(name, data, shell);
    for (const attribute of block.attributes) evaluate(attribute, shell);
    if (!call.dotted || call.args || block.parameters.length > 0)
      bindParameters(block, call.args ?? [], call.input, shell);
    return { ...shell.analysis.deeper(() => runParts(block, call.input, shell)), ifOk: undefined };
  } finally {
    const { escaped, state } = shell;
    if (state.scopes.length > depth) shell.change({ scopes: state.scopes.slice(0, depth) });
    if (escaped && escaped.scopes.length > depth)
      shell.escaped = { ...escaped, scopes: escaped.scopes.slice(0, depth) };
  }
}

export function callBlock({ block, trail }: Block, call: BlockCall, shell: Shell): Outcome {
  const { running } = shell;
  shell.analysis.spend(4);
  shell.blocks.set(block, undefined);
  const first = running.indexOf(block);
  if (first >= 0 && first < shell.forkedAt) shell.act("fork-bomb", "a function that starts copies of itself");
  // A call to itself is followed once, with arguments that stand for those of every deeper call.
  if (first !== running.lastIndexOf(block)) return { output: derivedList() };
  const inner = first < 0 || !call.args?.length ? call : { ...call, args: UNKNOWN_ARGUMENTS };
  const depth = running.push(block);
  try {
    const here = { ...shell.trail, via: trail.via, nested: shell.trail.nested || trail.nested };
    const { output, guarded } = shell.along(here, () => runScriptBlock(block, inner, shell));
    return { output, guarded };
  } finally {
    running.length = depth - 1;
  }
}

/** Runs whichever script blocks the data holds. Anything else there is code that cannot be read. */
export function callEach(code: Data, call: BlockCall, shell: Shell): Data {
  const ways = code.items.map((item) => (): Outcome => {
    if (item.kind === "block") return callBlock(item, call, shell);
    if (item.value.origin?.download) shell.act("run-download", "PowerShell");
    else shell.act("unreadable", "the script block that would run is known only at run time");
    return SILENT;
  });
  return code.count === "exact" ? joined(ways.map((way) => way().output)) : shell.oneWay(ways).output;
}

/** Runs script blocks in the caller's scope for each object, as `ForEach-Object` does. */
export const callForEach = (code: Data, input: Data, shell: Shell): Data =>
  forEachItem(input, shell, (item) => withCurrent(single(item), shell, () => callEach(code, { dotted: true }, shell)));

/** The shell may outlive the command, and a later one may call what this one defined. */
export function runUncalled(shell: Shell): Data {
  const outputs: Data[] = [];
  for (const waiting of shell.blocks.values()) {
    if (!waiting) continue;
    const { item, state } = waiting;
    const call = { args: UNKNOWN_ARGUMENTS, names: [["_", derived()] as const] };
    const run = () => {
      // It sees what was defined after it, too.
      shell.state = { ...state, scopes: [shell.state.scopes[0] ?? new Map(), ...state.scopes.slice(1)] };
      return shell.along(item.trail, () => callBlock(item, call, shell).output);
    };
    outputs.push(shell.apart(run));
  }
  return someOf(joined(outputs));
}
