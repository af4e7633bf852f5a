import type { Host } from "../host.ts";
import { cursorAdapter as hook } from "./adapter.ts";
import /* defer */ * as setup from "./setup.ts";

export const cursor: Host = { name: "cursor", title: "Cursor", hook, setup: () => setup.cursorSetup(cursor, hook) };
