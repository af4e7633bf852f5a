import { dropPrefix, mayStartWith, prefixOf, textOf, type Value } from "../../effects/index.ts";
import { EMPTY, GivenArguments } from "./arguments.ts";
import type { Call } from "./call.ts";
import { type OptionTable, optionTable } from "./option-table.ts";
import type { Program } from "./program.ts";
import { flag } from "./roles.ts";

/** Git Bash users double the slash, so that the word is not taken for a path. */
const SWITCH = /^(?:\/\/?|-)([^\\/:]+(?:\/[^\\/:]+)*)(:|$)/;

/** Whether a Windows program only prints its usage. */
export const asksForUsage = (argv: readonly Value[]): boolean =>
  argv.length === 1 && /^(?:(?:\/\/?|-)\?|--help)$/i.test(textOf(argv[0]) ?? "");

const isListed = ({ byName }: OptionTable, name: string): boolean => name === "/?" || byName.has(name);

function namesIn(word: Value, spec: Program) {
  const [whole, list = "", colon] = SWITCH.exec(prefixOf(word)) ?? [];
  if (whole === undefined || (whole[0] === "-" && !spec.dashes) || (!colon && word.kind !== "known")) return undefined;
  const names = `/${list.toLowerCase()}`.split(/(?=\/)/);
  // `/s/q` is two switches, and `/c/work` is a path.
  if (names.length > 1 && !names.every((name) => isListed(optionTable(spec), name))) return undefined;
  return { names, attached: colon ? dropPrefix(word, whole.length) : undefined };
}

/** Windows programs take `/name`, `/name:value` or `/name value`, in any case and in any place. All count as given. */
export class ParsedSwitches extends GivenArguments {
  constructor(spec: Program, argv: readonly Value[], call: Call) {
    super();
    const table = optionTable(spec);
    const takes = (name = "") => table.byName.get(name)?.takes ?? "nothing";
    let open: string | undefined;
    for (const word of argv) {
      const found = takes(open) === "value" ? undefined : namesIn(word, spec);
      if (found) {
        const name = found.names.at(-1) ?? "";
        for (const each of found.names) this.add(each, EMPTY);
        if (found.attached) this.add(name, found.attached);
        if (!isListed(table, name) && !spec.unlisted)
          call.act("unknown-option", word.origin?.environment ? call.name : `${call.name} ${name}`);
        open = found.attached || takes(name) === "nothing" ? undefined : name;
      } else if (open !== undefined) {
        this.add(open, word);
        if (takes(open) === "value") open = undefined;
      } else {
        if (!spec.unlisted && word.kind === "unknown" && mayStartWith(word, "/"))
          call.act("unreadable", `an argument of ${call.name} is known only at run time and could be a switch`);
        this.operands.push(word);
      }
    }
  }

  /** Any switch may have a value or not, so one without has none here. */
  override values(...names: readonly string[]): readonly Value[] {
    return super.values(...names).filter((value) => value !== EMPTY);
  }

  private add(name: string, value: Value): void {
    this.given.push({ names: [name], value, role: flag, position: this.operands.length });
  }
}
