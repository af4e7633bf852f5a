import { join } from "node:path";
import type { HostName } from "../../../policy/index.ts";

export type Environment = Readonly<Record<string, string | undefined>>;

/** The machine that a host is set up on. */
export interface Site {
  readonly env: Environment;
  readonly platform: NodeJS.Platform;
  readonly home: string;
  /** Our state folder, which the policy protects. */
  readonly state: string;
  /** The project that the command runs in, whose settings may switch a hook off. */
  readonly workspace?: string;
  readonly node: string;
  /** The folder of this package that a host may load from. It outlasts the command that installs. */
  readonly packageRoot: string;
}

export interface FileChange {
  readonly path: string;
  /** From the text as it is, without a BOM, to the text as it should be. Undefined is no file. It may throw. */
  readonly edit: (text: string | undefined) => string | undefined;
  /** When the file is deleted, its folder goes too if that is left empty. */
  readonly ownsFolder?: true;
}

export interface Finding {
  /** A `problem` leaves calls unchecked or blocks them all. A `note` is a limit that nothing here can lift. */
  readonly level: "ok" | "note" | "problem";
  readonly text: string;
  /** The problem is that the host does not run this hook, which does no harm while it runs another of ours. */
  readonly isInactive?: true;
}

/** A call for a gate to judge. Nothing runs it. */
export interface Probe {
  readonly command: string;
  readonly cwd: string;
  /** For the process that holds the gate. It keeps the probe out of the user's log and config. */
  readonly env: Environment;
}

export interface InstallOptions {
  readonly resident?: boolean;
  /** Leaves out the slash commands, the roles and the hooks that only runs need. Undo and asking once still work. */
  readonly guardOnly?: boolean;
}

/** Where a host takes hooks from, beside the user's own settings. A `plugin` is installed by the host itself. */
export type Scope = "managed" | "plugin" | "project";

/** What a sandbox gets from the policy. A path in home starts with `~/`. Hosts open the workspace and temp themselves. */
export interface SandboxPlan {
  readonly writable: readonly string[];
  readonly readOnly: readonly string[];
  readonly hidden: readonly string[];
  /** The package registries. */
  readonly domains: readonly string[];
}

/** The host's own sandbox, which confines the project code that we do not read. */
export interface SandboxSetup {
  /** Says whether it is on, by the host's settings. */
  inspect(site: Site): readonly Finding[];
  /** For a host whose settings we can write from the policy. */
  readonly settings?: {
    /** What stops working inside it, a sentence each. */
    breaks(site: Site): readonly string[];
    add(site: Site, plan: SandboxPlan): readonly FileChange[];
    /** Takes out only what `add` put in. */
    remove(site: Site): readonly FileChange[];
  };
}

export interface Named {
  /** As on the command line and in the log. */
  readonly name: HostName;
  readonly title: string;
}

export interface HostSetup extends Named {
  /** What the person does after installing. */
  readonly nextStep: string;
  /** What this host cannot enforce, a sentence each. */
  readonly limits: readonly string[];
  /** It starts a process for each call, which `resident` spares. */
  readonly hasResidentMode?: boolean;
  /** The commands that start it, by which `install` finds it. Default: its `name`. */
  readonly programs?: readonly string[];
  /** The same set-up in other places. */
  readonly scopes?: Readonly<Partial<Record<Scope, HostSetup>>>;
  /** Which of those this is. Left out for the user's own settings. */
  readonly scope?: Scope;
  /** The host's own command, where `uninstall` cannot do it. */
  readonly removedBy?: string;
  /** Left out if it has none. */
  readonly sandbox?: SandboxSetup;
  install(site: Site, options?: InstallOptions): readonly FileChange[];
  uninstall(site: Site): readonly FileChange[];
  /** Reads the host's settings. Undefined if we are not installed there. What it throws is reported as a problem. */
  inspect(site: Site): readonly Finding[] | undefined;
  /** Whether the host runs a hook of ours here for an event, by its name in the settings. Default: it does. */
  hears?(site: Site, event: string): boolean;
  /** Sends a call through what is installed, as the host would. Gives the refusal, or undefined if the call would run. */
  probe(site: Site, probe: Probe): Promise<string | undefined>;
}

export const reinstall = (host: string): string => `Run \`omx-policy install ${host}\`.`;

export const problem = (text: string): Finding => ({ level: "problem", text });

export const note = (text: string): Finding => ({ level: "note", text });

export const inactive = (text: string): Finding => ({ ...problem(text), isInactive: true });

export function projectFile({ workspace }: Site, path: string): string {
  if (!workspace) throw new Error("this folder is not a project. Run it in the project that is to be guarded.");
  return join(workspace, path);
}

/** Every place where the guard could be, the one with most authority first. */
export function placesOf(setup: HostSetup, { workspace }: Pick<Site, "workspace">): HostSetup[] {
  const { managed, plugin, project } = setup.scopes ?? {};
  return [managed, setup, plugin, workspace ? project : undefined].filter((place) => place !== undefined);
}
