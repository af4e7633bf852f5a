import { withoutCode } from "../session/index.ts";
import { goalsIn } from "./goals.ts";
import type { RunRequest } from "./start.ts";

/** Some keyboards turn `--` into a dash. */
const OPTION = /(?:^|\s)(?:--|[–—])(research|verify|plan|max-(?:rounds|minutes|tokens))(?=[\s=]|[.,]?(?!\S))/g;
const QUOTED = /^(?:"([^"]*)"|'([^']*)'|`([^`]*)`|“([^”]*)”|‘([^’]*)’)/;

/** How far a value without quotes goes, in the text up to the next option. */
function bareValue(name: string): RegExp {
  if (name === "verify") return /^(.*)/;
  // `@` is how hosts let people pick a file.
  return name === "plan" ? /^@?(?:(.*?\.md)[.,;]?(?!\S)|(.*))/ : /^(\S*?)[.,;，。]?(?!\S)/;
}

/** Takes the options out of a prompt. What stands in backticks is part of the goal. */
function optionsIn(text: string) {
  const marks = [...withoutCode(text).matchAll(OPTION)];
  const options: [name: string, value: string][] = [];
  let [prose, end] = ["", 0];
  for (const [at, { index, 0: mark, 1: name = "" }] of marks.entries()) {
    // It stands inside the quotes of the option before.
    if (index < end) continue;
    const after = index + mark.length;
    const next = marks[at + 1]?.index;
    const start = name === "research" ? after : after + text.slice(after, next).search(/[^=\s]|\n|$/);
    const found =
      name === "research" ? null : (QUOTED.exec(text.slice(start)) ?? bareValue(name).exec(text.slice(start, next)));
    const [taken = "", ...values] = found ?? [];
    options.push([name, values.join("").trim()]);
    prose += text.slice(end, index);
    end = start + taken.length;
  }
  return { prose: prose + text.slice(end), options };
}

/** `fix the parser --verify "npm test"`. The goal is prose, so it is not split into shell words. Bad options throw. */
export function requestIn(typed: string): RunRequest {
  // Some terminals paste a line break as a lone CR.
  const { prose, options } = optionsIn(typed.replace(/\r\n?/g, "\n"));
  const all = (wanted: string) => options.flatMap(([name, value]) => (name === wanted ? value : []));
  const bad = (name: string, wanted: string) =>
    new Error(`--${name} needs ${wanted}. If it is part of the goal, put it in backticks.`);
  const texts = (name: string, wanted: string) => {
    if (all(name).includes("")) throw bad(name, wanted);
    return all(name);
  };
  const count = (name: string, unit = 1) => {
    const [given] = all(name);
    if (given !== undefined && !/^[1-9]\d{0,11}$/.test(given)) throw bad(name, "a whole number above 0");
    return given === undefined ? undefined : Number(given) * unit;
  };
  return {
    ...goalsIn(prose),
    verify: texts("verify", "a command"),
    research: all("research").length > 0,
    plan: texts("plan", "a file")[0],
    maxRounds: count("max-rounds"),
    maxTokens: count("max-tokens"),
    maxDurationMs: count("max-minutes", 60_000),
  };
}
