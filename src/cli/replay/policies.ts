import { contextOf } from "../../hosts/gate/index.ts";
import { type Decision, foldersOf, type Options, projectOf } from "../../policy/index.ts";
import { configuredPolicy } from "../configured.ts";
import { Approvals } from "./approvals.ts";
import type { Recorded } from "./item.ts";

export type Overrides = Pick<Options, "shell" | "profile" | "cwd" | "workspace">;

type Configured = Awaited<ReturnType<typeof configuredPolicy>> & { readonly project: string };

/** Judges each recorded call as the gate would, under the config of the project that it ran in. It writes nothing. */
export class Policies {
  private readonly foundWorkspaces = new Map<string, string | undefined>();
  private readonly byWorkspace = new Map<string | undefined, Configured>();
  private readonly approvals = new Approvals();

  constructor(private readonly given: Overrides) {}

  /** The command line wins over the file, except that a file knows best which shell a command was written for. */
  async decide(recorded: Recorded): Promise<Decision> {
    const { given } = this;
    const { command, use, shell, conversation = {} } = recorded;
    const named = given.workspace ?? (given.cwd === undefined ? recorded.workspace : undefined);
    const cwd = given.cwd ?? recorded.cwd ?? named ?? process.cwd();
    const workspace =
      named ?? this.workspaceAbove(given.cwd ?? conversation.project ?? cwd) ?? this.workspaceAbove(cwd);
    const configured = this.byWorkspace.get(workspace) ?? {
      ...(await configuredPolicy({ cwd, workspace })),
      project: workspace ? projectOf(workspace, {}) : "",
    };
    this.byWorkspace.set(workspace, configured);
    const { policy, config, project } = configured;
    const profile = given.profile ?? recorded.profile ?? contextOf({ canAsk: !recorded.cannotAsk }, config).profile;
    const options = { cwd, profile, shell, since: conversation.since };
    const call = use ?? { name: "", text: command, isCommand: true, operations: [], isUnknown: false };
    return this.approvals.asking(project, conversation, (isApproved) =>
      policy.decideTool({ ...call, isApproved }, options),
    );
  }

  private workspaceAbove(cwd: string): string | undefined {
    if (!this.foundWorkspaces.has(cwd)) this.foundWorkspaces.set(cwd, foldersOf({ cwd }).workspace);
    return this.foundWorkspaces.get(cwd);
  }
}
