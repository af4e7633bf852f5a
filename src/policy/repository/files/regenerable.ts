/** Build output, caches and dependencies, by their usual names and places. */

interface Usual {
  readonly name: RegExp;
  /** The folder that holds it has an entry with such a name. */
  readonly beside?: RegExp;
  /** It holds an entry with such a name. */
  readonly holds?: RegExp;
  /** The folder that holds it has such a name. */
  readonly within?: RegExp;
  /** People also give this name to their own work, so it counts only where git is told to ignore it. */
  readonly ifIgnored?: true;
}

/** Names with spaces between them, in which `*` is any text. */
const names = (list: string): RegExp =>
  new RegExp(`^(?:${list.trim().replaceAll(".", "\\.").replaceAll("*", ".*").split(/\s+/).join("|")})$`);

const JAVASCRIPT = "package.json deno.json deno.jsonc tsconfig.json";
const PYTHON = "pyproject.toml setup.py setup.cfg";
const GRADLE = "build.gradle build.gradle.kts settings.gradle settings.gradle.kts";
const DOTNET = "*.csproj *.fsproj *.vbproj";
const PROJECT = `${JAVASCRIPT} ${PYTHON} ${GRADLE} ${DOTNET} .git Makefile makefile GNUmakefile CMakeLists.txt meson.build
  go.mod Cargo.toml pom.xml build.xml Gemfile composer.json pubspec.yaml conf.py requirements.txt *.xcodeproj *.cabal`;

const usualFolders = (): readonly Usual[] => [
  {
    name: names(`node_modules bower_components .pnpm-store .next .nuxt .svelte-kit .turbo .parcel-cache .docusaurus .astro
      .vite .nyc_output .sass-cache .jekyll-cache __pycache__ __pypackages__ .pytest_cache .mypy_cache .ruff_cache .pytype
      .pyre .hypothesis .tox .nox .eggs *.egg-info .dart_tool .stack-work dist-newstyle .zig-cache zig-cache elm-stuff
      CMakeFiles .ccls-cache .terragrunt-cache .phpunit.cache .elixir_ls .bloop .cpcache .shadow-cljs`),
  },
  { name: names("*venv* env .env env-* env_* *-env *_env"), holds: names("pyvenv.cfg") },
  { name: names("dist"), beside: names(`${JAVASCRIPT} ${PYTHON}`) },
  { name: names("target"), beside: names("Cargo.toml pom.xml build.sbt project.clj dbt_project.yml") },
  { name: names("build .gradle .kotlin .cxx"), beside: names(GRADLE) },
  { name: names("build"), beside: names("pubspec.yaml") },
  { name: names("build* _build cmake-build-* out"), holds: names("CMakeCache.txt meson-private") },
  { name: names("_build"), beside: names("mix.exs rebar.config dune-project conf.py") },
  { name: names("deps"), beside: names("mix.exs") },
  { name: names(".build"), beside: names("Package.swift") },
  { name: names("Pods"), beside: names("Podfile") },
  { name: names("DerivedData"), beside: names("*.xcodeproj *.xcworkspace Package.swift") },
  { name: names("zig-out"), beside: names("build.zig") },
  { name: names("obj"), holds: names("project.assets.json") },
  { name: names("Debug Release"), within: names("bin obj"), ifIgnored: true },
  {
    name: names("coverage htmlcov"),
    holds: names("lcov.info lcov-report coverage-final.json .resultset.json status.json"),
  },
  { name: names("providers modules"), within: names(".terraform") },
  { name: names("cache"), within: names(".angular .nx") },
  { name: names(".gradle .angular .expo storybook-static playwright-report htmlcov DerivedData"), ifIgnored: true },
  { name: names("dist build _build coverage .cache"), beside: names(PROJECT), ifIgnored: true },
  { name: names("out .output test-results"), beside: names(`${JAVASCRIPT} ${GRADLE} foundry.toml`), ifIgnored: true },
  { name: names("lib esm cjs generated"), beside: names(JAVASCRIPT), ifIgnored: true },
  { name: names("bin obj"), beside: names(`${DOTNET} go.mod`), ifIgnored: true },
  { name: names("vendor"), beside: names("composer.json go.mod"), ifIgnored: true },
  { name: names("bundle"), within: names("vendor"), ifIgnored: true },
  { name: names("cache unplugged"), within: names(".yarn tmp var"), ifIgnored: true },
  {
    name: names("_site site"),
    beside: names("_config.yml mkdocs.yml .eleventy.js eleventy.config.*"),
    ifIgnored: true,
  },
  { name: names("public"), beside: names("hugo.toml hugo.yaml gatsby-config.*"), ifIgnored: true },
];

const usualFiles = (): readonly Usual[] => [
  {
    name: names(`*.pyc *.pyo *.o *.class *.tsbuildinfo *.gcda *.gcno *.elc .DS_Store Thumbs.db .eslintcache .stylelintcache
      .coverage .phpunit.result.cache`),
  },
  {
    name: names(
      "*.so *.dylib *.a *.lo *.la *.pyd *.js.map *.css.map *.d.ts.map a.out coverage.xml coverage.out lcov.info",
    ),
    ifIgnored: true,
  },
  { name: names("next-env.d.ts .pnp.cjs .pnp.loader.mjs"), beside: names("package.json"), ifIgnored: true },
];

/** What is around an entry. Each answer may cost a look at the disk. */
export interface Place {
  readonly parentName: string;
  siblings(): readonly string[];
  children(): readonly string[];
  isIgnored(): boolean;
}

let table: Readonly<Record<"file" | "folder", { any: RegExp; rows: readonly Usual[] }>> | undefined;

const indexed = (rows: readonly Usual[]) => ({ rows, any: new RegExp(rows.map(({ name }) => name.source).join("|")) });

function usual(kind: "file" | "folder") {
  table ??= { file: indexed(usualFiles()), folder: indexed(usualFolders()) };
  return table[kind];
}

export const isOutputName = (folder: string): boolean => usual("folder").any.test(folder);

export function isRegenerable(kind: "file" | "folder", name: string, place: Place): boolean {
  const { any, rows } = usual(kind);
  const fits = ({ name: usual, within, beside, holds, ifIgnored }: Usual) =>
    usual.test(name) &&
    (!within || within.test(place.parentName)) &&
    (!beside || place.siblings().some((sibling) => beside.test(sibling))) &&
    (!holds || place.children().some((child) => holds.test(child))) &&
    (!ifIgnored || place.isIgnored());
  return any.test(name) && rows.some(fits);
}
