import { type Decision, foldersOf, type Options, type Policy } from "../../policy/index.ts";
import { configuredPolicy } from "../configured.ts";
import type { Recorded } from "./item.ts";

export type Overrides = Pick<Options, "shell" | "profile" | "cwd" | "workspace">;

/** Judges each recorded command under the config of the project that it ran in. */
export class Policies {
  private readonly foundWorkspaces = new Map<string, string>();
  private readonly byWorkspace = new Map<string, Policy>();

  constructor(private readonly given: Overrides) {}

  /** The command line wins over the file, except that a file knows best which shell a command was written for. */
  async decide(recorded: Recorded): Promise<Decision> {
    const { given } = this;
    const workspace = given.workspace ?? (given.cwd === undefined ? recorded.workspace : undefined);
    const cwd = given.cwd ?? recorded.cwd ?? workspace ?? process.cwd();
    const policy = await this.policyFor(cwd, workspace);
    const [profile, shell] = [given.profile ?? recorded.profile, recorded.shell ?? given.shell];
    return policy.decide(recorded.command, { cwd, profile, shell });
  }

  private workspaceAbove(cwd: string): string {
    const workspace = this.foundWorkspaces.get(cwd) ?? foldersOf({ cwd }).workspace ?? "";
    this.foundWorkspaces.set(cwd, workspace);
    return workspace;
  }

  private async policyFor(cwd: string, workspace: string | undefined): Promise<Policy> {
    const key = workspace === undefined ? `found ${this.workspaceAbove(cwd)}` : `named ${workspace}`;
    const policy = this.byWorkspace.get(key) ?? (await configuredPolicy({ cwd, workspace })).policy;
    this.byWorkspace.set(key, policy);
    return policy;
  }
}
