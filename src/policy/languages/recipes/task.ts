import { findTask } from "../../../parser/taskfile/taskfile.ts";
import { entriesOf, field, itemsOf, readYaml, type Yaml } from "../../../parser/yaml.ts";
import {
  type Call,
  dirname,
  display,
  joinPath,
  known,
  splitAt,
  type TaskRequest,
  textOf,
  type Value,
  wordsOf,
} from "../../catalogue/core/index.ts";
import { isCheck, reportUnreadRelease, runAllUnread, runUnread } from "../../catalogue/tasks/targets.ts";
import { COST, runOnce, spend } from "./allowance.ts";
import {
  asValue,
  findUpwards,
  isFinal,
  MAX_TARGETS,
  outputOf,
  RUN_TIME,
  referenceTo,
  reportForeign,
  runLine,
} from "./lines.ts";

const FILE_NAMES = ["Taskfile", "taskfile", "Taskfile.dist"].flatMap((name) => [`${name}.yml`, `${name}.yaml`]);
const STEP_KEYS = ["if", "preconditions", "status", "cmd", "cmds"];
const MAX_LENGTH = 100_000;

type Variables = ReadonlyMap<string, string>;

/** Fills in `{{.NAME}}` and `{{.NAME | default "x"}}`. Any other template is known only at run time. */
function render(template: string, variables: Variables, call: Call): string {
  let length = 0;
  return template.replace(/\{\{([^{}]*)\}\}/g, (_, action: string) => {
    const [, name, fallback] = /^\.(\w+)(?: ?\| ?default "([^"]*)")?$/.exec(action.trim()) ?? [];
    if (name === undefined) return /^(?:if|else|end|range)\b/.test(action.replace(/^-/, "").trim()) ? " " : RUN_TIME;
    const inherited = call.variable(name);
    const value = variables.get(name) ?? (inherited && referenceTo(name, inherited));
    length += value?.length ?? 0;
    return length > MAX_LENGTH ? RUN_TIME : value || (fallback ?? value ?? RUN_TIME);
  });
}

function withVariables(outer: Variables, definitions: Yaml | undefined, call: Call): Variables {
  spend(outer.size + COST.item * entriesOf(definitions).size);
  const variables = new Map(outer);
  for (const [name, definition] of entriesOf(definitions)) {
    const command = field(definition, "sh");
    const code = typeof command === "string" ? render(command, variables, call) : undefined;
    if (code !== undefined) {
      spend(COST.command);
      call.shell(code, { detached: true });
    }
    variables.set(
      String(name),
      typeof definition === "string" ? render(definition, variables, call) : outputOf(code ?? ""),
    );
  }
  return variables;
}

/** The variables for each turn of a step's `for`, which lists items or names a variable that holds them. */
function turnsOf(loop: Yaml | undefined, variables: Variables, call: Call): Variables[] {
  const [source, alias] = [field(loop, "var"), field(loop, "as")];
  const words = typeof source === "string" && !field(loop, "split") ? variables.get(source) : undefined;
  const items = Array.isArray(loop) ? loop : words && isFinal(words) ? wordsOf(words) : [];
  if (items.length === 0 || items.length > MAX_TARGETS) return [variables];
  spend(items.length * (COST.item + variables.size));
  return items.map((item) =>
    new Map(variables).set(
      typeof alias === "string" ? alias : "ITEM",
      typeof item === "string" ? render(item, variables, call) : RUN_TIME,
    ),
  );
}

/** The entry of `includes` that a name such as `docker:push` leads to. */
const includeOf = (taskfile: Yaml, name: string): Yaml | undefined =>
  name.includes(":") && !findTask(taskfile, name)
    ? field(field(taskfile, "includes"), name.split(":", 1)[0] ?? "")
    : undefined;

/** Follows the tasks of one Taskfile. */
class TaskRun {
  private readonly visited = new Set<string>();

  constructor(
    private readonly taskfile: Yaml,
    private readonly globals: Variables,
    private readonly env: Record<string, Value>,
  ) {}

  run(name: string, given: Variables, call: Call): void {
    const identity = [name, ...given.values()].join("\0");
    if (this.visited.has(identity)) return;
    this.visited.add(identity);
    const task = findTask(this.taskfile, name);
    if (task === undefined || this.visited.size > MAX_TARGETS) {
      if (this.visited.size <= MAX_TARGETS && includeOf(this.taskfile, name)) call.run([call.name, name]);
      else runUnread(known(name), call);
      return;
    }
    const variables = withVariables(new Map([...this.globals, ...given, ["TASK", name]]), field(task, "vars"), call);
    for (const dependency of itemsOf(field(task, "deps"))) this.runCalled(dependency, variables, call);
    const directory = field(task, "dir");
    const folder = typeof directory === "string" ? render(directory, variables, call) : ".";
    const inFolder = call.at(asValue(folder));
    const env: Record<string, string | Value> = { ...this.env };
    for (const definitions of [field(this.taskfile, "env"), field(task, "env")]) {
      const values = withVariables(variables, definitions, call);
      for (const key of entriesOf(definitions).keys()) env[key] = asValue(values.get(key) ?? "");
    }
    const steps = task instanceof Map ? STEP_KEYS.map((key) => field(task, key)) : [task];
    for (const written of steps.flatMap(itemsOf)) {
      const step = field(written, "defer") ?? written;
      const command = field(step, "cmd") ?? field(step, "sh") ?? step;
      const ignoresErrors = [task, step].some((node) => field(node, "ignore_error") === "true");
      for (const turn of turnsOf(field(step, "for"), variables, call)) {
        for (const template of [field(step, "if"), command]) {
          if (typeof template !== "string") continue;
          const code = render(template, turn, call);
          if (code.includes(RUN_TIME)) reportUnreadRelease(name, call);
          runLine(code, ignoresErrors, env, "sh", inFolder);
        }
        if (typeof command !== "string") this.runCalled(step, turn, call);
      }
    }
  }

  private runCalled(reference: Yaml, variables: Variables, call: Call): void {
    const name = field(reference, "task") ?? reference;
    const definitions = field(reference, "vars");
    const given = [...withVariables(variables, definitions, call)].filter(([key]) => entriesOf(definitions).has(key));
    this.run(typeof name === "string" ? render(name, variables, call) : "", new Map(given), call);
  }
}

interface Request {
  readonly overrides: Variables;
  readonly env: Record<string, Value>;
}

function runNamed(path: Value, name: string, request: Request, call: Call): void {
  const text = call.fileText(path);
  if (text !== undefined) spend(COST.yamlCharacter * text.length);
  const taskfile = text === undefined ? undefined : readYaml(text);
  if (!taskfile) {
    runUnread(known(name), call);
    return;
  }
  const include = includeOf(taskfile, name);
  const included = field(include, "taskfile") ?? include;
  if (typeof included === "string" && !/\{\{|:\/\//.test(included)) {
    const place = call.at(dirname(path)).absolute(included);
    const file = FILE_NAMES.map((each) => joinPath(place, each)).find((each) => call.exists(each)) ?? place;
    const directory = field(include, "dir");
    if (call.fileText(file) === undefined) runUnread(known(name), call);
    else
      runNamed(
        file,
        name.slice(name.indexOf(":") + 1),
        request,
        typeof directory === "string" ? call.at(directory) : call,
      );
    return;
  }
  call.inside({ label: `task "${name}"`, verifies: isCheck(name) }, (inner) => {
    const root = textOf(call.cwd) ?? RUN_TIME;
    const special = new Map([
      ["ROOT_DIR", root],
      ["TASKFILE_DIR", textOf(dirname(path)) ?? RUN_TIME],
      ...request.overrides,
    ]);
    const globals = new Map([...withVariables(special, field(taskfile, "vars"), inner), ...request.overrides]);
    new TaskRun(taskfile, globals, request.env).run(name, new Map(), inner);
  });
}

export function runTask(call: Call, { words, passedOn, file }: TaskRequest): void {
  const names = words.filter((word) => !splitAt(word, "="));
  const env = Object.fromEntries(words.map((word) => splitAt(word, "=")).filter((pair) => pair !== undefined));
  const extra = passedOn.map((word, index) => {
    env[`task_argument_${index}`] = word;
    return `"\${task_argument_${index}}"`;
  });
  const overrides = new Map([
    ...Object.entries(env).map(([name, value]) => [name, referenceTo(name, value)] as const),
    ["CLI_ARGS", extra.join(" ")],
  ]);
  const path = file ? call.absolute(file) : findUpwards(FILE_NAMES, call);
  if (!path) {
    runAllUnread(names, call);
    return;
  }
  reportForeign(path, call);
  for (const name of names.length > 0 ? names : [known("default")]) {
    const byName = () => runUnread(name, call);
    if (name.kind !== "known") byName();
    else
      runOnce(
        call,
        `${display(path)}\0${name.text}`,
        () => call.task(name, () => runNamed(path, name.text, { overrides, env }, call.at(dirname(path)))),
        byName,
      );
  }
}
