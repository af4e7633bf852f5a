import { describeLimit, LIMITS, type Span } from "../../parser/index.ts";
import type { Language, Languages, Unpacking } from "../catalogue/index.ts";
import type { Action, Effect, EffectDetail, Invocation, Stream, Value } from "../effects/index.ts";
import { Marks } from "../effects/index.ts";
import { Boundary, type Branch, type FileSystem, type Machine } from "../paths/index.ts";
import /* defer */ * as repository from "../repository/index.ts";
import { Budget, OverBudget } from "./budget.ts";
import type { Delivery } from "./downloads.ts";
import { Facts } from "./facts.ts";
import { type GitStep, Journal, type Target } from "./journal.ts";
import type { ProgramCall } from "./program-call.ts";
import type { Variables } from "./variables.ts";

/** One level of nesting in the text takes up to three here. */
const MAX_DEPTH = 3 * LIMITS.nesting + 10;

/** How evaluation came to the code at hand. */
export interface Trail {
  readonly span: Span;
  /** The code is not the judged text, so its effects keep the span of the command that ran it. */
  readonly nested: boolean;
  readonly via: readonly string[];
  /** The enclosing script is the project's own check. */
  readonly verifies: boolean;
  readonly invocation: Invocation | undefined;
}

/** The trail for a part of the code at hand. */
export function trailAt(trail: Trail, span: Span): Trail {
  const { nested, via, verifies, invocation } = trail;
  return nested ? trail : { span, nested, via, verifies, invocation };
}

/** What a program starts with, whichever shell started it. */
export interface Scope {
  readonly analysis: Analysis;
  readonly trail: Trail;
  readonly cwd: Value;
  readonly variables: Variables;
  readonly stdin: Stream;
}

export type Held = Pick<Scope, "cwd" | "variables">;

export interface Result {
  readonly output: Stream;
  /** How many checks must have passed if the exit status is zero. */
  readonly proven: number;
  /** What a shell may hold after its program, by the exit status, or where the program makes it exit. */
  readonly ends?: Readonly<Record<"ok" | "failed" | "exited", readonly Held[]>>;
}

/** The reader of each language. */
export type LanguageTable = {
  readonly [Name in Language]: (
    call: ProgramCall,
    ...given: Parameters<Languages[Name]>
  ) => ReturnType<Languages[Name]>;
};

export interface SecretSearch {
  readonly found: string | undefined;
  /** Otherwise there were too many files to look through. */
  readonly isComplete: boolean;
}

/** What an analysis is given. The languages and the rules build on it, so it cannot import them. */
export interface Setup {
  readonly machine: Machine;
  readonly fileSystem: FileSystem;
  /** Files that were changed after this time are the agent's own. */
  readonly since?: number;
  readonly protectedBranches?: readonly string[];
  readonly languages: LanguageTable;
  /** What an effect counts as inside a script. What follows depends on that, so it cannot wait for the verdict. */
  meaningInScript(effect: EffectDetail, script: Pick<Trail, "via" | "verifies">): EffectDetail;
  /** Finds what the steps of the journal would lose, once all of them are known. */
  weighLosses(analysis: Analysis): void;
  /** Looks for a secret file that the target takes. */
  findSecret(target: Target, analysis: Analysis): SecretSearch;
  /** Those of the real paths that a target takes. */
  takenBy(target: Target, paths: readonly string[], analysis: Analysis): string[];
  /** Those of the real paths that a git command replaces with another commit's, and those whose changes it takes away. */
  takenByGit(step: GitStep, paths: readonly string[], analysis: Analysis): Record<"picked" | "reverted", string[]>;
  /** The arguments of a host's tool, which hold what it writes. */
  readonly toolInput?: () => string;
  /** Where the files of an archive land, if it can be listed. */
  memberPaths(unpacks: Unpacking, analysis: Analysis): string[] | undefined;
}

/** What has been found so far about one command, and the budget for finding more. */
export class Analysis {
  effects: Effect[] = [];
  readonly invocations: Invocation[] = [];
  readonly machine: Machine;
  readonly boundary: Boundary;
  /** Files opened for reading on a descriptor, which `/dev/fd/N` can open again for writing. */
  readonly inputFiles = new Map<string, Value>();
  /** Shell functions that have run, and those defined by the judged text itself. */
  readonly called = new Set<object>();
  readonly topLevel = new Set<object>();
  /** The values of the secret variables that the command uses, each with its name. */
  readonly secretValues = new Map<string, string>();
  readonly deliveries: Delivery[] = [];
  branch: Branch = { open: true };
  checks = 0;
  /** A variable such as `UPDATE_SNAPSHOTS` has been set, so a check is project code like any other. */
  checksWrite = false;
  /** Effects are being collected to see what a command would do if it were run. */
  supposing = false;
  readonly facts = new Facts();
  readonly marks = new Marks();
  readonly journal = new Journal(this);
  readonly budget = new Budget();
  private repositories: repository.Git | undefined;
  readonly scriptBudget = Budget.forScripts();
  private charged = this.budget;
  private depth = 0;

  constructor(
    readonly text: string,
    readonly setup: Setup,
  ) {
    this.machine = setup.machine;
    this.boundary = new Boundary(
      setup.machine,
      setup.fileSystem,
      (entries) => this.spend(entries / 2),
      (root) => this.git.repositoryAt(root)?.workTrees(),
    );
  }

  spend(steps: number): void {
    this.charged.spend(steps);
  }

  /** What git knows, as it is before the command. */
  get git(): repository.Git {
    this.repositories ??= new repository.Git({
      machine: this.machine,
      fileSystem: this.setup.fileSystem,
      spend: (entries) => this.spend(entries),
      isSecret: this.machine.secretPaths?.length ? (path) => this.boundary.isSecret(path) : undefined,
    });
    return this.repositories;
  }

  /** Guards the stack. The parser has limited the nesting within one text, but texts nest in each other. */
  deeper<Value>(run: () => Value): Value {
    if (this.depth >= MAX_DEPTH) throw new OverBudget(describeLimit("nesting"));
    this.depth++;
    try {
      return run();
    } finally {
      this.depth--;
    }
  }

  /** Returns false if the script was too much to follow. */
  withinScript(run: () => void): boolean {
    return this.charging(this.scriptBudget, () => this.deeper(run));
  }

  /** Returns false if `budget` ran out. */
  charging(budget: Budget, run: () => void): boolean {
    const outer = this.charged;
    this.charged = budget;
    try {
      return budget.attempt(run, { nests: true });
    } finally {
      this.charged = outer;
    }
  }

  /** Runs code that real execution may skip. */
  perhaps<Value>(run: () => Value): Value {
    const outer = this.branch;
    const branch = { open: true, outer };
    this.branch = branch;
    try {
      return run();
    } finally {
      branch.open = false;
      this.branch = outer;
    }
  }

  /** The effects that `run` would have, kept out of the result. */
  suppose(run: () => void): Effect[] {
    const { effects, checks, supposing } = this;
    const supposed: Effect[] = [];
    this.effects = supposed;
    this.supposing = true;
    try {
      this.perhaps(run);
      return supposed;
    } finally {
      Object.assign(this, { effects, checks, supposing });
    }
  }

  emit(detail: EffectDetail, trail: Trail): Effect {
    const { span, via, invocation } = trail;
    const meant = via.length > 0 ? this.setup.meaningInScript(detail, trail) : detail;
    const kept: EffectDetail = meant.kind === "verify" && this.checksWrite ? { ...meant, kind: "run" } : meant;
    if (kept.kind === "verify") this.checks++;
    // Adding to a spread object takes several times as long.
    const effect: Effect = Object.assign({}, kept, { span, via, invocation });
    this.effects.push(effect);
    return effect;
  }

  act(kind: Action, subject: string, trail: Trail): Effect {
    return this.emit({ kind, subject }, trail);
  }
}
