import { type Argument, bind, type Parameter, parameterList } from "../binding.ts";
import { onlyText } from "../data.ts";
import type { Cmdlet, FoundCmdlet } from "../library.ts";
import type { Cmdlets } from "./cmdlet.ts";
import { code } from "./code.ts";
import { content } from "./content.ts";
import { items } from "./items.ts";
import { locations } from "./locations.ts";
import { byNoun, machine } from "./machine.ts";
import { objects } from "./objects.ts";
import { processes } from "./processes.ts";
import { session } from "./session.ts";
import { web } from "./web.ts";

export interface CmdletEntry {
  readonly name: string;
  readonly aliases: readonly string[];
  readonly windowsAliases: readonly string[];
  readonly cmdlet: Cmdlet;
}

/** In a key, each word that has a verb and a noun starts another cmdlet. */
function entriesOf(family: Cmdlets): CmdletEntry[] {
  return Object.entries(family).flatMap(([key, cmdlet]) =>
    key.split(/\s+(?=[A-Z]\w*-)/).map((names) => {
      const [name = "", ...all] = names.split(/\s+/);
      const windowsAliases = all.filter((alias) => alias[0] === "+").map((alias) => alias.slice(1));
      return { name, aliases: all.filter((alias) => alias[0] !== "+"), windowsAliases, cmdlet };
    }),
  );
}

export const allCmdlets = (): CmdletEntry[] =>
  [items, content, locations, objects, code, session, processes, web, machine].flatMap((family) => entriesOf(family()));

let byName: Map<string, CmdletEntry> | undefined;
const parameterLists = new Map<Cmdlet, Parameter[]>();

function entryNamed(name: string): CmdletEntry | undefined {
  byName ??= new Map(
    allCmdlets().flatMap((entry) =>
      [entry.name.toLowerCase(), ...entry.aliases, ...entry.windowsAliases].map((key) => [key, entry]),
    ),
  );
  return byName.get(name);
}

export function parametersOf(cmdlet: Cmdlet): Parameter[] {
  const parameters = parameterLists.get(cmdlet) ?? parameterList(cmdlet.parameters ?? "");
  parameterLists.set(cmdlet, parameters);
  return parameters;
}

/** Windows PowerShell 5.1 has the aliases `curl`, `wget` and `sc`, and in PowerShell 7 those are programs. */
function meansCmdlet(alias: string, args: readonly Argument[], parameters: readonly Parameter[]): boolean {
  if (alias === "sc") return !/^(?:[a-z\d]+|\\\\[\w.-]+)$/i.test(onlyText(args[0]?.data) ?? "");
  if (alias !== "curl" && alias !== "wget") return true;
  return args.some(({ name = "" }) => name.length > 2) && bind(args, parameters).unlisted === undefined;
}

/** The cmdlet that a name or built-in alias stands for. */
export function findCmdlet(written: string, args: readonly Argument[], isWindows: boolean): FoundCmdlet | undefined {
  const unqualified = written.replace(/^microsoft\.powershell\.\w+\\/i, "");
  const folded = unqualified.toLowerCase();
  const entry = entryNamed(folded);
  const cmdlet = entry?.cmdlet ?? byNoun(folded);
  if (!cmdlet) return undefined;
  const found = { name: entry?.name ?? unqualified, cmdlet, parameters: parametersOf(cmdlet) };
  if (!entry?.windowsAliases.includes(folded)) return found;
  return isWindows && meansCmdlet(folded, args, found.parameters) ? { ...found, program: folded } : undefined;
}
