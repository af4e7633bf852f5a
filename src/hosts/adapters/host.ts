import type { ToolKind } from "../gate/index.ts";
import type { Adapter } from "./hooks/index.ts";
import type { HostSetup, Named } from "./setup/index.ts";

/** All that we know of one host. Its `name` is that of its row in `policy/paths/host-files.ts`. */
export interface Host extends Named {
  /** Its tools that the gate's table of usual names lacks or would misread. */
  readonly tools?: ReadonlyMap<string, ToolKind>;
  /** Its events, if it starts a process for each. Otherwise it loads the `plugin.ts` in its folder. */
  readonly hook?: Adapter;
  /** Import it with `defer`, since every hook loads the descriptors. */
  setup(): HostSetup;
  /** The set-up for `install --preset`. */
  preset?(): HostSetup;
}
