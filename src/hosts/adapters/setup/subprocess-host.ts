import type { Adapter, HookRole } from "../hooks/index.ts";
import type { HookShell } from "./hook-command.ts";
import type { Fields, InstalledHook, Layout } from "./hook-list.ts";
import type { HostSetup, Probe, Scope, Site } from "./host-setup.ts";
import type { JsonFile } from "./json-file.ts";
import type { RoleFolder } from "./role-files.ts";
import type { CommandFolder } from "./slash-commands.ts";

/** How a host installs the whole package as a plugin. */
export interface PluginForm {
  /** What the host replaces with the plugin's folder in a hook's command. */
  readonly variable: string;
  /** The files at the package's root, by their paths. */
  manifests(hooks: object): Readonly<Record<string, object>>;
  /** The plugin that the host has installed: its folder, and its hooks in the usual form. */
  find(site: Site): { readonly root: string; readonly file: JsonFile } | undefined;
  readonly removedBy: string;
  /** Its roles, from the package's root. */
  readonly roles: RoleFolder;
}

/** For settings that are not JSON: shows our hooks as JSON, and puts them back in the text once they are edited. */
export interface SettingsFormat {
  toJson(text: string, path: string): string;
  fromJson(json: string, text: string, path: string): string;
}

/** A host that starts a process for each event, and lists them as `hooks.EVENT[].hooks[]`. */
export interface SubprocessHost
  extends Pick<HostSetup, "name" | "title" | "nextStep" | "limits" | "programs" | "sandbox">,
    Pick<Layout, "isFlat"> {
  settingsPath(site: Site): string;
  /** The file of the same form that it reads in a project, from the project's root. */
  readonly projectPath?: string;
  /** A file for us alone, among those that an administrator writes. */
  managedPath?(site: Site): string;
  readonly plugin?: PluginForm;
  /** The file is named after us, so it goes when it is empty. */
  readonly ownsFile?: boolean;
  readonly events: Adapter["events"];
  /** The events that only runs need, beside those of the role `stop`. */
  readonly runEvents?: readonly string[];
  /** The handler's fields beside its command. */
  handler(seconds: number, role: HookRole, scope?: Scope): Fields;
  /** Where its slash commands are, from the folder of its settings. */
  readonly commands?: CommandFolder;
  /** Where the roles go, from the same folder. */
  readonly roles?: RoleFolder;
  readonly format?: SettingsFormat;
  /** What the host accepts in that file beyond plain JSON. */
  readonly tolerates?: "comments" | "bom";
  readonly windowsShell: HookShell;
  /** What else in the host's settings keeps the hook from running. */
  obstacles(hook: InstalledHook, site: Site, scope?: Scope): string[];
  probeEvent(probe: Probe): object;
  /** The reason, if the host takes this output as a refusal. */
  refusalIn(output: JsonFile): unknown;
}

export const SECONDS: Readonly<Record<HookRole, number>> = { guard: 30, after: 30, turn: 30, stop: 600 };

export const eventsOf = ({ events, runEvents = [] }: SubprocessHost) =>
  (Object.keys(SECONDS) as HookRole[]).flatMap((role) =>
    Object.keys(events[role]).map((event) => ({
      event,
      role,
      isForRuns: role === "stop" || runEvents.includes(event),
    })),
  );
