import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "trivy image -o report.json shop": ["fetch", "write report.json"],
  "syft shop -o json=sbom.json --file out": ["fetch", "write sbom.json", "write out"],
  "hadolint --no-fail Dockerfile": ["verify", "load Dockerfile"],
  "cosign sign shop": ["change-remote"],
  "hadolint --no-fail --version": [],
  "trivy fs --cache-dir /etc .": ["fetch", "edit -r /etc"],
  "cosign verify --output-file /etc/log shop": ["fetch", "write /etc/log"],
};
