import { type Family, load, loose, only, type Role, splitAt, write, writeTree } from "../core/index.ts";
import { linter } from "../toolchain/index.ts";

/** `json`, or `json=report.json`. */
const formatAndFile: Role = (value, call) => {
  const file = splitAt(value, "=")?.[1];
  if (file) write(file, call);
};

export const imageScanners: Family = {
  trivy: () => ({
    inert: "-q --quiet -d --debug -c= --config= --timeout= --insecure",
    options: { "--cache-dir=": writeTree },
    commands: {
      "image|i|fs|filesystem|rootfs|repo|repository|config|conf|sbom|k8s|kubernetes|vm|convert": loose({
        options: { "-o --output=": write },
        always: "fetch",
      }),
      "server|clean": "run",
      "plugin|module|registry": "change-machine",
    },
    otherSubcommand: "unknown-program",
  }),
  "grype syft": () => loose({ options: { "-o --output=": formatAndFile, "--file=": write }, always: "fetch" }),
  hadolint: () =>
    linter({
      lenient: "--no-fail",
      inert: `-c= --config= -f= --format= --ignore= -t= --failure-threshold= --trusted-registry= --error= --warning=
        --info= --style= --no-color -V --verbose`,
      operand: load,
    }),
  cosign: () => ({
    options: { "--output-file=": write },
    commands: {
      "verify|verify-blob|verify-attestation|tree|triangulate|download": "fetch",
      "generate-key-pair": only((call) => call.write("cosign.key")),
      login: "change-machine",
    },
    otherSubcommand: "change-remote",
  }),
};
