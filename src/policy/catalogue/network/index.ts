import type { Family } from "../core/index.ts";
import { captures } from "./captures.ts";
import { curl } from "./curl.ts";
import { diagnostics } from "./diagnostics.ts";
import { encryption } from "./encryption.ts";
import { httpClients } from "./http-clients.ts";
import { keytool } from "./keytool.ts";
import { mail } from "./mail.ts";
import { openssl } from "./openssl.ts";
import { remoteCopy } from "./remote-copy.ts";
import { sockets, tunnels } from "./sockets.ts";
import { secureShell } from "./ssh.ts";
import { wget } from "./wget.ts";

export const networkFamilies: Readonly<Record<string, Family>> = {
  "HTTP clients, downloaders and load testers": { ...curl, ...wget, ...httpClients },
  "Network diagnostics": { ...diagnostics, ...captures },
  "Sockets and tunnels": { ...sockets, ...tunnels },
  "Remote shells and copies": { ...secureShell, ...remoteCopy },
  "Keys, certificates and encryption": { ...openssl, ...encryption, ...keytool },
  Mail: mail,
};
