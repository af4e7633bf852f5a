import type { Script } from "../../../parser/index.ts";
import { anyOf, type Datum } from "./datum.ts";

export interface Variable {
  value: Datum;
}

export class Scope {
  readonly variables = new Map<string, Variable>();

  constructor(
    readonly parent?: Scope,
    private readonly isBlock = false,
  ) {}

  find(name: string): Variable | undefined {
    return this.variables.get(name) ?? this.parent?.find(name);
  }

  get root(): Scope {
    return this.parent?.root ?? this;
  }

  /** The scope in which an assignment of this reach puts the name. */
  homeOf(name: string, reach: Script.Reach): Scope {
    const isHome = reach === "block" || (reach === "function" ? !this.isBlock : this.variables.has(name));
    return isHome || !this.parent ? this : this.parent.homeOf(name, reach);
  }
}

/** Follows code that may be skipped or cut short: afterwards a variable has any of the values that it had in there. */
export class Branches {
  private readonly open: Map<Variable, Datum>[] = [];

  get isCertain(): boolean {
    return this.open.length === 0;
  }

  set(variable: Variable, value: Datum): void {
    const changes = this.open.at(-1);
    changes?.set(variable, anyOf([changes.get(variable) ?? variable.value, value]));
    variable.value = value;
  }

  maybe<Result>(body: () => Result): Result {
    const changes = new Map<Variable, Datum>();
    this.open.push(changes);
    const result = body();
    this.open.pop();
    for (const [variable, value] of changes) this.set(variable, value);
    return result;
  }
}
