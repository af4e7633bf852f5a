import { existsSync, readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { unlessMissing } from "../../../audit/index.ts";
import { sha256, writeAtomically } from "../../../config/index.ts";
import { isPathInside } from "../../../policy/index.ts";
import { runsFolder, type Workspace } from "../session/index.ts";
import { programsIn } from "./commands.ts";
import type { RunSpec, TestChanges } from "./machine/index.ts";
import { manifestIn, slashed, textOf } from "./project-files.ts";

/** The id of each test's contents, and of each file's test settings, by its path from the workspace. */
export type TestFiles = ReadonlyMap<string, string>;

const MAX_NAMED = 50;

const TEST_FOLDER =
  /(?:^|\/)(?:(?:[\w.-]+[._-])?[Tt]ests?|[\w.]*[a-z]Tests?|__(?:tests|mocks|fixtures|snapshots)__|specs?|e2e|cypress|testdata)\//;
const TEST_NAME =
  /(?:^|[/._-])(?:(?:unit)?tests?|test-d|spec|cy)\.\w+$|(?:^|\/)test[_-][^/]*$|(?:Tests?|[a-z]Spec)\.\w+$|\.(?:snap|bats|feature|t)$/;
/** Other Markdown in a test folder may be what a test expects. */
const PROSE = /(?:^|\/)(?:(?:docs?|specs?)\/.*|README|AGENTS|CLAUDE)\.md$/;
const DATA = /\.(?:md|txt|csv|json\w?|ya?ml|xml|html|pdf)$/;

const isTest = (name: string): boolean =>
  name.endsWith(".md") ? TEST_FOLDER.test(name) && !PROSE.test(name) : TEST_FOLDER.test(name) || TEST_NAME.test(name);

const WITH_INLINE_TESTS = /\.(?:rs|zig)$/;
/** From Rust's attribute or Zig's keyword to the end of its item, which formatters indent like its start. */
const INLINE_TEST =
  /^([ \t]*)(?:#\[(?:cfg\((?:all\()?test\b|(?:\w+::)*(?:rs)?test\b)|test[ \t]+["{\w]).*?(?:^\1(?:\}|[^\s#/][^\n]*[;}]$)|$(?!\n))/gms;

export const isTestCode = (name: string): boolean => (isTest(name) && !DATA.test(name)) || WITH_INLINE_TESTS.test(name);

const CONFIG =
  /(?:^|\/)(?:(?:vitest|jest|playwright|cypress|karma|ava|wdio)\.(?:conf|config|workspace|setup)\b[^/]*|setupTests\.\w+|\.mocharc[^/]*|\.?pytest\.(?:ini|toml)|conftest\.py|tox\.ini|noxfile\.py|\.coveragerc|\.nycrc[^/]*|\.rspec|phpunit\.xml[^/]*|nextest\.toml|[^/]+\.runsettings)$/;
/** Only the parts of these that speak of tests count, so that a new dependency is not reported. */
const MANIFEST = /(?:^|\/)(?:package|composer|deno)\.jsonc?$/;
const WITH_SECTIONS = /(?:^|\/)(?:(?:pyproject|Cargo|bunfig|\.?mise)\.toml|setup\.cfg)$/;
const WITH_BLOCKS =
  /(?:^|\/)(?:(?:GNU)?[Mm]akefile|\.?[Jj]ustfile|Taskfile\.ya?ml|Rakefile|vite\.config\.\w+|build\.gradle(?:\.kts)?|pom\.xml)$/;
const ABOUT_TESTS = /(?<!la)test|jest|mocha|\bava\b|rspec|surefire|coverage|^check\b/i;

/** The parts about tests, of a file that is not itself a test. */
function testPartsIn(name: string, path: string): unknown[] | undefined {
  if (WITH_INLINE_TESTS.test(name) && !isTest(name)) return textOf(path)?.match(INLINE_TEST) ?? [];
  if (CONFIG.test(name)) return [textOf(path)];
  if (MANIFEST.test(name)) {
    const { scripts, tasks, ...rest } = manifestIn(path);
    return [scripts, tasks, rest]
      .flatMap((table) => Object.entries(table ?? {}))
      .filter(([key]) => ABOUT_TESTS.test(key));
  }
  if (WITH_SECTIONS.test(name))
    return textOf(path)
      ?.split(/^(?=\[)/m)
      .filter((section) => ABOUT_TESTS.test(section.split("\n", 1).join("")))
      .map((section) => section.trim());
  return WITH_BLOCKS.test(name)
    ? textOf(path)
        ?.split(/\n(?=\S)/)
        .filter((block) => ABOUT_TESTS.test(block))
        .map((block) => block.trim())
    : undefined;
}

/** Undefined for a file that has no bearing on tests. `contentId` is undefined if git ignores the file. */
export function testIdOf(name: string, path: string, contentId: string | undefined): string | undefined {
  const parts = testPartsIn(name, path);
  if (parts) return parts.length > 0 ? sha256(JSON.stringify(parts)) : undefined;
  return isTest(name) ? contentId?.slice(0, 16) : undefined;
}

const INTERPRETER = /^(?:node|tsx|bun|deno|python[\d.]*|ruby|perl|php|(?:ba|z)?sh|pwsh)$/;

const scriptId = ({ workspace }: Workspace, name: string): string | undefined => {
  const text = textOf(join(workspace, name));
  return text === undefined ? undefined : sha256(text);
};

/** The workspace's own files that a command runs, such as `check.js` behind `npm test`. */
const scriptsOf = (where: Workspace, command: string): string[] =>
  programsIn(where, command)
    .flatMap(({ name, argv }) => (INTERPRETER.test(name) ? argv.slice(1) : argv.slice(0, 1)))
    .map((word) => resolve(where.workspace, word))
    .flatMap((path) => (isPathInside(where.workspace, path) ? slashed(where.workspace, path) : []));

type Stored = Record<"tests" | "scripts", [name: string, id: string][]>;

/** A fork has the id of its original before the dot. */
const fileOf = (where: Workspace, id: string): string => join(runsFolder(where), `tests-${id.split(".")[0]}.json`);

/** Keeps the tests as they are at a run's start. There may be too many for the log. */
export function keepTests(where: Workspace, { id, checks }: RunSpec, tests: TestFiles): void {
  const names = checks.flatMap(({ command }) => scriptsOf(where, command));
  const scripts = names.flatMap((name): Stored["scripts"] => {
    const contents = scriptId(where, name);
    return contents ? [[name, contents]] : [];
  });
  writeAtomically(fileOf(where, id), JSON.stringify({ tests: [...tests], scripts } satisfies Stored));
}

export const forgetTests = (where: Workspace, id: string): void => rmSync(fileOf(where, id), { force: true });

/** A new test takes nothing away, but new config may. Undefined for a run that an earlier release started. */
export function testChanges(where: Workspace, { id }: RunSpec, now: TestFiles): TestChanges | undefined {
  const text = unlessMissing(() => readFileSync(fileOf(where, id), "utf8"));
  if (!text) return undefined;
  const { tests, scripts }: Stored = JSON.parse(text);
  const before = new Map(tests);
  const isConfig = (name: string) => [CONFIG, MANIFEST, WITH_SECTIONS, WITH_BLOCKS].some((kind) => kind.test(name));
  const touched = new Set([
    ...tests.flatMap(([name, old]) => (now.get(name) === old ? [] : name)),
    ...scripts.flatMap(([name, old]) => (scriptId(where, name) === old ? [] : name)),
    ...[...now.keys()].filter((name) => !before.has(name) && isConfig(name)),
  ]);
  const isThere = (name: string) => now.has(name) || existsSync(join(where.workspace, name));
  const named = (names: string[]) =>
    names.length > MAX_NAMED ? [...names.slice(0, MAX_NAMED), `… ${names.length} in all`] : names;
  const all = [...touched].sort();
  return { changed: named(all.filter(isThere)), deleted: named(all.filter((name) => !isThere(name))) };
}
