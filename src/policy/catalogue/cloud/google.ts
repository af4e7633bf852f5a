import {
  type Family,
  flag,
  joinWith,
  loose,
  mayStartWith,
  type Program,
  program,
  send,
  text,
  write,
} from "../core/index.ts";
import { byVerb, containerCopy, onServer, runsSql, shellInside, sshCommand, transferObjects } from "../remote/index.ts";

const storageTransfer = (kind: "cp" | "mv" | "rsync"): Program =>
  loose({
    inert: `${kind === "rsync" ? "" : "-z="} -a= -s= -j= --content-type= --cache-control= --storage-class=`,
    options: {
      "-r -R --recursive": flag,
      "-d --delete-unmatched-destination-objects": flag,
      "-n --dry-run": flag,
      "-x --exclude -y=": flag,
      "-L --manifest-path=": write,
    },
    refine(args, call) {
      const syncs = kind === "rsync";
      // For cp and mv, `-n` means "do not overwrite".
      if (syncs && args.has("-n")) call.act("fetch");
      else
        transferObjects(
          args.operands,
          {
            recursive: syncs || args.has("-r"),
            move: kind === "mv",
            prune: syncs && args.has("-d"),
            filter: args.has("-x") ? undefined : {},
          },
          call,
        );
    },
  });

const storage = (inert: string): Program => ({
  inert,
  commands: {
    cp: storageTransfer("cp"),
    mv: storageTransfer("mv"),
    rsync: storageTransfer("rsync"),
    "ls|cat|du|stat|hash, * get": "fetch",
    config: "change-machine",
  },
  otherSubcommand: byVerb(),
});

const GLOBALS = `--project= --account= --configuration= --format= --filter= --verbosity= --billing-project= --region= --zone=
  --impersonate-service-account= --flatten= -q --quiet --log-http --no-user-output-enabled --user-output-enabled
  --access-token-file= --trace-token=`;

function gcloud(): Program {
  const stable = program({
    inert: GLOBALS,
    commands: {
      "auth print-access-token|print-identity-token|print-refresh-token|describe, auth application-default print-access-token, config config-helper, sql generate-login-token":
        "show-credential",
      "secrets versions access, kms decrypt|raw-decrypt|asymmetric-decrypt, services api-keys get-key-string":
        "show-secrets",
      "info|topic|cheat-sheet, meta list-*, auth|config|components $, config configurations $, auth|components list, components repositories list, config list|get|get-value, config configurations list|describe":
        "inspect",
      "auth|config|components|init, * * get-credentials, * * * get-credentials, compute config-ssh": "change-machine",
      "compute disks snapshot": "change-remote",
      emulators: "run",
      [`compute instances tail-serial-port-output, asset analyze-iam-policy|analyze-move|analyze-org-*, policy-troubleshoot, app open-console,
        * * test-iam-permissions, policy-intelligence troubleshoot-policy|query-activity`]: "fetch",
      "compute start-iap-tunnel, run services proxy": "run",
      "spanner databases execute-sql": runsSql("--sql", "google-dialect"),
      "* * * get-public-key|get-certificate-chain, * * get-screenshot": loose({
        options: { "--output-file --destination=": write },
        always: "fetch",
      }),
      storage: storage(GLOBALS),
      "iam service-accounts keys create": loose({
        inert: "--iam-account= --key-file-type=",
        operands: [write],
        always: "change-remote",
      }),
      "secrets create, secrets versions add": loose({ options: { "--data-file=": send }, always: "change-remote" }),
      "compute ssh": loose({
        options: { "--command=": text, "--dry-run": flag, "--ssh-flag=": text },
        refine(args, call) {
          const code = sshCommand(args, args.value("--command"));
          // Options of ssh itself can open tunnels and run local commands.
          const plain = !args.has("--ssh-flag") && code !== undefined && !mayStartWith(code, "-");
          if (args.has("--dry-run")) call.act("fetch");
          else shellInside(plain ? code : undefined, "change-remote", call);
        },
      }),
      "compute scp": containerCopy("change-remote", "--port= --ssh-key-file= --scp-flag="),
    },
    otherSubcommand: byVerb(1),
  });
  return { inert: GLOBALS, commands: { "alpha|beta": stable }, otherSubcommand: stable };
}

export const google: Family = {
  gcloud,
  gsutil: () => storage("-m -q -D -o= -u= -i= -h="),
  bq: () => ({
    inert: `--project_id= --dataset_id= --location= --format= -q --quiet --headless --use_legacy_sql --nouse_legacy_sql
        --synchronous_mode --nosync --api=`,
    commands: {
      "ls|show|head|wait|get-iam-policy": "fetch",
      query: loose({
        inert: "-n= --max_rows= --parameter= --maximum_bytes_billed= --label= --job_id=",
        options: { "--dry_run": flag, "--destination_table --schedule=": text },
        refine(args, call) {
          const code = args.operands.length > 0 ? joinWith(args.operands, " ") : call.stdin;
          if (args.isOn("--dry_run")) call.act("fetch");
          else onServer("google-dialect", [code], call, args.has("--destination_table"));
        },
      }),
    },
    otherSubcommand: "change-remote",
  }),
};
