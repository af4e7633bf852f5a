import {
  type Action,
  type Arguments,
  type Call,
  dropPrefix,
  excludingPaths,
  type Family,
  flag,
  known,
  loose,
  mayBeValue,
  type Program,
  prefixOf,
  program,
  strict,
  textOf,
  type Value,
  write,
} from "../core/index.ts";
import { runsSql, sendNamed, transferObjects } from "../remote/index.ts";
// Written by `npm run test:manuals -- --program aws --record`.
import models from "./aws-models.json" with { type: "json" };

export const READING_OPERATION =
  /^(?:(?:batch-|admin-|transact-)?(?:describe|list|get)|batch-check|head|lookup|search|filter|select|simulate|validate|estimate|preview|check(?!-in-)|decode|scan|query|count|is|view|discover|calculate)(?:-.+)?$|^(?:wait|tail|help|ls)$/;
/** These give out a credential of the user's own. The name also covers the CLI's own commands and newer services. */
const RETURNS_CREDENTIAL = /^get-(?!random-)(?:.+-)?(?:credentials|password|token)(?:-(?:for|with)-.+)?$/;

const s3Transfer = (kind: "cp" | "mv" | "sync"): Program =>
  loose({
    inert: `--acl= --storage-class= --content-type= --cache-control= --content-encoding= --metadata=
      --content-disposition= --content-language= --metadata-directive= --expires= --sse= --sse-kms-key-id= --grants=
      --source-region= --request-payer= --expected-size= --page-size= --checksum-algorithm= --checksum-mode= --copy-props=`,
    options: { "--recursive": flag, "--delete": flag, "--dryrun": flag, "--exclude=": flag, "--include=": flag },
    refine(args, call) {
      const transfer = {
        recursive: kind === "sync" || args.has("--recursive"),
        move: kind === "mv",
        prune: args.has("--delete"),
        filter: args.has("--include") ? undefined : excludingPaths(args.values("--exclude")),
      };
      if (args.has("--dryrun")) call.act("fetch");
      else if (args.operands.length > 2) call.act("unreadable", `the target of ${call.name} s3 ${kind} is not certain`);
      transferObjects(args.has("--dryrun") ? [] : args.operands.slice(0, 2), transfer, call);
    },
  });

const s3cmdTransfer = (syncs: boolean): Program =>
  loose({
    options: {
      "-r --recursive": flag,
      "-n --dry-run": flag,
      "--delete-removed": flag,
      "--exclude=": flag,
      "--include --include-from --exclude-from --rinclude --rinclude-from --rexclude --rexclude-from --files-from=":
        flag,
    },
    refine(args, call) {
      const { operands } = args;
      const transfer = {
        recursive: syncs || args.has("-r"),
        prune: args.has("--delete-removed"),
        filter: args.has("--include") ? undefined : excludingPaths(args.values("--exclude")),
      };
      if (args.has("-n")) call.act("fetch");
      else transferObjects(operands.length === 1 ? [...operands, known(".")] : operands, transfer, call);
    },
  });

/** Any parameter may be given as `file://path`, which sends that file. */
function sendFiles(words: readonly Value[], call: Call): void {
  for (const word of words) {
    const scheme = /^(?:--[\w-]+=)?fileb?:\/\//.exec(prefixOf(word))?.[0];
    if (scheme) sendNamed(dropPrefix(word, scheme.length), call);
  }
}

type Rehearsal = "--dry-run" | "--no-dry-run" | "--generate-cli-skeleton" | "--help";

function operation(args: Arguments<Rehearsal>, call: Call): void {
  const [service, name] = args.operands.map(textOf);
  for (const word of [service, name]) if (word) call.enter(word);
  if (args.operands.length < 2 || args.has("--generate-cli-skeleton")) return;
  if (args.has("--help") && args.operands.length === 2) return;
  const rehearsal = args.has("--dry-run") && !args.has("--no-dry-run");
  if (RETURNS_CREDENTIAL.test(name ?? "")) call.act("show-credential");
  else if (models.readsSecret.includes(`${service} ${name}`)) call.act("show-secrets");
  else call.act(rehearsal || READING_OPERATION.test(name ?? "") ? "fetch" : "change-remote");
}

/** The file is the word that follows no option, or else the last one, after a switch. */
const savesResponse = (action: Action): Program => ({
  parse(argv, call) {
    call.act(action);
    const words = argv.filter((word) => !prefixOf(word).startsWith("-"));
    const files = argv.filter((word, index) => !prefixOf(word).startsWith("-") && !mayBeValue(argv, index));
    for (const file of files.length > 0 ? files : words.slice(-1)) write(file, call);
  },
});

function aws(): Program {
  const table = program({
    inert: `--profile= --region= --output= --query= --endpoint-url= --color= --ca-bundle= --cli-read-timeout=
      --cli-connect-timeout= --cli-binary-format= --debug --no-verify-ssl --no-paginate --no-sign-request --no-cli-pager
      --no-cli-auto-prompt --cli-auto-prompt`,
    commands: {
      "* * help $, configure list|list-profiles, history": "inspect",
      "s3 cp": s3Transfer("cp"),
      "s3 mv": s3Transfer("mv"),
      "s3 sync": s3Transfer("sync"),
      "s3 rm": loose({ always: "change-remote", unless: { "--dryrun": "fetch" } }),
      [`s3 presign, logs start-query|stop-query|start-live-tail|test-metric-filter, cloudformation detect-stack-*,
        iam generate-credential-report|generate-service-last-accessed-details, route53 test-dns-answer, kms verify|verify-mac,
        events test-event-pattern, rds download-db-log-file-portion, elasticbeanstalk retrieve-environment-info,
        comprehend|rekognition|textract detect-*`]: "fetch",
      "waf|waf-regional get-change-token, geo-places geocode|reverse-geocode|autocomplete|suggest": "fetch",
      "s3api select-object-content, apigatewayv2 export-api, polly synthesize-speech": savesResponse("fetch"),
      [models.readsIntoFile.join()]: savesResponse("fetch"),
      [models.changesIntoFile.join()]: savesResponse("change-remote"),
      "s3api put-object|upload-part": loose({
        options: { "--body=": (file, call) => call.read(file, { use: "send" }) },
        always: "change-remote",
      }),
      "configure get": loose({
        refine: ({ operands }, call) =>
          call.act(
            operands.every((name) => !/secret|token/.test(textOf(name) ?? "secret")) ? "inspect" : "show-credential",
          ),
      }),
      [`configure export-credentials, sts assume-*, ecr get-login, rds generate-db-auth-token, iam create-access-key,
        codecommit credential-helper, s3control get-data-access, gamelift get-compute-access|get-instance-access`]:
        "show-credential",
      // The models do not show these.
      [`kms decrypt|generate-data-key, ec2 get-password-data, lightsail download-default-key-pair,
        cognito-idp describe-identity-provider|get-identity-provider-by-identifier,
        storagegateway describe-chap-credentials`]: "show-secrets",
      "ssm get-parameter|get-parameters|get-parameters-by-path|get-parameter-history, apigateway get-api-key|get-api-keys":
        loose({
          options: { "--with-decryption --include-value --include-values": flag },
          refine: (args, call) => call.act(args.has("--with-decryption") ? "show-secrets" : "fetch"),
        }),
      "eks update-kubeconfig": loose({ always: "change-machine", unless: { "--dry-run": "fetch" } }),
      "configure|login|logout, sso login|logout, codeartifact login": "change-machine",
      "athena start-query-execution": runsSql("--query-string", "standard-dialect"),
      "rds-data|redshift-data execute-statement": runsSql("--sql", "postgres-dialect"),
      "dynamodb execute-statement": runsSql("--statement", "standard-dialect"),
    },
    otherSubcommand: loose({
      options: { "--dry-run": flag, "--no-dry-run": flag, "--generate-cli-skeleton=?": flag, "--help": flag },
      refine: operation,
    }),
  });
  return {
    ...table,
    parse(argv, call, usual) {
      sendFiles(argv, call);
      usual(argv, call);
    },
  };
}

export const amazon: Family = {
  "aws awslocal": aws,
  "aws-vault": () =>
    strict("--profiles --sessions --credentials", {
      inert: "--debug --backend= --prompt=",
      commands: {
        "list|ls": "inspect",
        "export|login": "show-credential",
        exec: loose({
          inert: "-d= --duration= --region= -t= --mfa-token=",
          refine: ({ operands }, call) =>
            operands.length > 1 ? call.run(operands.slice(1)) : call.act("show-credential"),
        }),
      },
      otherSubcommand: "change-machine",
    }),
  s3cmd: () => ({
    inert:
      "-c= --config= --host= --host-bucket= --region= --exclude= --include= -r --recursive -f --force -v --verbose -q --quiet --no-progress",
    commands: {
      "ls|la|du|info": "fetch",
      "get|put": s3cmdTransfer(false),
      sync: s3cmdTransfer(true),
    },
    otherSubcommand: "change-remote",
  }),
  s5cmd: () => ({
    inert: "--endpoint-url= --profile= --no-sign-request --json --numworkers= --log= --stat",
    commands: {
      "ls|cat|du|head|presign|select": "fetch",
      cp: s3Transfer("cp"),
      mv: s3Transfer("mv"),
      sync: s3Transfer("sync"),
    },
    otherSubcommand: "change-remote",
  }),
};
