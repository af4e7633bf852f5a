import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "gpg --verify a.sig a": [],
  "gpg -d --passphrase-file pass a.gpg": ["show-secrets", "load pass"],
  "gpg -o a -d a.gpg": ["write a"],
  "gpg -c README.md": ["load README.md", "write README.md.gpg"],
  "gpg -ab README.md": ["write README.md.asc"],
  "gpg --import key.asc": ["change-machine"],
  "gpg --homedir keys --import key.asc": ["run"],
  "gpg --export-secret-keys": ["show-credential"],
  "gpg --send-keys ABCD": ["change-remote"],
  "gpgv -o a a.gpg": ["write a"],
  "age -r age1sample -o a.age README.md": ["load README.md", "write a.age"],
  "age -d a.age": ["show-secrets"],
  "age-keygen -o identity.txt": ["write identity.txt"],
  "mkcert -install": ["change-machine"],
  "mkcert -CAROOT": [],
  "mkcert -cert-file a.crt localhost": ["run", "write a.crt"],
  "certbot renew": ["change-machine"],
};
