import { type Justfile, type Recipe, readJustfile } from "../../../parser/just/justfile.ts";
import {
  type Call,
  dirname,
  display,
  type JustRequest,
  joinPath,
  known,
  splitAt,
  textOf,
  type Value,
} from "../../catalogue/core/index.ts";
import { isCheck, reportUnreadRelease, runAllUnread, runUnread } from "../../catalogue/tasks/targets.ts";
import { runOnce, spend } from "./allowance.ts";
import { JustValues, unquote } from "./just-values.ts";
import { asValue, findUpwards, MAX_TARGETS, RUN_TIME, reportForeign, runLine } from "./lines.ts";

const MAX_FILES = 30;
const FILE_NAMES = ["justfile", "Justfile", ".justfile", "JUSTFILE"];
const SCRIPT_LANGUAGES = [
  [/[/ ]python[\d.]*\s*$/, "python"],
  [/[/ ]node\s*$/, "javascript"],
] as const;

function loadJustfile(path: Value, call: Call): Justfile | undefined {
  const platform = call.platform === "darwin" ? "macos" : call.platform === "win32" ? "windows" : call.platform;
  const justfile: Justfile = {
    recipes: new Map(),
    variables: new Map(),
    exported: new Set(),
    aliases: new Map(),
    modules: new Map(),
    settings: new Map(),
    platform,
  };
  const files = [path];
  for (const file of files) {
    const text = call.fileText(file);
    if (text === undefined && file === path) return undefined;
    const imports = readJustfile(text ?? "", justfile, spend).map((token) => joinPath(dirname(file), unquote(token)));
    files.push(...imports.slice(0, MAX_FILES - files.length));
  }
  return justfile;
}

/** Follows recipes and their dependencies. */
class JustRun {
  private readonly visited = new Set<string>();

  constructor(
    private readonly justfile: Justfile,
    private readonly values: JustValues,
    private readonly env: Record<string, Value>,
    private readonly invokedIn: Value,
  ) {}

  find(name: string): Recipe | undefined {
    return this.justfile.recipes.get(this.justfile.aliases.get(name) ?? name);
  }

  run(name: string, given: readonly string[], call: Call): void {
    const [recipe, identity] = [this.find(name), [name, ...given].join("\0")];
    if (this.visited.has(identity)) return;
    this.visited.add(identity);
    if (!recipe || this.visited.size > MAX_TARGETS) {
      runUnread(known(name), call);
      return;
    }
    const scope = new Map<string, string>();
    for (const [index, { name, fallback, isVariadic }] of recipe.parameters.entries()) {
      const words = given.slice(index, isVariadic ? undefined : index + 1);
      scope.set(name, words.length > 0 ? words.join(" ") : this.values.evaluate(fallback ?? [], scope));
    }
    for (const [dependency, ...values] of recipe.dependencies) {
      this.run(
        dependency,
        values.map((value) => this.values.evaluate(value, scope)),
        call,
      );
    }
    const body = recipe.body.map((line) => this.values.interpolate(line, scope));
    if (body.some((line) => line.includes(RUN_TIME))) reportUnreadRelease(recipe.name, call);
    const env: Record<string, string | Value> = { ...this.env };
    const exportsAll = this.justfile.settings.has("export");
    for (const name of exportsAll ? this.justfile.variables.keys() : this.justfile.exported)
      env[name] = asValue(this.values.variable(name));
    for (const { name, isExported } of recipe.parameters)
      if (isExported || exportsAll) env[name] = asValue(scope.get(name) ?? "");
    this.runBody(recipe, body, env, this.directoryOf(recipe, call));
  }

  private directoryOf({ attributes }: Recipe, call: Call): Call {
    if (attributes.includes("no-cd")) return call.at(this.invokedIn);
    const attribute = attributes.indexOf("working-directory");
    const tokens = [
      this.justfile.settings.get("working-directory")?.[0],
      attribute < 0 ? undefined : attributes[attribute + 2],
    ];
    return tokens.reduce((view, token) => (token === undefined ? view : view.at(unquote(token))), call);
  }

  private runBody(recipe: Recipe, body: readonly string[], env: Record<string, string | Value>, call: Call): void {
    const first = body.find((line) => line.trim() !== "") ?? "";
    const indent = first.length - first.trimStart().length;
    const script = body
      .map((line) => line.slice(indent))
      .join("\n")
      .trim();
    const hasShebang = script.startsWith("#!");
    const interpreter = hasShebang ? first : (this.justfile.settings.get("shell")?.join(" ") ?? "sh");
    const scriptAttribute = recipe.attributes.includes("script") ? `${recipe.attributes.join(" ")} ` : undefined;
    const shell = scriptAttribute?.includes("script (") ? scriptAttribute : interpreter;
    if (!/\b(?:ba|da|z|k)?sh\b/.test(shell)) {
      const language = hasShebang ? SCRIPT_LANGUAGES.find(([pattern]) => pattern.test(first))?.[1] : undefined;
      if (reportUnreadRelease(recipe.name, call)) return;
      if (language) call.interpret(language, known(script));
      else call.act("run");
    } else if (hasShebang || scriptAttribute) runLine(script, false, env, shell, call);
    else {
      for (const line of script.split(/(?<!\\)\n/)) {
        const [prefix = ""] = /^[@-]{0,2}/.exec(line) ?? [];
        runLine(line.slice(prefix.length), prefix.includes("-"), env, shell, call);
      }
    }
  }
}

/** The file behind `mod NAME` or `mod NAME "PATH"`. */
function moduleFile({ modules }: Justfile, name: string, call: Call): string | undefined {
  if (!modules.has(name)) return undefined;
  const token = modules.get(name);
  const place = token === undefined ? name : unquote(token);
  const candidates = [place, `${place}.just`, ...["mod.just", ...FILE_NAMES].map((file) => `${place}/${file}`)];
  return candidates.find((path) => call.exists(path) && !call.isDirectory(path));
}

function runRecipes(justfile: Justfile, request: JustRequest, call: Call, invokedIn: Value): void {
  // Words that are not plain text reach recipes through variables, so that they keep what is known about them.
  const env: Record<string, Value> = {};
  const asCode = (word: Value): string => {
    if (word.kind === "known" && !word.origin) return word.text;
    const name = `just_argument_${Object.keys(env).length}`;
    env[name] = word;
    return `\${${name}}`;
  };
  const words = [...request.words];
  const overrides = new Map(request.variables.map(([name, value]) => [name, asCode(value)]));
  for (let pair = words[0] && splitAt(words[0], "="); pair; pair = words[0] && splitAt(words[0], "=")) {
    overrides.set(pair[0], asCode(pair[1]));
    words.shift();
  }
  const recipes = [...justfile.recipes.values()];
  if (words.length === 0)
    words.push(known((recipes.find(({ attributes }) => attributes.includes("default")) ?? recipes[0])?.name ?? ""));
  for (let word = words.shift(); word; word = words.shift()) {
    const name = textOf(word);
    if (name === undefined) {
      runUnread(word, call);
      return;
    }
    const [moduleName = "", ...inModule] = name.split("::");
    const module = moduleFile(justfile, moduleName, call);
    if (module) {
      call.run([call.name, "--justfile", module, ...(inModule.length > 0 ? [inModule.join("::")] : []), ...words]);
      return;
    }
    call.inside({ label: `just recipe "${name}"`, verifies: isCheck(name) }, (inner) => {
      const values = new JustValues(justfile, overrides, inner, textOf(invokedIn) ?? RUN_TIME);
      // Every backtick at the top level runs, whichever recipe is asked for.
      for (const variable of justfile.variables.keys()) values.variable(variable);
      const run = new JustRun(justfile, values, env, invokedIn);
      const parameters = run.find(name)?.parameters ?? [];
      const count = parameters.at(-1)?.isVariadic ? words.length : parameters.length;
      inner.task(name, () => run.run(name, words.splice(0, count).map(asCode), inner));
    });
  }
}

export function runJust(call: Call, request: JustRequest): void {
  const path = request.file ? call.absolute(request.file) : findUpwards(FILE_NAMES, call);
  const byNames = () =>
    runAllUnread(
      request.words.filter((word) => !splitAt(word, "=")),
      call,
    );
  if (!path) {
    byNames();
    return;
  }
  reportForeign(path, call);
  const directory = call.at(request.directory ?? dirname(path));
  runOnce(
    call,
    [call.realPath(path), call.realPath(directory.cwd), ...request.words].map(display).join("\0"),
    () => {
      const justfile = loadJustfile(path, call);
      if (justfile) runRecipes(justfile, request, directory, call.cwd);
      else byNames();
    },
    byNames,
  );
}
