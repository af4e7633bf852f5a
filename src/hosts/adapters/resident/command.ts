import { existsSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "../../../config/index.ts";

/** It is part of macOS and of most Linux systems. */
const PERL = "/usr/bin/perl";
/** A whole client never returns. After one that is missing, empty or cut short, the hook decides for itself. */
const RUN_CLIENT = "do shift; exec @ARGV; exit 2";

interface Installation {
  readonly packageRoot: string;
  readonly state: string;
  readonly platform: NodeJS.Platform;
}

/** What goes around `node cli.cjs hook HOST` so that it asks the resident first. Each installation has its own. */
export function residentCommand({ packageRoot, state, platform }: Installation) {
  if (platform === "win32")
    throw new Error("--resident needs a socket in a private folder, which Node lacks on Windows.");
  const name = sha256(packageRoot).slice(0, 16);
  return {
    // Perl would load the locale, or warn that it is not installed. Hosts take standard error for the reason.
    assignments: "PERL_SKIP_LOCALE_INIT=1",
    client: existsSync(PERL) ? [PERL, "-e", RUN_CLIENT, join(packageRoot, "dist/resident-client.pl")] : [],
    socket: join(state, "resident", `${name}.sock`),
  };
}
