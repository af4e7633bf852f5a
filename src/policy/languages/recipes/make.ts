import {
  type Call,
  display,
  isDash,
  known,
  type MakeRequest,
  splitAt,
  textOf,
  type Value,
} from "../../catalogue/core/index.ts";
import { isCheck, isInstall, runAllUnread, runUnread } from "../../catalogue/tasks/targets.ts";
import { runOnce } from "./allowance.ts";
import { reportForeign } from "./lines.ts";
import { type MakeMode, MakeRun } from "./make-run.ts";
import { MakeVariables } from "./make-variables.ts";
import { Makefile } from "./makefile.ts";

interface Request extends MakeMode {
  readonly goals: readonly Value[];
  readonly overrides: ReadonlyMap<string, Value>;
}

type Source = readonly [name: string, text: string];

/** The run whose recipe is being read. Make hands its flags and overrides down to the runs that it starts. */
let enclosing: Request | undefined;

function requestOf({ words, isDryRun, ignoresErrors }: MakeRequest): Request {
  const [goals, overrides] = [[] as Value[], new Map(enclosing?.overrides)];
  for (const word of words) {
    const assignment = splitAt(word, "=");
    if (assignment) overrides.set(assignment[0].replace(/[:+?]$/, ""), assignment[1]);
    else goals.push(word);
  }
  return {
    goals,
    overrides,
    isDryRun: isDryRun || enclosing?.isDryRun === true,
    ignoresErrors: ignoresErrors || enclosing?.ignoresErrors === true,
  };
}

function runByNames({ goals, overrides, isDryRun, ignoresErrors }: Request, call: Call): void {
  if (isDryRun) return;
  const staging = overrides.get("DESTDIR") ?? call.variable("DESTDIR");
  const root = textOf(staging) === "" || !staging ? (overrides.get("PREFIX") ?? overrides.get("prefix")) : staging;
  for (const goal of goals.length > 0 ? goals : [known("")]) {
    if (root && isInstall(textOf(goal) ?? "")) {
      call.write(root, { recursive: true, mode: "edit" });
      call.act("run");
    } else if (ignoresErrors) call.unproven(() => runAllUnread([goal], call));
    else runAllUnread([goal], call);
  }
}

/** The recipes that Automake, CMake and qmake write are machinery, and their targets have fixed meanings. */
const isGenerated = (text: string) => /generated (?:automatically )?(?:by|file|from)/i.test(text.slice(0, 300));

function runMakefiles(sources: readonly Source[], request: Request, call: Call): void {
  const verifies = request.goals.length > 0 && request.goals.every((goal) => isCheck(textOf(goal) ?? ""));
  call.inside({ label: sources.at(-1)?.[0] || "the makefile", verifies }, (inner) => {
    const variables = new MakeVariables(inner, request.overrides);
    variables.assign({ name: "MAKECMDGOALS", operator: "=", text: request.goals.map(display).join(" ") });
    const makefile = new Makefile(variables, inner);
    for (const [name, text] of sources) makefile.read(name, text);
    const named = variables.definition(".DEFAULT_GOAL");
    const fallback = named ? variables.expand(named).trim() : (makefile.firstTarget ?? "");
    const run = new MakeRun(makefile, request);
    for (const goal of request.goals.length > 0 ? request.goals : [known(fallback)]) {
      if (goal.kind === "known") inner.task(goal, () => run.goal(goal.text, inner));
    }
  });
  for (const goal of request.goals) if (goal.kind !== "known") runUnread(goal, call);
}

/** Make expands the values on its command line, with or without a makefile, and runs the one after `!=`. */
function expandAssignments(words: readonly Value[], call: Call): void {
  for (const [name, value] of words.map((word) => splitAt(word, "=")).filter((pair) => pair !== undefined)) {
    const assignment = { name, operator: name.endsWith("!") ? "!=" : ":=", text: textOf(value) ?? "" };
    const expand = () => new MakeVariables(call, new Map()).assign(assignment);
    if (name.endsWith("!") || assignment.text.includes("$"))
      runOnce(call, `${name}=${assignment.text}`, expand, () => call.act("run"));
  }
}

export function runMake(call: Call, given: MakeRequest): void {
  expandAssignments(given.words, call);
  const request = requestOf(given);
  const standard = ["GNUmakefile", "makefile", "Makefile"].find((name) => call.exists(name)) ?? "Makefile";
  const files = given.files.length > 0 ? given.files : [known(standard)];
  const sources = given.preamble.map((code): Source => ["", call.code(code) ?? ""]);
  let isReadable = true;
  for (const file of files) {
    const text = isDash(file) ? call.code(call.stdin) : call.fileText(file);
    if (!isDash(file) && (text !== undefined || given.files.length > 0)) reportForeign(call.absolute(file), call);
    if (text === undefined || isGenerated(text)) isReadable = false;
    else sources.push([display(file), text]);
  }
  if (!isReadable) runByNames(request, call);
  if (sources.length === 0) return;
  const identity = [call.cwd, ...files, ...request.goals, ...[...request.overrides].flat()].map(display).join("\0");
  const outer = enclosing;
  enclosing = request;
  try {
    runOnce(
      call,
      identity,
      () => runMakefiles(sources, request, call),
      () => runByNames(request, call),
    );
  } finally {
    enclosing = outer;
  }
}
