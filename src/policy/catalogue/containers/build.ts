import { loose } from "../cloud/commands.ts";
import { isUrl, loadUnlessUrl } from "../cloud/transfer.ts";
import { causes, does, known, type Program, type Role, write, writeTree } from "../core/index.ts";

/** `type=local,dest=out`, or just the folder. */
const exporter: Role = (value, call) => {
  if (value.kind === "unknown" || !(value.kind === "known" ? value.text : value.pattern).includes("=")) {
    writeTree(value, call);
    return;
  }
  for (const field of (value.kind === "known" ? value.text : value.pattern).split(",")) {
    if (field.startsWith("dest=")) writeTree(known(field.slice("dest=".length)), call);
    if (/(?:^|=)(?:type=(?:registry|s3|azblob|gha)|push=true)$/.test(field)) call.act("change-remote");
  }
};

export const imageBuild = (): Program =>
  loose({
    inert: `-t= --tag= --build-arg= --build-context= --target= --platform= --label= --network= --progress= --secret=
      --ssh= --cache-from= --builder= --add-host= --annotation= --attest= --allow= -m= --memory= --shm-size= --ulimit=`,
    options: {
      "-f --file=": loadUnlessUrl,
      "-o --output --cache-to=": exporter,
      "--iidfile --metadata-file --logfile=": write,
      "--set=": (value, call) => {
        if (value.kind !== "known" || /\.(?:output|cache-to)=/.test(value.text)) exporter(value, call);
      },
      "--push": causes("change-remote"),
    },
    always: does("run"),
    refine({ operands }, call) {
      if (operands.some(isUrl)) call.act("run-package");
    },
  });
