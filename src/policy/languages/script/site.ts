import type { Script } from "../../../parser/index.ts";
import type { Call, Value } from "../../catalogue/core/index.ts";
import { DATA, type Datum, entryOf, valuesOf } from "./datum.ts";
import type { Findings } from "./findings.ts";

export interface Arguments {
  readonly args: readonly Datum[];
  readonly keywords?: ReadonlyMap<string, Datum>;
  /** A spread hides some of the arguments. */
  readonly uncertain?: boolean;
  readonly node?: Script.CallNode;
}

/** What a handler may ask of the interpreter. */
export interface Runner {
  readonly findings: Findings;
  /** The code in hand runs exactly once. */
  readonly isCertain: boolean;
  apply(callee: Datum, given: Arguments): Datum;
  member(object: Datum, name: string): Datum;
  index(object: Datum, key: Datum): Datum;
  load(module: string): Datum;
  /** Reads more code of the same language. */
  evaluateText(source: string): Datum;
}

function isLiteral(node: Script.Node): boolean {
  if (node.kind === "list") return node.items.every(isLiteral);
  if (node.kind !== "record") return node.kind === "text" || node.kind === "constant";
  return node.entries.every(({ key, value }) => key !== undefined && isLiteral(key) && isLiteral(value));
}

/** One call of a library function or method, as its handler sees it. */
export class Site {
  readonly args: readonly Datum[];
  readonly keywords: ReadonlyMap<string, Datum>;
  readonly findings: Findings;
  /** The functions that the handler has called back. */
  readonly calledBack = new Set<Datum>();

  constructor(
    readonly runner: Runner,
    /** The function's dotted name, or a method's bare one. */
    readonly name: string,
    readonly self: Datum,
    readonly given: Arguments,
  ) {
    this.args = given.args;
    this.keywords = given.keywords ?? new Map();
    this.findings = runner.findings;
  }

  get call(): Call {
    return this.findings.call;
  }

  get lastName(): string {
    return this.name.slice(this.name.lastIndexOf(".") + 1);
  }

  get everything(): Datum[] {
    return [...this.args, ...this.keywords.values()];
  }

  /** The argument at a position, or under one of these keywords. */
  optional(index: number, ...keywords: readonly string[]): Datum | undefined {
    return this.args[index] ?? keywords.map((keyword) => this.keywords.get(keyword)).find(Boolean);
  }

  /** A setting that is given as a keyword, or in an object among the arguments. */
  option(...names: readonly string[]): Datum | undefined {
    return names
      .flatMap((name) => [this.keywords.get(name), ...this.args.map((arg) => entryOf(arg, name))])
      .find(Boolean);
  }

  /** Like `optional`, for an argument that is required. */
  arg(index: number, ...keywords: readonly string[]): Datum {
    return this.optional(index, ...keywords) ?? DATA;
  }

  values(index: number, ...keywords: readonly string[]): Value[] {
    return valuesOf(this.arg(index, ...keywords));
  }

  /** The same call, with its receiver as the first argument. */
  withSelfFirst(): Site {
    const node = this.given.node && { ...this.given.node, args: [this.given.node.callee, ...this.given.node.args] };
    return new Site(this.runner, this.name, this.self, { ...this.given, args: [this.self, ...this.args], node });
  }

  /** What is reported rests on the arguments from this position on, and on these keywords. */
  trust(from: number, ...keywords: readonly string[]): void {
    const { node, uncertain } = this.given;
    const matters = ({ key }: Script.Entry) => key?.kind !== "text" || keywords.includes(key.text);
    const nodes = node && [...node.args.slice(from), ...node.keywords.filter(matters).map(({ value }) => value)];
    if (uncertain) this.findings.unproven();
    if (!nodes?.every(isLiteral)) this.findings.trustsValues = true;
  }

  callBack(callee: Datum, ...args: readonly Datum[]): Datum {
    this.calledBack.add(callee);
    return this.runner.apply(callee, { args });
  }
}
