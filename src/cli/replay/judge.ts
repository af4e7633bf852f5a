import { createPolicy, type Options, type Policy } from "../../policy/index.ts";
import type { Recorded } from "./item.ts";

export type Overrides = Pick<Options, "shell" | "profile" | "cwd" | "workspace">;

/** The policies of the folders that recorded commands ran in, each with that project's config. */
export class Policies {
  private readonly byFolder = new Map<string, Policy>();

  constructor(private readonly overrides: Overrides) {}

  /** The command line wins over the file, except that a file knows best which shell a command was written for. */
  optionsFor(recorded: Recorded): Overrides {
    const { cwd, workspace, profile, shell } = this.overrides;
    return {
      cwd: cwd ?? recorded.cwd,
      workspace: workspace ?? (cwd === undefined ? recorded.workspace : undefined),
      profile: profile ?? recorded.profile,
      shell: recorded.shell ?? shell,
    };
  }

  async policyFor({ cwd, workspace }: Overrides): Promise<Policy> {
    const folder = workspace ?? cwd ?? process.cwd();
    const policy = this.byFolder.get(folder) ?? (await createPolicy());
    this.byFolder.set(folder, policy);
    return policy;
  }
}
