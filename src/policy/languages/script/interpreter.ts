import type { Script } from "../../../parser/index.ts";
import type { Share } from "../../catalogue/core/index.ts";
import { Bindings } from "./bindings.ts";
import { applyLibrary, applyMethod } from "./calls.ts";
import { compare, decided, truthOf } from "./conditions.ts";
import {
  anyOf,
  type Closure,
  DATA,
  type Datum,
  derived,
  isExactList,
  itemsOf,
  keysOf,
  listOf,
  literalOf,
  MAX_ITEMS,
  mapOptions,
  mergeTaints,
  NOTHING,
  plain,
  type Single,
  someOf,
  type Table,
  taintOf,
} from "./datum.ts";
import type { Dialect } from "./dialect.ts";
import type { Findings } from "./findings.ts";
import { Members } from "./members.ts";
import { nameTestIn, passing } from "./name-tests.ts";
import { Branches, Scope } from "./scope.ts";
import type { Arguments, Runner } from "./site.ts";
import { concatenate, operate } from "./text.ts";

/** Past this many steps, loops are read once and calls are not followed, so the rest costs linear time. */
const DETAILED_STEPS = 10_000;
const MAX_STEPS = 40_000;
/** A call that reaches files or programs takes about as long as this many other steps. */
const STEPS_FOR_EFFECTS = 100;
const MAX_CALL_DEPTH = 8;

interface Frame {
  readonly node?: Script.Node;
  readonly returned: Datum[];
  readonly yielded: Datum[];
}

/** Walks inline code with what can be known of its values, and reports what its calls do. */
export class Interpreter implements Runner {
  private readonly members: Members;
  private readonly bindings: Bindings;
  private readonly branches = new Branches();
  private readonly frames: Frame[] = [];
  private readonly defined = new Map<Script.Node, Closure>();
  private readonly entered = new Set<Script.Node>();
  private scope = new Scope();
  private readonly steps: Share;
  /** What the code in hand has certainly left. */
  private left: "block" | "program" | undefined;

  constructor(
    readonly dialect: Dialect,
    readonly findings: Findings,
  ) {
    const ofScripts = findings.setting.isOnDisk;
    this.steps = findings.call.share(MAX_STEPS, ofScripts ? 1 / 8 : 1 / 2, { ofScripts });
    this.members = new Members(dialect, this.findings);
    this.bindings = new Bindings(dialect, this.findings, this.members, this.branches, (node) => this.evaluate(node));
  }

  get isCertain(): boolean {
    return this.branches.isCertain;
  }

  run(source: string): void {
    const last = this.evaluate(this.dialect.parse(source));
    if (this.findings.setting.printsResult) this.findings.show([last]);
    // Inline code is proven harmless only if all of it is. In a file, what nothing calls does not count.
    const uncalled = this.findings.file ? [] : this.defined;
    for (const [node, closure] of uncalled) if (!this.entered.has(node)) this.enter(closure, UNKNOWN_ARGUMENTS);
    this.findings.finish();
  }

  member(object: Datum, name: string): Datum {
    return this.members.member(object, name);
  }

  index(object: Datum, key: Datum): Datum {
    return this.members.index(object, key);
  }

  load(module: string): Datum {
    this.findings.modules.add(module.split(".", 1)[0] ?? "");
    return this.dialect.load(module, this.findings);
  }

  evaluateText(source: string): Datum {
    if (!this.mayDescend()) return DATA;
    this.steps.charge(source.length);
    return this.inFrame(undefined, () => this.evaluate(this.dialect.parse(source)));
  }

  apply(callee: Datum, given: Arguments): Datum {
    return mapOptions(callee, (option) => {
      if (option.kind !== "closure") return this.applyOther(option, given);
      const isRecursive = this.frames.some(({ node }) => node === option.node);
      for (const argument of [...given.args, ...(given.keywords?.values() ?? [])]) this.findings.release(argument);
      if (isRecursive) this.findings.mutates = true;
      const isNew = !this.entered.has(option.node) && this.frames.length < MAX_CALL_DEPTH;
      return !isRecursive && (isNew || this.mayDescend()) ? this.enter(option, given) : derived(...given.args);
    });
  }

  private applyOther(callee: Exclude<Single, Closure>, given: Arguments): Datum {
    if (callee.kind === "library" && !callee.harmless) this.steps.charge(STEPS_FOR_EFFECTS);
    if (callee.kind !== "table" || !callee.hasMembers) return applyLibrary(this, this.dialect, callee, given);
    // An inherited or generated constructor may keep what it is given.
    for (const argument of [...given.args, ...(given.keywords?.values() ?? [])]) this.store(argument);
    const instance: Table = { ...callee, entries: new Map(callee.entries) };
    const initializer = this.dialect.isPython ? "__init__" : "constructor";
    if (instance.entries.has(initializer)) applyMethod(this, this.dialect, instance, initializer, given);
    if (!this.dialect.isPython) this.findings.unproven();
    return instance;
  }

  private mayDescend(): boolean {
    const may = this.steps.used < DETAILED_STEPS && this.frames.length < MAX_CALL_DEPTH;
    if (!may) this.findings.unproven();
    return may;
  }

  private inFrame<Result>(node: Script.Node | undefined, body: (frame: Frame) => Result): Result {
    const frame: Frame = { node, returned: [], yielded: [] };
    this.frames.push(frame);
    const result = body(frame);
    this.frames.pop();
    return result;
  }

  private inScope(scope: Scope, body: () => Datum): Datum {
    const outer = this.scope;
    this.scope = scope;
    const result = body();
    this.scope = outer;
    return result;
  }

  private enter(closure: Closure, given: Arguments): Datum {
    const { node } = closure;
    this.entered.add(node);
    return this.inScope(new Scope(closure.scope), () =>
      this.inFrame(node, ({ returned, yielded }) => {
        this.bindings.bindParameters(closure, given, this.scope);
        this.left = undefined;
        this.branches.maybe(() => this.evaluate(node.body));
        if (this.left === "block") this.left = undefined;
        return yielded.length > 0 ? listOf(yielded, false) : anyOf(returned);
      }),
    );
  }

  private conditionally<Result>(body: () => Result): Result {
    this.findings.conditions++;
    const result = this.branches.maybe(body);
    this.findings.conditions--;
    this.left = undefined;
    return result;
  }

  /** Only in a file is a branch left out. */
  private truthOf(datum: Datum): boolean | undefined {
    return this.findings.file ? truthOf(datum, this.dialect.isPython) : undefined;
  }

  private evaluateIf({ test, yes, no }: Script.IfNode): Datum {
    const truth = this.truthOf(this.evaluate(test));
    if (truth !== undefined) return this.evaluate(truth ? yes : no);
    const passed = this.conditionally(() => this.evaluateAfter(test, yes));
    return undecided([passed, this.conditionally(() => this.evaluate(no))]);
  }

  /** Evaluates code that runs only if `test` holds. */
  private evaluateAfter(test: Script.Node, body: Script.Node): Datum {
    const nameTest = nameTestIn(test);
    const variable = nameTest && this.scope.find(nameTest.variable);
    if (!nameTest || !variable || variable.value.kind !== "plain") return this.evaluate(body);
    const before = variable.value;
    const narrowed = passing(before, nameTest);
    variable.value = narrowed;
    const result = this.evaluate(body);
    variable.value = variable.value === narrowed ? before : anyOf([before, variable.value]);
    return result;
  }

  private evaluateCondition(operator: string, nodes: readonly Script.Node[]): Datum {
    if (operator !== "and" && operator !== "or") {
      const [left = DATA, right] = this.evaluateAll(nodes);
      const truth = this.truthOf(left);
      if (operator === "not") return decided(truth === undefined ? undefined : !truth);
      return decided(this.findings.file ? compare(operator, left, right) : undefined);
    }
    const [left = DATA] = this.evaluateAll(nodes.slice(0, 1));
    const rest = () => anyOf(this.evaluateAll(nodes.slice(1)));
    const [truth, settles] = [this.truthOf(left), operator === "or"];
    if (truth !== undefined) return truth === settles ? left : rest();
    const right = this.conditionally(rest);
    if (this.truthOf(right) === settles && !settles) return right;
    // `and` gives its left side only when that is empty.
    return undecided(settles ? [left, right] : [right]);
  }

  private evaluateSequence(nodes: readonly Script.Node[]): Datum {
    let last = NOTHING;
    for (const node of nodes) {
      last = this.evaluate(node);
      if (this.left && this.findings.file) break;
    }
    return last;
  }

  private evaluateItems(nodes: readonly Script.Node[]): { items: Datum[]; exact: boolean } {
    let exact = true;
    const items = nodes.flatMap((node) => {
      if (node.kind !== "spread") return [this.evaluate(node)];
      const source = this.evaluate(node.value);
      exact &&= isExactList(source);
      return itemsOf(source);
    });
    return { items, exact };
  }

  /** A function inside a container can be called unseen, with other arguments than those that were followed. */
  private store(datum: Datum): Datum {
    if (datum.kind === "closure") this.findings.mutates = true;
    return this.findings.release(datum);
  }

  private evaluateEntries(entries: readonly Script.Entry[]): Table {
    const table: Table = { kind: "table", entries: new Map(), exact: true, hasMembers: !this.dialect.isPython };
    for (const entry of entries) {
      const key = entry.key && literalOf(this.evaluate(entry.key));
      const value = this.evaluate(entry.value);
      table.taint = mergeTaints(table.taint, taintOf([value]));
      if (entry.key?.kind !== "text") this.findings.trustsValues ||= key !== undefined;
      const added =
        key !== undefined ? [[key, value] as const] : !entry.key && value.kind === "table" ? value.entries : [];
      for (const [name, item] of added) if (table.entries.size < MAX_ITEMS) table.entries.set(name, item);
      if (key === undefined) this.findings.release(value);
      const isWhole = key !== undefined || (!entry.key && value.kind === "table" && value.exact);
      table.exact &&= isWhole && table.entries.size < MAX_ITEMS;
      if (table.entries.size === MAX_ITEMS) this.findings.release(value);
    }
    return table;
  }

  private evaluateCall(node: Script.CallNode): Datum {
    const { callee } = node;
    const target = this.evaluate(callee.kind === "member" ? callee.object : callee);
    const { items: args, exact } = this.evaluateItems(node.args);
    const keywords = node.keywords.length > 0 ? this.evaluateEntries(node.keywords) : undefined;
    const given = { args, keywords: keywords?.entries, uncertain: !exact || keywords?.exact === false, node };
    if (keywords && !keywords.exact) keywords.entries.set("**", derived(keywords));
    const result =
      callee.kind === "member"
        ? mapOptions(target, (self) => applyMethod(this, this.dialect, self, callee.name, given))
        : this.apply(target, given);
    // A callback that exits may never be called.
    if (target.kind !== "closure") this.left = exits(callee) ? "program" : undefined;
    return result;
  }

  private evaluateLoop({ target, source, body }: Script.LoopNode): void {
    const items = itemsOf(this.evaluate(source));
    const turns = items.length === 0 ? [DATA] : items;
    this.branches.maybe(() => {
      for (const [index, item] of turns.entries()) {
        const isLast = this.steps.used > DETAILED_STEPS;
        const value = isLast ? anyOf(turns.slice(index)) : item;
        this.bindings.bind(target, value, this.scope, this.dialect.isPython ? "function" : "block", true);
        this.evaluate(body);
        this.left = undefined;
        if (isLast) break;
      }
    });
  }

  private evaluateClass(body: Script.Node): Datum {
    const scope = new Scope(this.scope);
    this.inScope(scope, () => this.evaluate(body));
    const entries = new Map([...scope.variables].map(([name, { value }]) => [name, this.store(value)]));
    return { kind: "table", entries, exact: false, hasMembers: true };
  }

  private evaluate(node: Script.Node): Datum {
    if (!this.steps.charge(1)) {
      this.findings.unproven();
      return DATA;
    }
    const value = this.valueOf(node);
    // Whatever uses the value takes time for each thing that it may be or hold.
    this.steps.charge(value.kind === "choice" ? value.options.length ** 2 : sizeOf(value) / 8);
    return value;
  }

  private valueOf(node: Script.Node): Datum {
    const { findings } = this;
    switch (node.kind) {
      case "text":
        return plain(node.text);
      case "constant":
        return node.text === "null" ? NOTHING : plain(node.text);
      case "template":
        return concatenate(node.parts.map((part) => this.evaluate(part)));
      case "name":
        return this.bindings.lookUp(node.name, this.scope);
      case "member":
        return this.member(this.evaluate(node.object), node.name);
      case "index":
        return this.members.index(this.evaluate(node.object), this.evaluate(node.key), node.key.kind === "text");
      case "list": {
        const { items, exact } = this.evaluateItems(node.items);
        for (const item of items) this.store(item);
        return listOf(items, exact);
      }
      case "record": {
        const table = this.evaluateEntries(node.entries);
        for (const value of table.entries.values()) this.store(value);
        return table;
      }
      case "binary":
        return this.evaluateOperator(node.operator, this.evaluate(node.left), this.evaluate(node.right));
      case "assign": {
        const value = this.evaluate(node.value);
        this.bindings.bind(node.target, value, this.scope, node.reach);
        return value;
      }
      case "import":
        if (node.everything) this.bindings.importEverything(node.module);
        return this.load(node.module);
      case "share":
        this.bindings.share(node.names, this.scope);
        return NOTHING;
      case "class":
        return this.evaluateClass(node.body);
      case "function": {
        const closure: Closure = { kind: "closure", node, scope: this.scope };
        this.defined.set(node, closure);
        return closure;
      }
      case "call":
        return this.evaluateCall(node);
      case "loop":
        this.evaluateLoop(node);
        return NOTHING;
      case "spread":
        return someOf(...itemsOf(this.evaluate(node.value)));
      case "keys": {
        const source = this.evaluate(node.value);
        return source.kind === "table" ? listOf(keysOf(source)) : someOf(DATA);
      }
      case "return": {
        const value = this.store(this.evaluate(node.value));
        this.frames.at(-1)?.returned.push(value);
        this.left ??= "block";
        return NOTHING;
      }
      case "jump":
        this.left = "block";
        return NOTHING;
      case "if":
        return this.evaluateIf(node);
      case "condition":
        return this.evaluateCondition(node.operator, node.nodes);
      case "yield": {
        const items = this.evaluateItems([node.value]).items.map((item) => this.store(item));
        this.frames.at(-1)?.yielded.push(...items);
        return DATA;
      }
      case "throw":
        findings.show([findings.release(this.evaluate(node.value))]);
        this.left ??= "block";
        return NOTHING;
      case "maybe":
        return this.conditionally(() => this.evaluate(node.value));
      case "block":
        return this.inScope(new Scope(this.scope, true), () => this.evaluate(node.value));
      case "sequence":
        return this.evaluateSequence(node.nodes);
      case "choice":
        return anyOf(this.conditionally(() => this.evaluateAll(node.nodes)));
      case "test":
        this.evaluateAll(node.nodes);
        return DATA;
      case "derived":
        return derived(listOf(this.evaluateAll(node.nodes).map((datum) => this.store(datum))));
      case "unread":
        findings.unproven();
        return this.evaluateUnread(node.nodes);
    }
  }

  /** A `return` among these may belong to a function that was not recognised. */
  private evaluateUnread(nodes: readonly Script.Node[]): Datum {
    let last: Datum = DATA;
    for (const node of nodes) {
      last = this.evaluate(node);
      this.left = undefined;
    }
    return last;
  }

  private evaluateAll(nodes: readonly Script.Node[]): Datum[] {
    return nodes.map((node) => this.evaluate(node));
  }

  /** Python's operators call methods of the code's own classes with their operands. */
  private evaluateOperator(operator: string, left: Datum, right: Datum): Datum {
    const { isPython } = this.dialect;
    if (isPython) for (const operand of [left, right]) this.findings.release(operand);
    return operate(operator, left, right, isPython);
  }
}

/** Any of these. None decides a condition, since an empty value among them is lost from sight. */
const undecided = (data: readonly Datum[]): Datum =>
  anyOf(
    data.map((datum) => (datum.kind === "plain" && datum.truth !== undefined ? { ...datum, truth: undefined } : datum)),
  );

function exits(callee: Script.Node): boolean {
  if (callee.kind === "name") return callee.name === "exit" || callee.name === "quit";
  if (callee.kind !== "member" || callee.object.kind !== "name") return false;
  return /^(?:sys|process|Deno)\.exit$/.test(`${callee.object.name}.${callee.name}`);
}

function sizeOf(value: Single): number {
  if (value.kind === "plain") return (literalOf(value)?.length ?? 0) / 64;
  return value.kind === "list" ? value.items.length : value.kind === "table" ? value.entries.size : 0;
}

const UNKNOWN_ARGUMENTS: Arguments = { args: [], uncertain: true };
