import { dropPrefix, known, prefixOf, shapeOf, textOf, type Value } from "../../effects/index.ts";
import { type Option, type OptionTable, optionTable } from "./option-table.ts";
import type { Arguments, GivenOption, Program, Role } from "./program.ts";
import type { UnlistedOption } from "./unlisted.ts";

export const EMPTY = known("");

/** No program has an option of such a name, so it refuses the word or takes it for an operand. */
const NO_OPTION = /^-\s|^--[^=]*[\s|]/;

/** One word that is taken for an operand, where the option that it could be would do no harm. */
export const asOperand = (word: Value): Value =>
  word.kind === "unknown" && !word.splits ? { ...word, dashless: true } : word;

interface UsedOption extends GivenOption {
  readonly role: Role;
}

/** What was found in a program's arguments. */
export class GivenArguments implements Arguments {
  readonly operands: Value[] = [];
  readonly given: UsedOption[];
  beforeDashes: number | undefined;

  constructor(givenBefore: readonly UsedOption[] = []) {
    this.given = [...givenBefore];
  }

  has(...names: readonly string[]): boolean {
    return this.given.some((option) => names.some((name) => option.names.includes(name)));
  }

  isOn(...names: readonly string[]): boolean {
    return names.some((name) => !/^(?:false|f|no|none|0)$/i.test(textOf(this.value(name)) ?? "no"));
  }

  value(name: string): Value | undefined {
    return this.values(name).at(-1);
  }

  values(...names: readonly string[]): readonly Value[] {
    const values: Value[] = [];
    for (const name of names)
      for (const option of this.given) if (option.names.includes(name)) values.push(option.value);
    return values;
  }
}

const MAX_UNLISTED = 3;

/** The one argv parser: clusters, `--name=value`, options after operands, and `--`. */
export class ParsedArguments extends GivenArguments {
  /** The options that the entry does not list, with a space between them. `…` stands for more. */
  unlisted: string | undefined;
  readonly unlistedOptions: UnlistedOption[] = [];
  /** A run-time word stands where it could be an option. */
  uncertain = false;

  private readonly tables: readonly OptionTable[];
  private next = 0;

  constructor(
    private readonly spec: Program,
    readonly argv: readonly Value[],
    /** The enclosing commands whose options apply here too, and those already given. */
    readonly shared: readonly Program[] = [],
    givenBefore: readonly UsedOption[] = [],
  ) {
    super(givenBefore);
    this.tables = [optionTable(spec), ...shared.map(optionTable)];
    const stopAfter = spec.subcommands ? 1 : (spec.stopAfter ?? Number.POSITIVE_INFINITY);
    for (let word = this.take(); word; word = this.take()) {
      if (this.beforeDashes !== undefined || this.operands.length >= stopAfter) this.operands.push(word);
      else this.classify(word);
    }
  }

  private take(): Value | undefined {
    return this.argv[this.next++];
  }

  private takeValue(): Value {
    const word = this.take() ?? EMPTY;
    if (word.kind === "unknown" && word.splits && !word.dashless) this.uncertain = true;
    return word;
  }

  private classify(word: Value): void {
    const prefix = prefixOf(word);
    if (word.kind === "unknown" && (word.splits || prefix === "") && !word.dashless) this.uncertain = true;
    if (word.kind === "known" && prefix === "--") this.beforeDashes = this.operands.length;
    else if (prefix[0] !== "-" || (word.kind === "known" && prefix === "-")) this.operands.push(word);
    else if (this.spec.singleDash && prefix[1] === "-") this.option(dropPrefix(word, 1), prefix.slice(1));
    else this.option(word, prefix);
  }

  private find(name: string): Option | undefined {
    for (const table of this.tables) {
      const option = table.byName.get(name);
      if (option) return option;
    }
    return undefined;
  }

  private option(word: Value, prefix: string): void {
    const equals = prefix.indexOf("=");
    const name = equals > 2 || (equals > 0 && this.spec.singleDash) ? prefix.slice(0, equals) : prefix;
    const attached = name === prefix ? undefined : dropPrefix(word, equals + 1);
    const nameIsCertain = word.kind === "known" || attached !== undefined;
    const exact = nameIsCertain ? this.find(name) : undefined;
    const numeric = /^-\d+$/.test(shapeOf(word) ?? "") ? this.find("-#") : undefined;
    if (exact) this.use(exact, attached);
    else if (numeric) this.use(numeric, dropPrefix(word, 1));
    else if (this.useByStart(word, prefix)) return;
    else if (NO_OPTION.test(name) && word.kind === "known") this.operands.push(word);
    else if (prefix[1] !== "-" && !this.spec.singleDash) this.cluster(word, prefix);
    else if (nameIsCertain) this.abbreviation(name, attached);
    else this.uncertain = true;
  }

  private useByStart(word: Value, prefix: string): boolean {
    for (const table of this.tables) {
      const match = table.byStart.find(([start]) => prefix.startsWith(start));
      if (!match) continue;
      this.use(match[1], dropPrefix(word, match[0].length));
      return true;
    }
    return false;
  }

  /** Only a few are named, because the letters of a cluster may really be a password. */
  private noteUnlisted(name: string): void {
    const names = this.unlisted?.split(" ", MAX_UNLISTED + 1) ?? [];
    if (names.includes(name) || names[1] === "…") return;
    this.unlisted = names.length < MAX_UNLISTED ? [...names, name].join(" ") : `${names[0]} …`;
  }

  /** Many programs accept `--har` for `--hard`. Whether this one does is not known, so it counts both ways. */
  private abbreviation(name: string, attached: Value | undefined): void {
    this.noteUnlisted(name);
    this.unlistedOptions.push({ name, value: attached ?? this.argv[this.next] });
    if (this.spec.singleDash) return;
    const matches = new Set<Option>();
    for (const table of this.tables) {
      for (const [full, option] of table.byName) if (full.startsWith(name)) matches.add(option);
    }
    const [only] = matches;
    if (only && matches.size === 1) this.use(only, attached);
  }

  private cluster(word: Value, letters: string): void {
    for (let index = 1; index < letters.length; index++) {
      const name = `-${letters[index]}`;
      const option = this.find(name) ?? (/\d/.test(name) ? this.find("-#") : undefined);
      if (!option) {
        this.noteUnlisted(name);
        if (letters === name) this.unlistedOptions.push({ name, value: this.argv[this.next] });
      } else if (option.takes === "nothing") this.use(option, undefined);
      else {
        const hasRest = index + 1 < letters.length || word.kind !== "known";
        this.use(option, hasRest ? dropPrefix(word, index + 1) : undefined);
        return;
      }
    }
    if (word.kind !== "known") this.uncertain = true;
  }

  private use({ names, takes, role }: Option, attached: Value | undefined): void {
    const value = attached ?? (takes === "value" || takes === "two" ? this.takeValue() : EMPTY);
    const second = takes === "two" ? this.takeValue() : undefined;
    if (role) this.given.push({ names, value, second, role, position: this.operands.length });
  }
}
