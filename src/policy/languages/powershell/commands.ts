import type { Command, Element, Redirect } from "../../../parser/powershell/index.ts";
import { textOf, UNKNOWN, UNKNOWN_STREAM, type Value } from "../../effects/index.ts";
import { beginInvocation, withhold } from "../../evaluate/index.ts";
import { type Argument, splatted } from "./binding.ts";
import { callBlock } from "./blocks.ts";
import { runCmdlet } from "./cmdlet-call.ts";
import {
  type Data,
  derived,
  type Item,
  NOTHING,
  onlyItem,
  originOf,
  textData,
  textItem,
  textsOf,
  toStream,
  UNDEFINED,
} from "./data.ts";
import { evaluate } from "./expressions.ts";
import { runNative, wordsOf } from "./native.ts";
import { filePath } from "./paths.ts";
import { isScriptPath, runScriptFile } from "./scripts.ts";
import { reveal } from "./secrets.ts";
import { type Outcome, type Shell, SILENT } from "./shell.ts";
import { lookUp } from "./state.ts";
import { readVariable } from "./variables.ts";

export interface CommandCall {
  readonly args: readonly Argument[];
  readonly input: Data | undefined;
  readonly dotted: boolean;
}

const MAX_ALIAS_DEPTH = 8;

function argumentsOf(element: Element, shell: Shell): Argument[] {
  if (element.kind === "splat") return splatted(readVariable(element.name, shell), /^args$/i.test(element.name));
  const { value } = element;
  const name = element.kind === "parameter" ? element.name : undefined;
  const bare = value !== undefined && "bare" in value && value.bare;
  return [{ name, data: value && evaluate(value, shell), bare, isList: value?.kind === "array" }];
}

/** Follows each thing that the command itself has defined a name as, and `otherwise` if it may not have. */
function throughDefinition(key: string, shell: Shell, use: (item: Item) => Outcome, otherwise: () => Outcome): Outcome {
  const defined = lookUp(shell.state.scopes, key);
  if (!defined || defined.items.length === 0) return otherwise();
  return shell.oneWay(defined.items.map((item) => (UNDEFINED.items.includes(item) ? otherwise : () => use(item))));
}

const runFile = (word: Value, call: CommandCall, shell: Shell): Outcome =>
  shell.inEachPlace(() => (isScriptPath(word, call, shell) ? runScriptFile : runNative)(word, call, shell));

/** PowerShell looks for an alias, then a function, then a cmdlet, then a script or program. */
function runNamed(word: Value, name: string, call: CommandCall, shell: Shell, depth: number): Outcome {
  const folded = name.toLowerCase();
  // `D:`, `cd..` and `cd\` are built-in functions.
  const [, drive, folder] = /^(?:([a-z]:)|cd(\.\.|\\|~))$/.exec(folded) ?? [];
  const place = drive ?? folder;
  if (place) return runItem(textItem("Set-Location"), { ...call, args: [{ data: textData(place) }] }, shell, depth);
  const found = shell.library.findCmdlet(name, call.args, shell.isWindows);
  const builtIn = () => (found ? shell.inEachPlace(() => runCmdlet(found, call, shell)) : runFile(word, call, shell));
  const asFunction = (item: Item) => {
    const trail = beginInvocation([word, ...call.args.flatMap(wordsOf)], shell.scope);
    return shell.along(trail, () => runItem(item.kind === "block" ? item : textItem(UNKNOWN), call, shell));
  };
  // A built-in alias comes before a function of the same name, and leads to a function named like its cmdlet.
  const functionName = found ? found.name.toLowerCase() : folded;
  return throughDefinition(
    `alias:${folded}`,
    shell,
    (item) => runItem(item, call, shell, depth + 1),
    () => throughDefinition(`function:${functionName}`, shell, asFunction, builtIn),
  );
}

export function runItem(item: Item, call: CommandCall, shell: Shell, depth = 0): Outcome {
  if (item.kind === "block") return callBlock(item, call, shell);
  // Windows PowerShell 5.1 reads `e as a plain letter.
  const name = depth < MAX_ALIAS_DEPTH ? textOf(item.value)?.replaceAll("\x1b", "e") : undefined;
  return name === undefined ? runFile(item.value, call, shell) : runNamed(item.value, name, call, shell, depth);
}

/** Reports the files that a redirect opens, and returns how to fill them. */
function open(redirect: Redirect, shell: Shell): (output: Data | undefined) => void {
  const target = redirect.target ? evaluate(redirect.target, shell) : NOTHING;
  // `> $null` and `2>&1` open nothing.
  if (target.items.length === 0) return () => {};
  reveal(originOf(target), shell);
  const fills: ((output: Data | undefined) => void)[] = [];
  shell.inEachPlace(() => {
    const { files } = shell;
    for (const path of textsOf(target).map((text) => filePath(text, shell, "shell"))) {
      files.open(path, redirect.append);
      fills.push((output) => files.fill(path, output ? toStream(output) : UNKNOWN_STREAM, redirect.append));
    }
    return SILENT;
  });
  return (output) => {
    const read = originOf(output)?.secret;
    // Filling a file that is itself a secret takes this back.
    const shown = read?.kind === "read" ? shell.analysis.emit({ ...read, use: "show" }, shell.trail) : undefined;
    if (!shown) reveal(originOf(output), shell);
    for (const fill of fills)
      fill(
        output && shown
          ? { ...output, source: { ...toStream(output), origin: { ...originOf(output), secret: shown } } }
          : output,
      );
  };
}

export function runCommand(command: Command, input: Data | undefined, shell: Shell): Outcome {
  return shell.at(command, () => {
    const name = command.name && evaluate(command.name, shell);
    const args = command.elements.flatMap((element) => argumentsOf(element, shell));
    const opened = command.redirects.map((redirect) => ({
      redirect,
      fill: shell.at(redirect, () => open(redirect, shell)),
    }));
    const call = { args, input, dotted: command.dotted };
    const { items } = name && (name.count !== "exact" || onlyItem(name)) ? name : derived(name);
    const outcome = name
      ? shell.oneWay(items.map((item) => () => runItem(item, call, shell)))
      : { output: input ?? NOTHING };
    let { output } = outcome;
    withhold(originOf(output));
    for (const { redirect, fill } of opened) {
      const takesOutput = redirect.target !== undefined && /[1*]/.test(redirect.stream);
      fill(takesOutput ? output : undefined);
      if (takesOutput) output = NOTHING;
    }
    return { ...outcome, output };
  });
}
