import { sha256 } from "../../../config/index.ts";
import type { JudgedEffect } from "../../../policy/index.ts";
import { shellsFor } from "../../gate/index.ts";
import { isNoteName, type JudgedCall, nameIn, type Workspace } from "../session/index.ts";
import { checkOf } from "./check-facts.ts";
import { type Program, programsIn, swapsFiles } from "./commands.ts";
import { isDetached, isReading, isWrite, mayChange } from "./effects.ts";
import type { CallFacts, Run } from "./machine/index.ts";
import { isPlanFile } from "./plans.ts";
import { isByProduct } from "./tree.ts";

/** A false match does little harm: a new file that appears during a later check then makes it run again. */
const STARTS_A_JOB = /(?<![&|<>])&(?![&>])|\b(?:nohup|setsid|disown|coproc|tmux|screen|Start-(?:Job|Process))\b/i;

/** `run` is the caller's own. Without one, a call matters only for what it changes. */
export function factsOf(where: Workspace, run: Run | undefined, judged: JudgedCall): CallFacts {
  const { call, use, decision, cwd } = judged;
  const isPlan = (path: string) => isPlanFile(where, path) || (run?.plans.includes(path) ?? false);
  const isEdit = (effect: JudgedEffect) => {
    if (!isWrite(effect) || !effect.path || effect.program === "mkdir" || isPlan(effect.path)) return false;
    const name = nameIn(where.workspace, effect.path);
    return name !== undefined && !isByProduct(name) && !isNoteName(name);
  };
  const matters = decision.effects.some(
    (effect) => effect.kind === "verify" || (effect.kind === "vcs" && mayChange(effect)),
  );
  const programs = matters
    ? programsIn(where, use.text, { cwd, shell: shellsFor(use.shell ?? call.shell, call)[0] })
    : [];
  const check = run && checkOf(where, run, judged, programs, isEdit);
  const isOwn = ({ via }: JudgedEffect | Program) =>
    !check || (via.length === 0 && !run.checks.some(({ command }) => check.commands.includes(command)));
  const effects = decision.effects.filter(isOwn);
  const plans = effects.flatMap(({ kind, path }) => (kind === "write" && path && isPlan(path) ? path : []));
  const swaps = programs.filter(isOwn).some(swapsFiles) || undefined;
  const edits = effects.filter(isEdit);
  const looks = !use.isCommand && /^(?:ls|glob|list_?dir\w*|\w*search\w*)$/i.test(call.tool);
  return {
    signature: sha256(JSON.stringify([cwd, use.isCommand ? use.text : [call.tool, call.input]])).slice(0, 12),
    reads: looks || effects.some(isReading) || undefined,
    edits: edits.length > 0 || swaps,
    onlyTouches: (edits.length > 0 && !swaps && edits.every(({ program }) => program === "touch")) || undefined,
    swaps,
    runs: effects.some(mayChange) || undefined,
    lingers: (use.isCommand && (isDetached(call) || STARTS_A_JOB.test(use.text))) || undefined,
    plans: plans.length > 0 ? plans : undefined,
    check,
  };
}
