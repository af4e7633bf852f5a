import {
  type Action,
  type Arguments,
  type Call,
  does,
  dropPrefix,
  type Family,
  flag,
  known,
  type Program,
  prefixOf,
  text,
  textOf,
  type Value,
  write,
} from "../core/index.ts";
import { PLAIN_SQL } from "../databases/servers.ts";
import { onServer } from "../databases/sql/session.ts";
import { commands, loose } from "./commands.ts";
import { transferObjects } from "./transfer.ts";

const READING_OPERATION =
  /^(?:(?:describe|list|get|head|lookup|search|batch-get|batch-describe|filter|select|simulate|validate|estimate|preview|check|decode|admin-get|admin-list)(?:-.+)?|scan|query|wait|tail|help|ls)$/;

const s3Transfer = (kind: "cp" | "mv" | "sync"): Program =>
  loose({
    inert: `--exclude= --include= --acl= --storage-class= --content-type= --cache-control= --content-encoding= --metadata=
      --content-disposition= --content-language= --metadata-directive= --expires= --sse= --sse-kms-key-id= --grants=
      --source-region= --request-payer= --expected-size= --page-size= --checksum-algorithm= --checksum-mode= --copy-props=`,
    options: { "--recursive": flag, "--delete": flag, "--dryrun": flag },
    refine(args, call) {
      const transfer = {
        recursive: kind === "sync" || args.has("--recursive"),
        move: kind === "mv",
        prune: args.has("--delete"),
      };
      if (args.has("--dryrun")) call.act("fetch");
      else if (args.operands.length > 2) call.act("unreadable", `the target of ${call.name} s3 ${kind} is not certain`);
      transferObjects(args.has("--dryrun") ? [] : args.operands.slice(0, 2), transfer, call);
    },
  });

/** Any parameter may be given as `file://path`, which sends that file. */
function sendFiles(words: readonly Value[], call: Call): void {
  for (const word of words) {
    const scheme = /^(?:--[\w-]+=)?fileb?:\/\//.exec(prefixOf(word))?.[0];
    if (!scheme) continue;
    const path = dropPrefix(word, scheme.length);
    call.read(prefixOf(path).startsWith("~/") ? call.home(prefixOf(path).slice(2)) : path, { use: "send" });
  }
}

function operation(args: Arguments<"--dry-run" | "--no-dry-run" | "--help">, call: Call): void {
  const [service, name] = args.operands.map(textOf);
  for (const word of [service, name]) if (word) call.enter(word);
  if (args.operands.length < 2 || (args.has("--help") && args.operands.length === 2)) return;
  const rehearsal = args.has("--dry-run") && !args.has("--no-dry-run");
  call.act(rehearsal || READING_OPERATION.test(name ?? "") ? "fetch" : "change-remote");
}

/** An operation whose last operand is the file that takes the response. */
const savesResponse = (action: Action): Program =>
  loose({
    inert: `--bucket= --key= --range= --version-id= --function-name= --payload= --cli-binary-format= --invocation-type=
      --log-type= --qualifier= --model-id= --body= --content-type= --rest-api-id= --stage-name= --export-type=`,
    refine({ operands }, call) {
      call.act(action);
      const file = operands.at(-1);
      if (file) write(file, call);
    },
  });

const runsSql = (option: string): Program =>
  loose<string>({
    options: { [`${option}=`]: text },
    refine(args, call) {
      const code = args.value(option);
      onServer(PLAIN_SQL, call, (session) => (code ? session.run(code) : session.runText(undefined)));
    },
  });

function aws(): Program {
  const table = commands({
    inert: `--profile= --region= --output= --query= --endpoint-url= --color= --ca-bundle= --cli-read-timeout=
      --cli-connect-timeout= --cli-binary-format= --debug --no-verify-ssl --no-paginate --no-sign-request --no-cli-pager
      --no-cli-auto-prompt`,
    commands: {
      "* * help $, configure list|list-profiles, history": "inspect",
      "s3 cp": s3Transfer("cp"),
      "s3 mv": s3Transfer("mv"),
      "s3 sync": s3Transfer("sync"),
      "s3 rm": loose({
        options: { "--dryrun": flag },
        refine: (args, call) => call.act(args.has("--dryrun") ? "fetch" : "change-remote"),
      }),
      "s3 presign, logs start-query|stop-query|start-live-tail, cloudformation detect-stack-drift": "fetch",
      "s3api get-object|get-object-torrent|select-object-content, apigateway get-export|get-sdk":
        savesResponse("fetch"),
      "lambda invoke, bedrock-runtime invoke-model": savesResponse("change-remote"),
      "s3api put-object|upload-part": loose({
        options: { "--body=": (file, call) => call.read(file, { use: "send" }) },
        always: does("change-remote"),
      }),
      "configure get": loose({
        refine: ({ operands }, call) =>
          call.act(
            operands.every((name) => !/secret|token/.test(textOf(name) ?? "secret")) ? "inspect" : "show-credential",
          ),
      }),
      [`configure export-credentials, sts get-session-token|get-federation-token|assume-role|assume-role-with-web-identity|assume-role-with-saml,
        ecr|ecr-public|codeartifact get-login-password|get-login|get-authorization-token, eks get-token, sso get-role-credentials,
        rds generate-db-auth-token, iam create-access-key, redshift get-cluster-credentials, codecommit credential-helper,
        cognito-identity get-credentials-for-identity`]: "show-credential",
      "secretsmanager get-secret-value|batch-get-secret-value, kms decrypt, ec2 get-password-data, lightsail download-default-key-pair|get-instance-access-details":
        "show-secrets",
      "ssm get-parameter|get-parameters|get-parameters-by-path|get-parameter-history, apigateway get-api-key|get-api-keys":
        loose({
          options: { "--with-decryption --include-value --include-values": flag },
          refine: (args, call) => call.act(args.has("--with-decryption") ? "show-secrets" : "fetch"),
        }),
      "configure|login|logout, sso login|logout, eks update-kubeconfig, codeartifact login": "change-machine",
      "athena start-query-execution": runsSql("--query-string"),
      "rds-data|redshift-data execute-statement": runsSql("--sql"),
      "dynamodb execute-statement": runsSql("--statement"),
    },
    otherwise: loose({ options: { "--dry-run": flag, "--no-dry-run": flag, "--help": flag }, refine: operation }),
  });
  return (argv, call) => {
    sendFiles(argv, call);
    table(argv, call);
  };
}

export const amazon: Family = {
  "aws awslocal": aws,
  "aws-vault": () =>
    commands({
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
      otherwise: "change-machine",
    }),
  s3cmd: () =>
    commands({
      inert: "-c= --config= --host= --host-bucket= --region= --exclude= --include= -r --recursive -f --force",
      commands: {
        "ls|la|du|info": "fetch",
        "get|put": loose({
          refine: ({ operands }, call) =>
            transferObjects(operands.length === 1 ? [...operands, known(".")] : operands, {}, call),
        }),
        sync: loose({
          options: { "--delete-removed": flag },
          refine: (args, call) =>
            transferObjects(args.operands, { recursive: true, prune: args.has("--delete-removed") }, call),
        }),
      },
      otherwise: "change-remote",
    }),
};
