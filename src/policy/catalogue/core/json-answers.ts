import { DOWNLOAD, type Stream } from "../../effects/index.ts";
import type { Role } from "./program.ts";

type Answer = Stream & { readonly filtered?: Role };

/** JSON from a server whose fields are known. `filtered` says what a jq filter prints of it. */
export const jsonAnswer = (filtered: Role): Answer => ({ ...DOWNLOAD, filtered });

/** Undefined for any other input, and for an answer that another program has changed. */
export const filterOf = (input: Answer): Role | undefined => input.filtered;
