import {
  flag,
  isDash,
  known,
  loose,
  type Program,
  type Role,
  splitAt,
  textOf,
  write,
  writeTree,
} from "../core/index.ts";
import { isUrl, loadUnlessUrl } from "../remote/index.ts";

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

/** `id=npm,src=path` hands that file to the build's commands. */
const secret: Role = (value, call) => {
  const path = /(?:^|,)(?:src|source)=([^,]+)/.exec(textOf(value) ?? "")?.[1];
  if (path) call.read(path, { use: "load" });
};

const context: Role = (place, call) => {
  if (isUrl(place)) call.act("run-package");
  else if (!isDash(place) && !call.isLocal(place)) call.read(place, { use: "load", recursive: true });
};

/** `name=path`, or `name=docker-image://…`. */
const namedContext: Role = (value, call) => {
  const place = splitAt(value, "=")?.[1];
  if (place && !isUrl(place)) context(place, call);
};

export const imageBuild = (): Program =>
  loose({
    inert: `-t= --tag= --build-arg= --target= --platform= --label= --network= --progress=
      --ssh= --cache-from= --builder= --add-host= --annotation= --attest= --allow= -m= --memory= --shm-size= --ulimit=`,
    options: {
      "-f --file=": loadUnlessUrl,
      "-o --output --cache-to=": exporter,
      "--iidfile --metadata-file --logfile=": write,
      "--set=": (value, call) => {
        if (value.kind !== "known" || /\.(?:output|cache-to)=/.test(value.text)) exporter(value, call);
      },
      "--secret=": secret,
      "--build-context=": namedContext,
      "--check": flag,
      "--print": flag,
      "--push": "change-remote",
    },
    operands: [context],
    refine: (args, call) => call.act(args.isOn("--check") ? "verify" : args.isOn("--print") ? "inspect" : "run"),
  });
