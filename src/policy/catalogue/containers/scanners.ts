import { does, type Family, load, type Role, splitAt, write } from "../core/index.ts";
import { commands, linter, loose } from "../remote/index.ts";

/** `json`, or `json=report.json`. */
const formatAndFile: Role = (value, call) => {
  const file = splitAt(value, "=")?.[1];
  if (file) write(file, call);
};

export const imageScanners: Family = {
  trivy: () =>
    commands({
      inert: "-q --quiet -d --debug --cache-dir= -c= --config= --timeout= --insecure",
      commands: {
        "image|i|fs|filesystem|rootfs|repo|repository|config|conf|sbom|k8s|kubernetes|vm|convert": loose({
          options: { "-o --output=": write },
          always: does("fetch"),
        }),
        "server|clean": "run",
        "plugin|module|registry": "change-machine",
      },
      otherwise: "unknown-program",
    }),
  "grype syft": () => loose({ options: { "-o --output=": formatAndFile, "--file=": write }, always: does("fetch") }),
  hadolint: () =>
    linter("--no-fail", {
      inert: "-c= --config= -f= --format= --ignore= -t= --failure-threshold= --trusted-registry= --error= --warning=",
      operands: [load],
    }),
  cosign: () =>
    commands({
      commands: {
        "verify|verify-blob|verify-attestation|tree|triangulate|download": "fetch",
        "generate-key-pair": loose({ always: (call) => call.write("cosign.key") }),
        login: "change-machine",
      },
      otherwise: "change-remote",
    }),
};
