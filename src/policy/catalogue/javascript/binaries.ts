import { type Call, joinPath, known, type RunOptions, textOf, type Value } from "../core/index.ts";
import { projectFolders } from "../toolchain/index.ts";
import { dependsOn, readManifest } from "./manifest.ts";

/** Packages whose program is not named after them. */
const PROGRAM_OF: ReadonlyMap<string, string> = new Map([
  ["typescript", "tsc"],
  ["@typescript/native-preview", "tsgo"],
  ["@angular/cli", "ng"],
  ["@anthropic-ai/claude-code", "claude"],
  ["@biomejs/biome", "biome"],
  ["@changesets/cli", "changeset"],
  ["@earendil-works/pi-coding-agent", "pi"],
  ["@microsoft/rush", "rush"],
  ["@moonshot-ai/kimi-code", "kimi"],
  ["@nestjs/cli", "nest"],
  ["@playwright/cli", "playwright-cli"],
  ["@playwright/test", "playwright"],
  ["@qwen-code/qwen-code", "qwen"],
  ["@sentry/cli", "sentry-cli"],
  ["@withgraphite/graphite-cli", "gt"],
  ["@vue/cli-service", "vue-cli-service"],
  ["aws-cdk", "cdk"],
  ["backlog.md", "backlog"],
  ["firebase-tools", "firebase"],
  ["npm-check-updates", "ncu"],
  ["npm-run-all2", "npm-run-all"],
  ["opencode-ai", "opencode"],
  ["playwright-cli", "playwright-cli"],
  ["task-master-ai", "task-master"],
]);

const PACKAGE_SPEC = /^((?:@[\w.-]+\/)?\w[\w.-]*)(@.*)?$/;

function programOf(name: string): string {
  const [first = "", second] = name.replace(/^@/, "").split("/");
  return PROGRAM_OF.get(name) ?? (second === "cli" ? first : (second ?? first)).replace(/-cli$/, "");
}

/** The folder, at or above the working directory, that has or declares this package or program. */
function ownerOf(name: string, call: Call): string | undefined {
  const packages = [name, `${name}-cli`, ...[...PROGRAM_OF].filter(([, bin]) => bin === name).map(([owner]) => owner)];
  const installed = name.startsWith("@") ? name : `.bin/${name}`;
  return projectFolders(call).find((folder) => {
    if (call.exists(`${folder}/node_modules/${installed}`)) return true;
    const manifest = readManifest(folder, call);
    return packages.some((candidate) => dependsOn(manifest, candidate));
  });
}

/** Runs a program from `node_modules/.bin`, where one that the catalogue does not know is project code. */
export function runInstalled(name: string, rest: readonly Value[], call: Call, options?: RunOptions): void {
  call.run([joinPath(ownerOf(name, call) ?? call.cwd, `node_modules/.bin/${name}`), ...rest], options);
}

/** Runs a command with the project's programs first on the path, as `pnpm exec` does. */
export function runWithProjectPath(argv: readonly Value[], call: Call, options?: RunOptions): void {
  const name = textOf(argv[0]);
  if (name !== undefined && !name.includes("/") && ownerOf(name, call))
    runInstalled(name, argv.slice(1), call, options);
  else if (argv.length > 0) call.run(argv, options);
}

export interface PackageRun {
  /** Packages named with `--package`; the first word is then a program, not a package. */
  readonly packages?: readonly Value[];
  /** `always` is `dlx`, which ignores what the project has. */
  readonly downloads?: "if-missing" | "always" | "never";
}

/** Reports a download unless the project has the package. Says whether it has. */
export function obtainPackage(spec: Value, call: Call, { downloads = "if-missing" }: PackageRun = {}): boolean {
  const [, name, version] = PACKAGE_SPEC.exec(textOf(spec) ?? "") ?? [];
  const isHere = downloads !== "always" && name !== undefined && !version && ownerOf(name, call) !== undefined;
  if (!isHere && downloads !== "never") call.act("run-package", spec);
  return isHere || downloads === "never";
}

/** `npx` and its relatives. A downloaded tool is still judged by what it is asked to do. */
export function runPackage(argv: readonly Value[], call: Call, run: PackageRun = {}): void {
  const [spec, ...rest] = argv;
  for (const extra of run.packages ?? []) obtainPackage(extra, call, run);
  if (!spec) return;
  if (run.packages?.length || /^[./]/.test(textOf(spec) ?? "")) {
    runWithProjectPath(argv, call);
    return;
  }
  const name = PACKAGE_SPEC.exec(textOf(spec) ?? "")?.[1];
  const isHere = obtainPackage(spec, call, run);
  if (name !== undefined) runInstalled(programOf(name), rest, call);
  else if (isHere) call.run(argv);
}

/** `npm create vite` runs the package `create-vite`. */
export function runInitializer([initializer, ...rest]: readonly Value[], call: Call): void {
  const spec = textOf(initializer);
  if (spec === undefined) {
    call.act("run-package");
    return;
  }
  const name = spec.startsWith("@")
    ? spec.replace(/^(@[^/@]*)(\/)?/, (_, scope: string, slash) => `${scope}/create${slash ? "-" : ""}`)
    : `create-${spec}`;
  runPackage([known(name), ...rest], call);
}

export const isProjectProgram = (name: string, call: Call): boolean => ownerOf(name, call) !== undefined;
