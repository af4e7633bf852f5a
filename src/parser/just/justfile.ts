/** Is told of work before it is done, in characters, and may throw to stop the reading. */
type Spend = (work: number) => void;

const TOKEN_COST = 10;

/** An expression, as its tokens. */
export type Expression = readonly string[];

export interface Parameter {
  readonly name: string;
  readonly fallback: Expression | undefined;
  readonly isVariadic: boolean;
  readonly isExported: boolean;
}

export interface Recipe {
  readonly name: string;
  /** The tokens of its attribute lines. */
  readonly attributes: readonly string[];
  readonly parameters: readonly Parameter[];
  readonly dependencies: readonly (readonly [name: string, ...values: Expression[]])[];
  readonly body: string[];
}

export interface Justfile {
  readonly recipes: Map<string, Recipe>;
  readonly variables: Map<string, Expression>;
  readonly exported: Set<string>;
  readonly aliases: Map<string, string>;
  /** Each module, with the token that gives its path if it has one. */
  readonly modules: Map<string, string | undefined>;
  readonly settings: Map<string, Expression>;
  /** Recipes of the same name for other platforms are left out. */
  readonly platform: string;
}

const TOKEN =
  /'''[\s\S]*?(?:'''|$)|"""[\s\S]*?(?:"""|$)|```[\s\S]*?(?:```|$)|'[^']*'?|"(?:[^"\\]|\\[\s\S])*"?|`[^`]*`?|#.*|[\w-]+(?:::[\w-]+)*|:=|&&|[=!][=~]|\\\n|\n[ \t]*|\S/y;

/** The tokens from `start` to the end of the statement, and where that is. */
export function readTokens(text: string, spend: Spend, start = 0): [tokens: string[], end: number] {
  const tokens: string[] = [];
  let [index, depth] = [start, 0];
  while (index < text.length && (text[index] !== "\n" || depth > 0)) {
    TOKEN.lastIndex = index;
    const token = TOKEN.exec(text)?.[0] ?? " ";
    index += token.length;
    if ("([{".includes(token)) depth++;
    else if (")]}".includes(token)) depth--;
    if (!/^[\s#\\]/.test(token)) tokens.push(token);
  }
  // Taking tokens from the front of a very long list is slow.
  spend(tokens.length * (TOKEN_COST + tokens.length / 100));
  return [tokens, index];
}

/** Removes and returns one value from the front: a token, a call or a bracketed expression. */
export function takeValue(tokens: string[], { calls }: { readonly calls: boolean }): string[] {
  const isCall = calls && /^\w/.test(tokens[0] ?? "") && tokens[1] === "(";
  let [length, depth] = [isCall ? 1 : 0, 0];
  do {
    const token = tokens[length++];
    depth += token === "(" ? 1 : token === ")" ? -1 : 0;
  } while (depth > 0 && length < tokens.length);
  return tokens.splice(0, length);
}

function readHeader(header: readonly string[], attributes: readonly string[]): Recipe {
  const tokens = header.slice(header[0] === "@" ? 1 : 0);
  const name = tokens.shift() ?? "";
  const parameters: Parameter[] = [];
  while (tokens.length > 0 && tokens[0] !== ":") {
    const marks = tokens.splice(
      0,
      Math.max(
        0,
        tokens.findIndex((token) => !"+*$".includes(token)),
      ),
    );
    const parameter = tokens.shift() ?? "";
    const fallback = tokens[0] === "=" && tokens.shift() ? takeValue(tokens, { calls: true }) : undefined;
    parameters.push({
      name: parameter,
      fallback,
      isVariadic: marks.some((mark) => mark !== "$"),
      isExported: marks.includes("$"),
    });
  }
  const dependencies: Recipe["dependencies"][number][] = [];
  for (tokens.shift(); tokens.length > 0; ) {
    const dependency = takeValue(tokens, { calls: false });
    const [called = "", ...rest] = dependency.length > 1 ? dependency.slice(1, -1) : dependency;
    const values: Expression[] = [];
    while (rest.length > 0) values.push(takeValue(rest, { calls: true }));
    if (called !== "&&") dependencies.push([called, ...values]);
  }
  return { name, attributes, parameters, dependencies, body: [] };
}

const PLATFORMS = ["linux", "macos", "windows", "unix", "openbsd"];

function suits({ attributes }: Recipe, platform: string): boolean {
  const named = attributes.filter((token) => PLATFORMS.includes(token));
  return named.length === 0 || named.includes(platform) || (named.includes("unix") && platform !== "windows");
}

/** Adds a file's definitions to `justfile`, and returns the tokens that name its imports. */
export function readJustfile(source: string, justfile: Justfile, spend: Spend): string[] {
  const text = source.replaceAll("\r\n", "\n");
  spend(2 * text.length);
  const imports: string[] = [];
  let attributes: string[] = [];
  let recipe: Recipe | undefined;
  for (let index = 0; index < text.length; index++) {
    if (/\s/.test(text.charAt(index))) {
      const end = text.indexOf("\n", index);
      const line = text.slice(index, end < 0 ? undefined : end);
      recipe?.body.push(line);
      index += line.length;
      continue;
    }
    const [tokens, end] = readTokens(text, spend, index);
    const [first = "", second = ""] = tokens;
    const assigns = tokens.indexOf(":=");
    [index, recipe] = [end, undefined];
    if (first === "[") attributes.push(...tokens);
    else if (first === "set" && !tokens.includes(":")) justfile.settings.set(second, tokens.slice(3));
    else if (first === "alias" && assigns === 2) justfile.aliases.set(second, tokens[3] ?? "");
    else if (assigns > 0) {
      justfile.variables.set(tokens[assigns - 1] ?? "", tokens.slice(assigns + 1));
      if (first === "export") justfile.exported.add(second);
    } else if (tokens.includes(":")) {
      recipe = readHeader(tokens, attributes);
      if (suits(recipe, justfile.platform) && !justfile.recipes.has(recipe.name))
        justfile.recipes.set(recipe.name, recipe);
    } else if (first === "import") imports.push(tokens.at(-1) ?? "");
    else if (first === "mod") {
      const [name = "", path] = tokens.slice(second === "?" ? 2 : 1);
      justfile.modules.set(name, path);
    }
    if (first !== "[" && tokens.length > 0) attributes = [];
  }
  return imports;
}
