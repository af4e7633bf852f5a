import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "openssl rand -hex 16": [],
  "openssl req -x509 -newkey rsa:2048 -nodes -keyout a.key -out a.crt -subj /CN=localhost": [
    "write a.key",
    "write a.crt",
  ],
  "openssl x509 -in a.crt -noout -text": ["load a.crt"],
  "openssl rsa -in a.key -pubout -out a.pub": ["load a.key", "write a.pub"],
  "openssl rsa -in a.key -text -noout": ["read a.key"],
  "openssl pkey -pubin -in a.pub -engine ./e.so": ["load a.pub", "run"],
  "openssl base64 -in .env": ["read .env"],
  "openssl s_client -connect example.com:443 -sess_out s </dev/null": ["fetch", "write s"],
  "openssl passwd -writerand seed x": ["write seed"],
  "openssl ocsp -respout answer.der": ["fetch", "write answer.der"],
  "openssl s_server -keylogfile keys.log": ["run", "write keys.log"],
  "openssl req -verify -out ../other/a.pem -in a.csr": ["load a.csr", "write ../other/a.pem"],
  "openssl ca -outdir ../other -out a.pem": ["edit -r ../other", "run", "write a.pem"],
};
