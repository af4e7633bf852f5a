import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "vault kv get secret/db": ["show-secrets"],
  "vault status": ["fetch"],
  "op read op://dev/db/password": ["show-credential"],
  "op run --env-file .env -- rm -rf dist": ["delete -r dist"],
  "bw get password shop": ["show-credential"],
  pass: [],
  "pass shop/db": ["show-credential"],
  "pass shop/db --help": ["show-credential"],
  "sops -d vars.yaml": ["show-secrets"],
  "sops -e -i vars.yaml": ["edit vars.yaml"],
  "sops encrypt --output out.yaml vars.yaml": ["load vars.yaml", "write out.yaml"],
  "doppler secrets": ["show-secrets"],
  "doppler run --command 'rm -rf dist'": ["delete -r dist"],
  "infisical export": ["show-secrets"],
  "secret-tool lookup service shop": ["show-credential"],
  "keyring get shop me": ["show-credential"],
  "security find-generic-password -s shop -w": ["show-credential"],
  "security find-identity -v": [],
};
