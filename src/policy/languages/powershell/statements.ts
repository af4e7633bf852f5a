import type { Branch, LoopHeader, Node } from "../../../parser/powershell/index.ts";
import { assign } from "./assignment.ts";
import { callBlock, callEach, forEachItem, newBlock, withCurrent } from "./blocks.ts";
import { runCommand } from "./commands.ts";
import { type Data, derived, joined, NOTHING, originOf, single, someOf } from "./data.ts";
import { evaluate } from "./expressions.ts";
import { exitsOnFailure, exitsWithStatus, mayExitWithZero } from "./guards.ts";
import { newJob } from "./jobs.ts";
import { reveal } from "./secrets.ts";
import { type Outcome, type Shell, SILENT } from "./shell.ts";
import { writeVariable } from "./variables.ts";

type NodeOf<Kind> = Extract<Node, { kind: Kind }>;

function runSequence({ statements }: NodeOf<"sequence">, shell: Shell): Outcome {
  const outputs: Data[] = [];
  const { jumps } = shell;
  let last = SILENT;
  let guarded = 0;
  for (const [index, statement] of statements.entries()) {
    const isLast = index === statements.length - 1;
    const followsProgram = statements[index - 1]?.kind === "command";
    const isGuard = followsProgram && (exitsOnFailure(statement) || (isLast && exitsWithStatus(statement)));
    const { mayQuit, jumps: jumpsBefore } = shell;
    if (isGuard) guarded += (last.proven ?? 0) - (last.guarded ?? 0);
    guarded += last.guarded ?? 0;
    const from = isGuard ? last.ifOk : undefined;
    last = run(statement, shell);
    if (isGuard) shell.mayQuit = mayQuit;
    if (from) shell.change({ places: from.places });
    outputs.push(jumpsBefore > jumps ? someOf(last.output) : last.output);
  }
  return { output: joined(outputs), proven: guarded + (last.proven ?? 0), guarded: guarded + (last.guarded ?? 0) };
}

function runChain({ first, rest }: NodeOf<"chain">, shell: Shell): Outcome {
  const start = shell.analysis.journal.steps.length;
  let last = run(first, shell);
  const outputs = [last.output];
  let proven = last.proven ?? 0;
  // After `a && b`, a further `&& c` runs only if `b` did, so a run of them is one branch.
  for (let index = 0; index < rest.length; ) {
    shell.analysis.perhaps(() => {
      if (index === 0 && rest[0]?.and) shell.analysis.branch.succeededFrom = start;
      for (let link = rest[index]; link; link = link.and && rest[index]?.and ? rest[index] : undefined) {
        const skipping = shell.state;
        if (link.and && last.ifOk) shell.state = last.ifOk;
        const after = run(link.node, shell);
        last = { ...after, ifOk: link.and ? (after.ifOk ?? shell.state) : undefined };
        shell.state = shell.merged(skipping, shell.state);
        outputs.push(someOf(after.output));
        proven = link.and ? proven + (after.proven ?? 0) : 0;
        index++;
      }
    });
  }
  return { output: joined(outputs), proven };
}

const runsCode = (stage: Node): boolean =>
  stage.kind === "command" &&
  stage.elements.some((element) => element.kind !== "splat" && element.value?.kind === "block");

function runPipeline({ stages }: NodeOf<"pipeline">, shell: Shell): Outcome {
  const pass = (): Outcome => {
    let last: Outcome | undefined;
    for (const stage of stages) {
      last = stage.kind === "command" ? runCommand(stage, last?.output, shell) : run(stage, shell);
    }
    return last ?? SILENT;
  };
  const before = shell.state;
  const outcome = pass();
  // Each object goes through every stage before the next starts, so a later stage can change what an earlier one sees.
  if (stages.filter(runsCode).length < 2 || shell.merged(before, shell.state) === before) return outcome;
  return { output: joined([someOf(outcome.output), shell.repeat(() => pass().output)]) };
}

function runIf({ branches, otherwise }: NodeOf<"if">, shell: Shell): Outcome {
  const ways = branches.map(({ condition, body }, index) => {
    if (index === 0) run(condition, shell);
    else shell.perhaps(() => run(condition, shell).output);
    const { state } = shell;
    return () => {
      shell.state = state;
      return run(body, shell);
    };
  });
  return { output: shell.oneWay([...ways, () => (otherwise ? run(otherwise, shell) : SILENT)]).output };
}

function runLoop(header: LoopHeader, body: Node, shell: Shell): Data {
  if (header.kind === "each") {
    return forEachItem(run(header.source, shell).output, shell, (item) => {
      writeVariable(header.variable, single(item), shell);
      return run(body, shell).output;
    });
  }
  const { start, condition, step } = header;
  for (const node of [start, condition]) if (node) run(node, shell);
  return shell.repeat(() => {
    const { output } = shell.landing(() => run(body, shell));
    for (const node of [step, condition]) if (node) run(node, shell);
    return output;
  });
}

function runClause({ condition, body }: Branch, shell: Shell): Data {
  const test = run(condition, shell).output;
  if (test.items.some(({ kind }) => kind === "block")) callEach(test, {}, shell);
  return shell.perhaps(() => run(body, shell).output);
}

function runSwitch({ subject, clauses }: NodeOf<"switch">, shell: Shell): Data {
  return forEachItem(run(subject, shell).output, shell, (item) => {
    writeVariable("matches", derived(single(item)), shell);
    return withCurrent(single(item), shell, () => joined(clauses.map((clause) => runClause(clause, shell))));
  });
}

function runTry({ body, handlers, last }: NodeOf<"try">, shell: Shell): Outcome {
  const { isTrying } = shell;
  shell.isTrying = true;
  const tried = shell.landing(() => {
    shell.escape();
    return shell.analysis.perhaps(() => run(body, shell));
  });
  shell.isTrying = isTrying;
  const caught = handlers.map((handler) =>
    shell.perhaps(() => withCurrent(derived(), shell, () => run(handler, shell).output)),
  );
  const final = last ? run(last, shell).output : NOTHING;
  return { output: joined([someOf(tried.output), ...caught, final]) };
}

function runJump(node: NodeOf<"jump">, shell: Shell): Outcome {
  const { output } = node.value ? run(node.value, shell) : SILENT;
  if (node.keyword === "throw") reveal(originOf(output), shell);
  shell.mayQuit ||= mayExitWithZero(node, shell.running.length > 0);
  shell.jumps++;
  shell.escape();
  return node.keyword === "return" ? { output } : SILENT;
}

function runNode(node: Node, shell: Shell): Outcome {
  switch (node.kind) {
    case "command":
      return runCommand(node, undefined, shell);
    case "expression": {
      const output = shell.at(node, () => evaluate(node.value, shell));
      return node.value.kind === "operation" && /^(?:\+\+|--)$/.test(node.value.operator) ? SILENT : { output };
    }
    case "assignment":
      assign(node, shell);
      return SILENT;
    case "sequence":
      return runSequence(node, shell);
    case "chain":
      return runChain(node, shell);
    case "pipeline":
      return runPipeline(node, shell);
    case "background":
      return { output: newJob(shell.apart(() => run(node.body, shell).output)) };
    case "if":
      return runIf(node, shell);
    case "loop":
      return { output: runLoop(node.header, node.body, shell) };
    case "switch":
      return { output: runSwitch(node, shell) };
    case "try":
      return runTry(node, shell);
    case "function": {
      const [, scope = "", name] = /^(\w+:)?(.*)$/s.exec(node.name) ?? [];
      writeVariable(`${scope}function:${name}`, single(newBlock(node.block, shell)), shell);
      return SILENT;
    }
    case "trap":
      // It runs after whichever statement fails, so it is looked at now and again in the last state.
      shell.mayQuit = true;
      shell.traps.push(newBlock(node.block, shell));
      return { output: shell.perhaps(() => callBlock(newBlock(node.block, shell), {}, shell).output) };
    case "jump":
      return runJump(node, shell);
  }
}

/** Follows a statement, without running anything. */
export function run(node: Node, shell: Shell): Outcome {
  shell.analysis.spend(1);
  const outcome = shell.analysis.deeper(() => runNode(node, shell));
  if (shell.isTrying || shell.traps.length > 0) shell.escape();
  return outcome;
}
