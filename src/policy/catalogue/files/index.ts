import type { Family } from "../core/index.ts";
import { archives } from "./archives.ts";
import { checksums } from "./checksums.ts";
import { compressors } from "./compressors.ts";
import { copying } from "./copying.ts";
import { creating } from "./creating.ts";
import { deleting } from "./deleting.ts";
import { listing } from "./listing.ts";
import { permissions } from "./permissions.ts";
import { renaming } from "./renaming.ts";
import { tars } from "./tar.ts";

export const filesFamilies: Readonly<Record<string, Family>> = {
  "Listing files": listing,
  "Creating files": creating,
  "Copying, moving and linking": copying,
  "Deleting files": deleting,
  "Permissions and attributes": permissions,
  "Renaming files": renaming,
  Checksums: checksums,
  Compressors: compressors,
  tar: tars,
  "Other archivers": archives,
};
