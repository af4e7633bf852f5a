import type {
  Call,
  Container,
  Language,
  Languages,
  RequestOptions,
  RunOptions,
  ScriptContext,
  Share,
  ShellOptions,
  WorkTreeUse,
} from "../catalogue/index.ts";
import {
  type Action,
  display,
  type Effect,
  joinPath,
  known,
  type Parse,
  prefixOf,
  SILENCE,
  type Stream,
  type Text,
  textOf,
  toValue,
  UNKNOWN_STREAM,
  type Value,
  type VcsOperation,
  withOrigin,
} from "../effects/index.ts";
import { tempDirectory } from "../paths/index.ts";
import type { Repository } from "../repository/index.ts";
import type { Result, Scope, Trail } from "./analysis.ts";
import { isProtectedBranch } from "./branches.ts";
import { contentsOf, readCode, runFile, STANDARD_INPUT, sourcesOf } from "./code.ts";
import /* defer */ * as processes from "./dev-processes.ts";
import /* defer */ * as foreign from "./elsewhere.ts";
import { Files, isLocal } from "./files.ts";
import { HAS_IDENTITY, identityOf } from "./identity.ts";
import { invoke } from "./invoke.ts";
import { contact, request } from "./network.ts";
import { inheritedSecret } from "./secret-variables.ts";
import { inspectAssignment } from "./steering-variables.ts";
import { reportUnknown } from "./unknown-program.ts";
import { UNSET, Variables } from "./variables.ts";

/** What one run of a program has come to. Its views in other folders and scripts share it. */
interface Progress {
  readonly words: string[];
  readonly outputs: Stream[];
  printed: Stream | undefined;
  proven: number;
  /** It ran another command, which then accounts for the arguments. */
  delegated: boolean;
  /** The host that it talks to. It is empty if that is not known or there are several. */
  host?: string;
}

const MAX_SCRIPT_DEPTH = 12;

function isOrdinary(effect: Effect): boolean {
  if (effect.kind !== "write" && effect.kind !== "delete") return effect.kind === "run";
  return effect.place.zone === "temp" && !effect.place.whole && !effect.place.protection;
}

/** The evaluator's side of a catalogue entry's `Call`. */
export class ProgramCall extends Files implements Call {
  constructor(
    readonly name: string,
    readonly invokedAs: Value,
    private readonly scope: Scope,
    readonly progress: Progress = { words: [name], outputs: [], printed: undefined, proven: 0, delegated: false },
  ) {
    super(scope.analysis, scope.trail, scope.cwd);
  }

  get workspace(): string | undefined {
    return this.analysis.boundary.roots.workspace;
  }

  get stdin(): Stream {
    return this.scope.stdin;
  }

  get platform(): NodeJS.Platform {
    return this.analysis.machine.platform;
  }

  get hasJobs(): boolean {
    return this.scope.variables.own("!") !== undefined;
  }

  private here(): Scope {
    return { ...this.scope, cwd: this.cwd };
  }

  private view(changes: Partial<Scope>, progress = this.progress): ProgramCall {
    return new ProgramCall(this.name, this.invokedAs, { ...this.here(), ...changes }, progress);
  }

  variable(name: string): Value | undefined {
    const variable = this.scope.variables.get(name);
    const value = variable?.exported ? variable.values[0] : undefined;
    if (value && !this.scope.variables.own(name)) inheritedSecret(name, textOf(value), this.analysis);
    return value;
  }

  hasUnset(name: string): boolean {
    return Boolean(this.analysis.machine.env[name]) && this.variable(name) === undefined;
  }

  home(path?: string): Value {
    const home = this.scope.variables.own("HOME")?.values[0] ?? known(this.analysis.machine.home);
    return path === undefined ? home : joinPath(home, path);
  }

  temp(): Value {
    const own = this.scope.variables.own("TMPDIR");
    return (own?.exported && own.values[0]) || known(tempDirectory(this.analysis.machine.env));
  }

  realPath(path: Text): Value {
    const absolute = this.absolute(path);
    const real = absolute.kind === "known" ? this.resolved(absolute) : undefined;
    return real === undefined ? absolute : withOrigin(known(real), absolute.origin);
  }

  isLocal(path: Text): boolean {
    return this.locate(path).every(isLocal);
  }

  fileText(path: Text): string | undefined {
    const versions = this.versions(path).map((version) =>
      version.kind === "text" ? textOf(version.value) : undefined,
    );
    const texts = new Set(versions.filter((text) => text !== undefined));
    if (texts.size > 1) this.act("unreadable", `what ${display(path)} holds depends on how the command goes`);
    else if (texts.size === 1 && versions.includes(undefined))
      this.act("run", `${display(path)} as the command has changed it`);
    return [...texts].at(-1);
  }

  sources(path: Text): string[] {
    return sourcesOf(toValue(path), this);
  }

  repository(): Repository | undefined {
    const folder = this.resolved(".");
    return folder === undefined ? undefined : this.analysis.git.repositoryAt(folder);
  }

  gitSetting(key: string): string | undefined {
    return (this.repository()?.config() ?? this.analysis.git.usersConfig())?.get(key);
  }

  contents(stream: Stream): Value {
    return contentsOf(stream, this);
  }

  at(directory: Text): Call {
    return this.view({ cwd: this.absolute(directory) });
  }

  chdir(directory: Text): void {
    if (textOf(toValue(directory)) !== "") this.cwd = this.absolute(directory);
  }

  save(path: Text, contents: Stream, { append = false } = {}): void {
    this.open(path, append);
    this.fill(path, contents, append);
  }

  /** Words that may hold a value from the environment are replaced by the command as it was written. */
  private subject(given: Text | undefined, isClause = false): string {
    const { span, invocation } = this.trail;
    if (!invocation?.concealed) return given === undefined ? this.progress.words.join(" ") : display(given);
    const written = this.analysis.text.slice(span.start, span.end);
    return isClause ? `part of \`${written}\` is known only at run time` : written;
  }

  override vcs(operation: VcsOperation, subject?: Text, use?: WorkTreeUse): void {
    super.vcs(operation, this.subject(subject), use);
  }

  push({ remote, branch, isDefault }: Parameters<Call["push"]>[0]): void {
    const isProtected = isDefault || isProtectedBranch(branch, this.analysis.setup.protectedBranches);
    const [subject, destination] = [this.subject(undefined), { remote, branch, isProtected }];
    for (const place of this.locate("."))
      this.analysis.emit({ kind: "vcs", place, operation: "push", subject, destination }, this.trail);
  }

  reaches(branches: readonly string[]): void {
    const { invocation } = this.trail;
    if (invocation) invocation.branches = [...new Set([...(invocation.branches ?? []), ...branches])];
  }

  discuss(): void {
    this.analysis.emit({ kind: "change-remote", subject: this.subject(undefined), isDiscussion: true }, this.trail);
  }

  addWorkTree(path: Text): void {
    const { roots } = this.analysis.boundary;
    const [real, source] = [this.resolved(path), this.repository()?.root];
    const isOwn = source !== undefined && roots.same(roots.workspaceOf(source), source);
    if (real !== undefined && isOwn && !this.isLocal(path) && !this.analysis.supposing) roots.addWorkTree(real);
    this.makeDirectory(path);
  }

  record(key: string, value: Value, { mayFail = false } = {}): void {
    const { analysis } = this;
    analysis.spend(analysis.facts.record(key, { value, branch: mayFail ? undefined : analysis.branch }) / 8);
  }

  recorded(key: string): readonly (Value | undefined)[] {
    return this.analysis.facts.possible(key);
  }

  /** A check that runs elsewhere proves nothing about this project. */
  private isInProject(): boolean {
    if (textOf(this.cwd) === this.analysis.machine.cwd || this.workspace === undefined) return true;
    return this.locate(".").every(({ zone }) => zone === "workspace");
  }

  act(action: Action, subject?: Text): void {
    const { host, words } = this.progress;
    if (action === "unknown-program" && subject === undefined) {
      const args = this.trail.invocation?.argv.slice(1) ?? [];
      this.counting(() => reportUnknown({ program: words.join(" "), args, isInstalled: true }, this.here()));
      return;
    }
    const identity = HAS_IDENTITY.has(action) ? identityOf(action, words, subject, this.here()) : undefined;
    const detail = { kind: action, subject: this.subject(subject, action === "unreadable"), identity };
    const effect = this.analysis.emit(host && action === "change-remote" ? { ...detail, host } : detail, this.trail);
    if (effect.kind === "verify" && this.isInProject()) this.progress.proven++;
    if (action === "install" && textOf(this.cwd) !== this.analysis.machine.cwd && !this.isLocal(".")) {
      this.write(".", { mode: "edit" });
    }
  }

  showInMessages(kind: "show-secrets" | "show-credential", subject: string, messages: readonly string[]): void {
    this.analysis.emit({ kind, subject: this.subject(subject), messages }, this.trail);
  }

  stop(targets: readonly Value[]): void {
    const isOwn = (target: Value) =>
      (target.origin?.job && !target.origin.processes) || (this.hasJobs && prefixOf(target).startsWith("%"));
    const others = targets.filter((target) => !isOwn(target));
    this.act(others.length === 0 ? "stop-job" : processes.stopping(others, this));
  }

  request(url: Text, { changes = false, credentials }: RequestOptions = {}): void {
    request(toValue(url), changes, this.analysis, this.trail, credentials);
  }

  contact(address: Text): void {
    const host = contact(toValue(address), this.analysis, this.trail);
    this.progress.host = (this.progress.host ?? host) === host ? host : "";
  }

  unproven(body: () => void): void {
    const { proven } = this.progress;
    body();
    this.progress.proven = proven;
  }

  enter(subcommand: string): void {
    this.progress.words.push(subcommand);
  }

  task(name: Text, body: () => void): void {
    const { invocation } = this.trail;
    const first = this.analysis.effects.length;
    body();
    if (!invocation) return;
    invocation.tasks ??= [];
    invocation.tasks.push({ name: display(name), effects: this.analysis.effects.slice(first) });
  }

  parsed(args: Parse): void {
    this.trail.invocation?.parses?.push(args);
  }

  print(output: Stream): void {
    this.progress.printed = output;
  }

  private innerScope({ env, clearEnv, stdin = this.stdin }: RunOptions): Scope {
    let scope: Scope = {
      ...this.scope,
      cwd: this.cwd,
      stdin,
      variables: clearEnv ? Variables.over({}) : this.scope.variables,
    };
    for (const [name, text] of Object.entries(env ?? {})) {
      const value = text === undefined ? undefined : toValue(text);
      if (value) inspectAssignment(name, value, scope);
      scope = { ...scope, variables: scope.variables.with(name, value ? { values: [value], exported: true } : UNSET) };
    }
    return scope;
  }

  /** Follows a program or shell that this one starts. */
  delegate(options: RunOptions, run: (scope: Scope) => Result): Stream {
    const start = () => this.analysis.deeper(() => run(this.innerScope(options)));
    const { output, proven } = options.detached ? this.analysis.perhaps(start) : start();
    this.progress.delegated = true;
    this.progress.outputs.push(options.detached ? { ...UNKNOWN_STREAM, origin: output.origin } : output);
    if (!options.detached) this.progress.proven += proven;
    return output;
  }

  run(argv: readonly Text[], options: RunOptions = {}): Stream {
    return argv.length > 0 ? this.delegate(options, (scope) => invoke(argv.map(toValue), scope)) : SILENCE;
  }

  interpret<Name extends Language>(language: Name, ...given: Parameters<Languages[Name]>): ReturnType<Languages[Name]> {
    return this.analysis.setup.languages[language](this, ...given);
  }

  share(size: number, stepsEach: number, { ofScripts = false } = {}): Share {
    return (ofScripts ? this.analysis.scriptBudget : this.analysis.budget).share(size, stepsEach);
  }

  shell(code: Text, options?: ShellOptions): void {
    this.interpret("bash", toValue(code), options);
  }

  shellScript(path: Text, options: ShellOptions = {}): void {
    if (STANDARD_INPUT.test(prefixOf(toValue(path))))
      this.interpret("bash", this.stdin, { ...options, args: [path, ...(options.args ?? [])] });
    else this.interpret("bash", { kind: "script", path: toValue(path) }, options);
  }

  /** This program's exit status proves the checks that `report` adds. */
  counting(report: () => void): void {
    const { checks } = this.analysis;
    report();
    this.progress.proven += this.analysis.checks - checks;
  }

  runFile(path: Text): void {
    if (!STANDARD_INPUT.test(prefixOf(toValue(path)))) this.counting(() => runFile(toValue(path), this, this.here()));
    else if (this.code(this.stdin) !== undefined) this.act("run");
  }

  code(source: Value | Stream): string | undefined {
    return readCode(source, this.name, this);
  }

  inside(context: ScriptContext, body: (call: Call) => void): void {
    const { effects } = this.analysis;
    const first = effects.length;
    withinScript(this.scope, context, (trail) => body(this.view({ trail })));
    if (!context.isReported) return;
    const isCovered = (effect: Effect) => effect.invocation === this.trail.invocation && isOrdinary(effect);
    effects.push(...effects.splice(first).filter((effect) => !isCovered(effect)));
  }

  elsewhere(subject: Text, otherwise: Action, body: (call: Call) => void): void {
    const trail = { ...this.trail, via: [] };
    const remote = this.view(
      { trail, cwd: known("/elsewhere"), variables: foreign.foreignVariables() },
      { ...this.progress, outputs: [] },
    );
    const effects = this.analysis.suppose(() => body(remote));
    const report = (some: typeof effects) => {
      for (const action of foreign.remoteActions(some, otherwise)) this.act(action, subject);
    };
    report(effects);
    const tasks = new Set(effects.flatMap(({ invocation }) => invocation?.tasks ?? []));
    if (tasks.size > 1) for (const task of tasks) this.task(task.name, () => report([...task.effects]));
  }

  inContainer(container: Container, body: (call: Call) => void): void {
    const run = (cwd: Value) => this.unproven(() => body(this.view({ cwd, variables: foreign.foreignVariables() })));
    this.act(foreign.followInContainer(container, this, run));
  }
}

/** Follows a script. One that is too long or too deep to follow has reached a limit inside it. */
export function withinScript(
  { analysis, trail }: Scope,
  { label, verifies }: ScriptContext,
  body: (trail: Trail) => void,
): void {
  const inner: Trail = { ...trail, nested: true, via: [...trail.via, label], verifies: verifies ?? trail.verifies };
  const followed = trail.via.length < MAX_SCRIPT_DEPTH && analysis.withinScript(() => body(inner));
  if (!followed) analysis.emit(analysis.setup.meaningInScript({ kind: "limit", subject: label }, inner), trail);
}
