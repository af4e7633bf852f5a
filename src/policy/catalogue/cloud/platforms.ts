import {
  type Action,
  type Call,
  chdir,
  create,
  type Family,
  flag,
  known,
  loose,
  only,
  type Program,
  prefixOf,
  type Role,
  send,
  strict,
  text,
  textOf,
  wrapper,
  write,
  writeTree,
} from "../core/index.ts";
import { byLastWord, byVerb, onServer, shellInside, sqlFiles } from "../remote/index.ts";
import { projectCode, upkeep } from "../toolchain/index.ts";

const vercel = (): Program => ({
  inert: `-t= --token= -S= --scope= -A= --local-config= -d --debug --no-color -y --yes --prod --prebuilt -f --force
      --target= -e= --env= -b= --build-env= -m= --meta= --archive=`,
  options: { "--cwd=": chdir },
  commands: {
    // A project or folder may be called `status`.
    "rm|remove|deploy|redeploy": "change-remote",
    "ls|list|inspect|logs|whoami|usage|activity|open, * ls|list|inspect|status": "fetch",
    "env pull": loose({
      inert: "--environment= --git-branch=",
      refine({ operands }, call) {
        call.act("fetch");
        write(operands[0] ?? known(".env.local"), call);
      },
    }),
    "env run": wrapper(),
    init: loose({
      options: { "-f --force": flag },
      refine(args, call) {
        const folder = args.operands[1] ?? args.operands[0];
        call.act("run");
        if (folder) call.write(folder, args.has("-f") ? { recursive: true, discards: true } : { mode: "create" });
      },
    }),
    pull: loose({ operands: [upkeep], always: "run" }),
    build: loose({ inert: "--standalone", options: { "--output=": writeTree }, always: "run" }),
    dev: loose({ inert: "-l= -L --local", operands: [projectCode], always: "run" }),
    link: "run",
    "login|logout|switch|telemetry": "change-machine",
  },
  // Any other word is the folder to deploy.
  otherSubcommand: "change-remote",
  always: "change-remote",
});

/** Local storage is simulated in the project. It is the default for D1, and for KV and R2 only from version 4. */
function actOnStorage(local: boolean, changes: boolean, call: Call): void {
  call.act(!changes ? "fetch" : local ? "run" : "change-remote");
}

const wrangler = (): Program => ({
  inert: "-c= --config= -e= --env= --env-file=",
  options: { "--cwd=": chdir },
  colons: true,
  commands: {
    "dev|init|types|build|check, pages dev, pages functions build, d1 migrations create": loose({
      options: { "--outdir --build-output-directory=": writeTree, "--metafile=": write },
      always: "run",
    }),
    "deploy|publish": loose({
      options: { "--dry-run": flag, "--outdir=": writeTree },
      refine: (args, call) => call.act(args.isOn("--dry-run") ? "run" : "change-remote"),
    }),
    "d1 execute": loose({
      options: { "--command=": text, "--file=": text, "--remote --preview": flag },
      refine(args, call) {
        const scripts = [...args.values("--command"), ...sqlFiles(args.values("--file"))];
        const changes = call.interpret("sql", scripts, { client: "sqlite-dialect" });
        actOnStorage(!args.has("--remote"), changes, call);
      },
    }),
    "d1 export": loose({ options: { "--output=": write }, always: "fetch" }),
    "r2 object get": loose({ options: { "-f --file=": write }, always: "fetch" }),
    "d1 migrations apply": loose({ always: "run", unless: { "--remote --preview": "change-remote" } }),
    docs: "fetch",
    "kv key|bulk put|delete, r2 object put|delete": loose({
      options: { "--local": flag, "-f --file --path=": send },
      refine: (args, call) => actOnStorage(args.isOn("--local"), true, call),
    }),
    "auth token": "show-credential",
    "login|logout": "change-machine",
  },
  otherSubcommand: byVerb(),
});

const heroku = (): Program => ({
  inert: "-a= --app= -r= --remote=",
  colons: true,
  commands: {
    "auth token, authorizations create|info": "show-credential",
    "config $, config get, ci config get, clients info, pg credentials url, redis credentials": "show-secrets",
    "releases info": loose({ always: "show-secrets", unless: { "--json": "fetch" } }),
    "apps|ps|releases|addons|domains|pg|redis|pipelines|buildpacks|access|certs|drains|features|regions|stack|teams|spaces|maintenance $, pg ps|backups|diagnose|locks $, releases output":
      "fetch",
    "pg psql, psql": loose({
      options: { "-c --command=": (code, call) => call.run(["psql", "-c", code]) },
      refine(args, call) {
        if (!args.has("-c")) call.act("change-remote");
      },
    }),
    run: only("change-remote"),
    "local run": wrapper("-e= --env= -p= --port="),
    local: loose({ inert: "-e= --env=", options: { "-f --procfile=": projectCode }, always: "run" }),
    "git clone": loose({ operands: [create], always: "run" }),
    "git remote": "run",
    "login|logout|update|plugins, auth login|logout, container login": "change-machine",
  },
  otherSubcommand: byVerb(),
});

function netlifyMethod(name: string): Action {
  if (!/^(?:get|list|search)[A-Z]/.test(name)) return "change-remote";
  return /(?:EnvVars?|Token|Database(?:Branch|Branches)?)$/.test(name) ? "show-secrets" : "fetch";
}

/** A bare port or path is one of this machine. */
const receivesEvents: Role = (address, call) => {
  if (!/^(?:\d+(?:\/|$)|\/)/.test(prefixOf(address))) call.request(address, { changes: true });
};

export const platforms: Family = {
  "vercel vc": () =>
    strict(
      `-f -j -x -l -a -F= -n= -p= -q= --expand --all --no-follow --branch= --deployment= --query= --source= --status-code=
        --request-id= --timeout= --git-branch= --follow --json --format= --listen= --limit= --since= --until= --level= --logs --wait --next=
        --environment= --project= --repo --status=`,
      vercel(),
    ),
  "netlify ntl netlify-cli": () =>
    strict(
      `-p= -o --port= --offline --context= --dry --json --data= --id= --name= --payload= --no-open --framework=
        --target-port=`,
      {
        inert: "--auth= --debug --filter=",
        colons: true,
        commands: {
          "env get|list": "show-secrets",
          "dev exec": wrapper("--context="),
          "dev|build|serve|link|unlink, functions build|create|serve|invoke": "run",
          "watch|open": "fetch",
          "login|logout|switch": "change-machine",
          api: loose({
            refine: ({ operands }, call) => call.act(netlifyMethod(textOf(operands[0]) ?? "")),
          }),
        },
        otherSubcommand: byVerb(),
      },
    ),
  "fly flyctl": () =>
    strict("-j -n= -r= -o= --json --image --count= --region= --org= -s --select -u= --user= --pty", {
      inert: "-a= --app= -c= --config= -t= --access-token= --verbose --debug",
      commands: {
        "auth token, tokens create": "show-credential",
        "auth login|logout|signup|docker": "change-machine",
        "releases|doctor|ping $, platform, scale show": "fetch",
        "redis status": "show-secrets",
        proxy: "run",
        "config save": loose({ inert: "-y --yes --yaml", options: { "-c --config=": write }, always: "run" }),
        "sftp get": loose({ inert: "-R --recursive -q --quiet", operands: [text, writeTree], always: "fetch" }),
        "ssh console": loose({
          options: { "-C --command=": text },
          refine: (args, call) => shellInside(args.value("-C"), "change-remote", call),
        }),
      },
      otherSubcommand: byVerb(),
    }),
  wrangler,
  "firebase firebase-tools": () => ({
    inert: "-P= --project= --token= --account= -c= --config= --debug -j --json --non-interactive",
    colons: true,
    commands: {
      "functions|apphosting secrets access, functions config get, auth export": "show-secrets",
      "login ci": "show-credential",
      "login list, use $, apps sdkconfig, firestore indexes $": "fetch",
      "login|logout": "change-machine",
      "emulators exec": loose({
        inert: "--only= --import=",
        operands: [(code, call) => call.shell(code)],
        always: "run",
      }),
      "emulators|serve|init|use|setup|target, functions shell": "run",
      "database|remoteconfig get": loose({ options: { "-o --output=": write }, always: "fetch" }),
      deploy: loose({ always: "change-remote", unless: { "--dry-run": "run" } }),
    },
    otherSubcommand: byVerb(),
  }),
  heroku: () => strict("--json --all -A -t= --team= -n= --num= -p= --port=", heroku()),
  railway: () =>
    strict("-s= -e= -p= -k --service= --environment= --project= --kv", {
      inert: "--json",
      commands: {
        "variables|variable|vars|var set|delete|rm|remove": "change-remote",
        "variables|variable|vars|var": loose({ always: "show-secrets", unless: { "--set": "change-remote" } }),
        "run|local": wrapper("-s= --service= -e= --environment= --no-local"),
        "link|unlink": "run",
        "login|logout": "change-machine",
      },
      otherSubcommand: byVerb(),
    }),
  "doctl hcloud linode-cli civo scw vultr-cli": () => ({
    inert: "-t= --access-token= --context= -o= --output= --format= --no-header --json",
    commands: {
      "auth token, kubernetes|k8s cluster kubeconfig show, registry docker-config": "show-credential",
      "databases|db connection|get, databases|db replica get|connection, databases|db user get|list": "show-secrets",
      "auth init|switch|remove, kubernetes|k8s cluster kubeconfig save, registry login": "change-machine",
    },
    otherSubcommand: byVerb(),
  }),
  stripe: () =>
    strict(`-e= -l -j --events= --latest --print-json --skip-verify --format=`, {
      inert: "--api-key= -p= --project-name= --color= --config= --log-level=",
      commands: {
        config: loose({ always: "change-machine", unless: { "--list": "show-credential" } }),
        listen: loose({
          options: { "-f --forward-to=": receivesEvents, "-c --forward-connect-to=": receivesEvents },
          always: "run",
          unless: { "--print-secret": "show-secrets" },
        }),
        "events resend": "change-remote",
        "login|logout": "change-machine",
      },
      otherSubcommand: byVerb(),
    }),
  "eas eas-cli": () => ({
    colons: true,
    commands: {
      "env get|pull": "show-secrets",
      "env list": loose({ always: "fetch", unless: { "--include-sensitive --include-file-content": "show-secrets" } }),
      "* list|view|info|logs|runs, config|diagnostics, fingerprint generate|compare": "fetch",
      "build|update configure": "run",
      build: loose({ options: { "--output=": write }, always: "change-remote", unless: { "--local": "run" } }),
      "login|logout": "change-machine",
    },
    otherSubcommand: byVerb(),
  }),
  "eb amplify": () =>
    strict("--refresh", { commands: { printenv: "show-secrets", health: "fetch" }, otherSubcommand: byVerb() }),
  "turso neon neonctl pscale": () => ({
    inert: "--org= --project-id= -o= --output= --format=",
    commands: {
      "auth token, db|group tokens create, auth api-tokens mint": "show-credential",
      "connection-string|cs": "show-secrets",
      "auth $, auth login|logout": "change-machine",
      me: "fetch",
      "db shell": loose({
        refine: ({ operands }, call) => onServer("sqlite-dialect", [operands[1] ?? call.stdin], call),
      }),
      // The tool for Rust's Node bindings is called `neon` too.
      "dev|build|dist": "run",
    },
    otherSubcommand: byVerb(),
  }),
  auth0: () =>
    strict("-q= --query=", {
      inert: "--tenant= --debug --no-color --no-input --json",
      options: { "-r --reveal-secrets": "show-secrets" },
      commands: {
        "test token|login": "show-credential",
        "login|logout, tenants use, apps use": "change-machine",
        api: loose({
          options: { "-d --data=": text },
          refine(args, call) {
            // Without a method, a request with a body is a POST.
            const method = args.operands.length > 1 ? textOf(args.operands[0])?.toLowerCase() : undefined;
            const plain = args.operands.length === 1 && !args.has("-d") && call.stdin.kind === "terminal";
            call.act(method === "get" || plain ? "fetch" : "change-remote");
          },
        }),
      },
      otherSubcommand: byVerb(),
    }),
  oci: () =>
    strict("-ns= -bn= --namespace= --namespace-name= --bucket-name= --name= --version-id=", {
      inert: "--profile= --region= --config-file= --auth= --output= --query= --debug",
      commands: {
        "secrets secret-bundle get*": "show-secrets",
        "os object get": loose({ options: { "--file=": write }, always: "fetch" }),
        "setup|session": "change-machine",
      },
      otherSubcommand: byLastWord,
    }),
  openstack: () => ({
    inert: "--os-cloud= --os-region-name= --os-project-name= --insecure --debug",
    commands: { "token issue, ec2 credentials list|show": "show-credential", "secret get": "show-secrets" },
    otherSubcommand: byVerb(),
  }),
  "databricks modal": () =>
    strict("--var= --force", {
      inert: "-p= --profile= -t= --target= -o= --output= --debug",
      commands: {
        "auth token|env": "show-credential",
        "configure|setup|token, auth login": "change-machine",
        "bundle validate": "verify",
        "current-user me, fs cat, bundle summary": "fetch",
        "volume get": loose({ operands: [text, text, writeTree], always: "fetch" }),
      },
      otherSubcommand: byVerb(),
    }),
  kamal: () =>
    strict("-f -n= -s= -g= -r= -h= --follow --lines= --since= --grep= --roles= --hosts=", {
      inert: "-d= --destination= -c= --config-file= -v --verbose",
      commands: { "details|audit, app|proxy|accessory logs|details": "fetch", "secrets|config": "show-secrets" },
      otherSubcommand: "change-remote",
    }),
};
