import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "helm template web chart --set-file a=.env,b=README.md": ["read .env", "read README.md"],
  "helm install web chart --description --dry-run": ["change-remote"],
  "helm --burst-limit 200 list": ["fetch"],
  "helm list -A": ["fetch"],
  "helm lint chart": ["verify"],
  "helm template web chart -f values.yaml --output-dir out": ["load values.yaml", "edit -r out"],
  "helm upgrade --install web chart --dry-run --post-renderer cat": ["fetch"],
  "helm uninstall web": ["change-remote"],
  "helm package chart -d out": ["run", "edit -r out"],
  "helmfile -e prod apply": ["change-remote"],
  "helm template shop . --dependency-update --repository-cache ../other": ["edit ../other", "install"],
  "helmfile template --output-dir /etc": ["run", "edit -r /etc"],
  "helmfile diff --show-secrets": ["fetch", "show-secrets"],
};
