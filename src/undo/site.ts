import type { Config } from "../config/index.ts";
import { type Options, resolveOptions } from "../policy/index.ts";
import {
  isCredential,
  isSecretName,
  type Machine,
  nameOf,
  pathMatcher,
  realFileSystem,
} from "../policy/paths/index.ts";
import { Git } from "../policy/repository/index.ts";
import { Saves } from "./saves.ts";

const MEGABYTE = 1e6;

export interface Caps {
  readonly fileBytes: number;
  readonly totalBytes: number;
  /** For one save. */
  readonly milliseconds: number;
  /** For one prompt's save. */
  readonly promptFiles: number;
  readonly keptMs: number;
}

/** A workspace, with the store that its files are saved to and what the config says about them. */
export class Site {
  readonly saves: Saves;
  readonly caps: Caps;
  readonly machine: Machine;

  constructor(
    readonly workspace: string,
    readonly config: Config,
    private readonly env?: Options["env"],
  ) {
    const { maxFileMegabytes = 100, maxTotalMegabytes = 2000, ...more } = config.hosts.undo ?? {};
    const { maxSeconds = 3, maxPromptFiles = 5000, retentionDays = 7 } = more;
    this.caps = {
      fileBytes: maxFileMegabytes * MEGABYTE,
      totalBytes: maxTotalMegabytes * MEGABYTE,
      milliseconds: maxSeconds * 1000,
      promptFiles: maxPromptFiles,
      keptMs: retentionDays * 86_400_000,
    };
    this.saves = new Saves(config.folders.state);
    this.machine = resolveOptions({ ...config.options, workspace, env }).machine;
  }

  /** Another work tree of the same repository. */
  at(root: string): Site {
    return new Site(root, this.config, this.env);
  }

  private matcher: ReturnType<typeof pathMatcher> | undefined;

  private readonly isListedSecret = (path: string): boolean =>
    (this.machine.secretPaths ?? []).some((pattern) => {
      this.matcher ??= pathMatcher(this.machine, realFileSystem);
      return this.matcher(pattern, { path, zone: "workspace" }, false) !== "no";
    });

  isSecret(path: string): boolean {
    return isSecretName(nameOf(path)) || isCredential(path) || this.isListedSecret(path);
  }

  git(spend: (entries: number) => void = () => {}): Git {
    return new Git({ machine: this.machine, fileSystem: realFileSystem, spend, isSecret: this.isListedSecret });
  }
}
