import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Workspace } from "../session/index.ts";
import { has, programsIn } from "./commands.ts";
import { manifestIn, textOf } from "./project-files.ts";
import type { TestFiles } from "./test-files.ts";

/** What lies at the workspace's root. */
class Root {
  private readonly names: string[];

  constructor(readonly path: string) {
    this.names = readdirSync(path);
  }

  has(name: RegExp | string): boolean {
    return typeof name === "string" ? existsSync(join(this.path, name)) : this.names.some((one) => name.test(one));
  }

  says(name: string, words: RegExp): boolean {
    return words.test(textOf(join(this.path, name)) ?? "");
  }
}

function packageManager(root: Root): string {
  const named = /^(?:pnpm|yarn|bun|npm)(?=@)/.exec(
    `${manifestIn(join(root.path, "package.json")).packageManager}`,
  )?.[0];
  const locks = { pnpm: /^pnpm-lock\.yaml$/, yarn: /^yarn\.lock$/, bun: /^bun\.lockb?$/ };
  const name = named ?? Object.entries(locks).find(([, lock]) => root.has(lock))?.[0] ?? "npm";
  // `bun test` is Bun's own runner, and not the script.
  return name === "bun" ? "bun run" : name;
}

/** Commands that run a script of the project, if it has one by that name. The evaluator can tell. */
const scripts = (root: Root): (string | false)[] => [
  root.has("package.json") && `${packageManager(root)} test`,
  root.has(/^deno\.jsonc?$/) && "deno task test",
  root.has(/^\.?justfile$/i) && "just test",
  ...(root.has(/^(?:GNU)?makefile$/i) ? ["make test", "make check"] : []),
  root.has(/^taskfile\.ya?ml$/i) && "task test",
  root.has(/^\.?mise\.toml$/) && "mise run test",
  root.has("composer.json") && "composer test",
];

const PYTHON_TEST = /(?:^|\/)(?:test_[^/]*|[^/]*_test)\.py$/;
const PYTHON_CONFIG = ["pyproject.toml", "setup.cfg", "tox.ini", "requirements.txt", "requirements-dev.txt"];

function python(root: Root, tests: TestFiles): string | false {
  const first = [...tests.keys()].find((name) => PYTHON_TEST.test(name));
  const namesPytest =
    root.has(/^(?:\.?pytest\.(?:ini|toml)|conftest\.py)$/) ||
    PYTHON_CONFIG.some((name) => root.says(name, /\bpytest\b/));
  const manager = ["uv", "poetry", "pdm"].find((name) => root.has(`${name}.lock`));
  const own = [".venv/bin/python", "venv/bin/python", ".venv/Scripts/python.exe"].find((path) => root.has(path));
  const interpreter = manager
    ? `${manager} run python`
    : (own ?? (process.platform === "win32" ? "python" : "python3"));
  if (!namesPytest && root.has("manage.py")) return `${interpreter} manage.py test`;
  if (!namesPytest && first && root.says(first, /^(?:import|from) unittest\b(?![.\s]*(?:import )?mock)/m)) {
    const [folder, below] = first.split("/");
    // Discovery enters only folders that are packages.
    return `${interpreter} -m unittest${below && /^tests?$/.test(`${folder}`) && !root.has(`${folder}/__init__.py`) ? ` discover -s ${folder}` : ""}`;
  }
  if (!namesPytest && !first) return false;
  return manager ? `${manager} run pytest` : own ? `${own} -m pytest` : "pytest";
}

/** The command that each toolchain has built in. */
const builtIn = (root: Root, tests: TestFiles): (string | false)[] => [
  root.has("Cargo.toml") && `cargo test${root.says("Cargo.toml", /^\[workspace\]/m) ? " --workspace" : ""}`,
  root.has("go.mod") && "go test ./...",
  root.has(/^(?:build|settings)\.gradle(?:\.kts)?$/) && `${root.has("gradlew") ? "./gradlew" : "gradle"} test`,
  root.has("pom.xml") && `${root.has("mvnw") ? "./mvnw" : "mvn"} test`,
  root.has(/\.(?:slnx?|[cf]sproj)$/) && "dotnet test",
  root.has(".rspec") && "bundle exec rspec",
  root.has("bin/rails") && "bin/rails test",
  root.says("Rakefile", /TestTask|task\W+test\b/) && "bundle exec rake test",
  root.has(/^phpunit\.(?:dist\.)?xml/) && "vendor/bin/phpunit",
  root.has("mix.exs") && "mix test",
  root.has("Package.swift") && "swift test",
  root.has("pubspec.yaml") && `${root.says("pubspec.yaml", /sdk: *flutter/) ? "flutter" : "dart"} test`,
  root.has("build.sbt") && "sbt test",
  root.has("stack.yaml") && "stack test",
  root.has(/\.cabal$/) && "cabal test",
  root.says("build.zig", /step\("test"/) && "zig build test",
  root.has(/^deno\.jsonc?$/) && "deno test",
  python(root, tests),
];

/** The project's own test command. A script comes before its toolchain's command, since it may add what tests need. */
export function testCommandOf(where: Workspace, tests: TestFiles): string | undefined {
  const root = new Root(where.workspace);
  const runsCode = (command: string) =>
    programsIn(where, command).some((program) => program.via.length > 0 && has(program, "verify", "run"));
  return (
    scripts(root).find((command) => command && runsCode(command)) || builtIn(root, tests).find(Boolean) || undefined
  );
}
