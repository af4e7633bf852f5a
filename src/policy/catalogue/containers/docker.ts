import {
  type Action,
  ANY_PROCESS,
  applyProgram,
  type Call,
  display,
  type Family,
  flag,
  generated,
  isDash,
  isOneOf,
  known,
  linesStream,
  load,
  loose,
  only,
  ParsedArguments,
  type Program,
  prefixOf,
  processId,
  processTable,
  program,
  splitAt,
  strict,
  text,
  textOf,
  type Value,
  write,
  writeTree,
} from "../core/index.ts";
import { containerCopy, runInside } from "../remote/index.ts";
import { imageBuild } from "./build.ts";
import { registryLogin } from "./login.ts";
import { CONTAINER_ID, exec, run } from "./run.ts";
import { composeConfig, composeFiles, inspectContainer } from "./secrets.ts";

/** A command in a container of a cluster or of another machine's daemon. */
const remoteExec = (change: Action = "change-remote"): Program =>
  program({
    inert: `-d --detach -i --interactive -t --tty -T --no-TTY --no-tty --privileged --detach-keys= -e= --env= -u= --user=
      -w= --workdir= --index=`,
    options: { "--env-file=": load },
    stopAfter: 1,
    refine: ({ operands }, call) => runInside(operands.slice(1), change, call),
  });

const CONTAINER_NAME = generated("[0-9A-Za-z]*");

/** With `-q`, a list is one hexadecimal id a line. Without a filter, it has those of other projects too. */
const listing = ({ isOfProject = false } = {}): Program =>
  loose({
    inert: "-n= --last=",
    options: { "-q --quiet": flag, "--format=": text, "-f --filter=": text, "-l --latest": flag },
    refine(args, call) {
      const choices = isOfProject || args.has("-f", "-l") ? [] : ANY_PROCESS;
      const format = args.value("--format");
      if (args.has("-q")) call.print(linesStream([{ ...processId(choices), ...CONTAINER_ID }]));
      else if (/^\{\{ ?\.(?:ID|Names?) ?\}\}$/.test(textOf(format) ?? "")) call.print(linesStream([CONTAINER_NAME]));
      else if (!format && !isOfProject)
        call.print(processTable({ of: "processes", column: 1, id: CONTAINER_ID, choices }));
    },
  });

/** Starts, stops or removes the containers that it names. */
const lifecycle = (removes: boolean): Program =>
  loose({
    inert: "-t= --time= --timeout= -s= --signal=",
    options: { "-v --volumes": flag, "--all": flag, "-a": flag },
    refine(args, call) {
      // To podman `-a` is all containers, and to `docker start NAME` it is attaching.
      const takesAll =
        args.has("--all") ||
        (args.has("-a") && args.operands.length === 0) ||
        args.operands.some(({ origin }) => origin?.processes?.some(({ by }) => by === "any"));
      const mayHoldOptions = args.operands.some((word) => word.kind === "unknown" && word.splits && !word.dashless);
      call.act(takesAll || args.isOn("-v") || (removes && mayHoldOptions) ? "change-machine" : "use-container");
    },
  });

/** What is not listed may remove volumes or images, as `-v` and `--rmi` do. */
const takesDown = (): Program => ({
  inert: "--remove-orphans -t= --timeout= -f --force -s --stop",
  unlisted: "change-machine",
  always: "use-container",
  unless: { "--dry-run": "inspect" },
});

const bringsUp = (): Program =>
  loose({
    options: { "-V --renew-anon-volumes": "change-machine", "--dry-run": flag },
    refine(args, call) {
      // A model that is typed in or fetched is not the project's.
      const isForeign = composeFiles(args, call).some(
        (file) => isDash(file) || /^(?:\w+:\/\/|git@|\/dev\/)/.test(display(file)),
      );
      if (!args.isOn("--dry-run")) call.act(isForeign ? "change-machine" : "use-container");
    },
  });

const LOCAL_CONTEXTS = "default desktop-linux desktop-windows colima orbstack rancher-desktop rootless";

function usesOtherDaemon(given: readonly Value[], call: Call): boolean {
  const variables = ["DOCKER_HOST", "DOCKER_CONTEXT", "CONTAINER_HOST", "CONTAINER_CONNECTION"];
  const isLocal = (daemon: Value) =>
    isOneOf(daemon, LOCAL_CONTEXTS) || textOf(daemon) === "" || /^(?:unix:|npipe:|\/)/.test(prefixOf(daemon));
  return ![...given, ...variables.flatMap((name) => call.variable(name) ?? [])].every(isLocal);
}

/** A program whose commands mean something else once it is pointed at another daemon. */
function byDaemon(make: (isLocal: boolean) => Program): Program {
  const local = make(true);
  const leading = {
    inert: local.inert,
    options: local.options,
    stopAfter: 1,
  };
  let remote: Program | undefined;
  return {
    ...local,
    parse(argv, call, usual) {
      if (!usesOtherDaemon(new ParsedArguments(leading, argv).values("-H"), call)) return usual(argv, call);
      remote ??= make(false);
      applyProgram(remote, argv, call);
    },
  };
}

const savesArchive = (): Program => loose({ options: { "-o --output=": write } });

const compose = (isLocal: boolean): Program => ({
  inert: `-p= --project-name= --profile= --ansi= --progress= --parallel= --no-ansi
      --compatibility --all-resources --verbose --log-level=`,
  options: {
    "-H --host --context=": text,
    "-f --file=": text,
    "--project-directory=": text,
    "--env-file=": load,
    "--dry-run": flag,
  },
  commands: {
    ps: listing({ isOfProject: true }),
    "ls|logs|top|images|port|events|stats|volumes, alpha viz, alpha $": "inspect",
    wait: loose({ always: "inspect", unless: { "--down-project": "change-machine" } }),
    "config|convert": composeConfig(),
    build: imageBuild(),
    pull: "install",
    "push|publish": "change-remote",
    ...(isLocal && {
      exec: exec(true),
      run: run(true),
      "up|start|stop|restart|create|kill|pause|unpause|watch|scale": bringsUp(),
      "down|rm": takesDown(),
    }),
    ...(!isLocal && {
      exec: remoteExec(),
      run: only("change-remote"),
      "up|down|rm|start|stop|restart|create|kill": loose({
        always: "change-remote",
        unless: { "--dry-run": "inspect" },
      }),
    }),
    cp: containerCopy(isLocal ? "use-container" : "change-remote", "--index="),
    export: savesArchive(),
  },
  otherSubcommand: "change-machine",
});

const buildx = (): Program => ({
  inert: "--builder= -D --debug",
  commands: {
    "build|b|bake|f": imageBuild(),
    "ls|du, history ls|inspect|logs, imagetools|history $": "inspect",
    inspect: loose({ always: "inspect", unless: { "--bootstrap": "change-machine" } }),
    "imagetools inspect": "fetch",
    "imagetools create": "change-remote",
  },
  otherSubcommand: "change-machine",
});

const docker = (isLocal: boolean): Program => ({
  inert: `--config= -D --debug --log-level= -l= --tls --tlsverify --tlscacert= --tlscert=
      --tlskey= --remote -r --root= --runroot= --namespace= -n= --storage-driver=
      --cgroup-manager= --events-backend= --identity=`,
  options: { "-H --host --url --address -c --context --connection=": text, "--tmpdir=": writeTree },
  commands: {
    "ps|images, container|image ls|list|ps": listing(),
    "inspect, container|service inspect": inspectContainer(),
    "info|logs|top|stats|port|diff|history|events|wait": "inspect",
    "secret inspect": loose({
      options: { "--showsecret": flag },
      refine: (args, call) => call.act(args.has("--showsecret") ? "show-secrets" : "inspect"),
    }),
    "manifest|trust inspect, search, image search": "fetch",
    "sbom, scout cves|quickview|recommendations|compare|sbom|policy": loose({
      options: { "-o --output=": write },
      always: "fetch",
    }),
    "generate kube|spec, kube generate": loose({ inert: "-t= --type=", options: { "-f --filename=": write } }),
    "auto-update": loose({ always: "change-machine", unless: { "--dry-run": "fetch" } }),
    "swarm ca": loose({ always: "inspect", unless: { "--rotate": "change-remote" } }),
    "stack config, scout version, checkpoint|namespace|farm ls|list, system connection list|ls": "inspect",
    compose: compose(isLocal),
    "buildx|builder": buildx(),
    "build, image build": imageBuild(),
    "exec, container exec": isLocal ? exec(false) : remoteExec(),
    "cp, container cp": containerCopy(isLocal ? "use-container" : "change-remote"),
    "save|export, image save, container|volume export": savesArchive(),
    "pull, image pull": "install",
    "tag, image tag, manifest create|annotate, init": "run",
    "push, image|manifest|plugin push, trust sign|revoke": "change-remote",
    "run|create, container run|create": isLocal
      ? run(false)
      : loose({ options: { "--env-file=": load }, always: "change-remote" }),
    "start|stop|restart|kill|pause|unpause, container start|stop|restart|kill|pause|unpause": isLocal
      ? lifecycle(false)
      : "change-remote",
    "rm, container rm|remove": isLocal ? lifecycle(true) : "change-remote",
    // The options of a driver can tie a network or volume to this machine's own.
    "network create|connect|disconnect|rm|remove, volume create": {
      inert: "-f --force --label= --alias= --name= --internal --attachable",
      unlisted: "change-machine",
      always: isLocal ? "use-container" : "change-remote",
    },
    login: registryLogin(),
    "swarm join-token|unlock-key": "show-secrets",
    [`container|image|volume|network|system|context|plugin|node|service|stack|secret|config|swarm|pod|machine|desktop|model
        ls|list|ps|inspect|logs|top|stats|port|diff|history|events|wait|df|info|show|services|exists|tree|status`]:
      "inspect",
    "container|image|volume|network|system|context|plugin|node|service|stack|secret|config|swarm|pod|machine|manifest|trust $":
      "inspect",
    "service create": only("change-remote"),
    "service|stack|node|secret|config": "change-remote",
  },
  otherSubcommand: "change-machine",
});

const skopeoCopy = (): Program =>
  loose({
    inert: "--src-creds= --dest-creds= --authfile= -f= --format= --src= --dest= -s= -d=",
    options: { "--digestfile=": write },
    refine({ operands }, call) {
      const [transport, place] = splitAt(operands.at(-1) ?? known(""), ":") ?? [];
      if (place && /^(?:dir|oci|oci-archive|docker-archive)$/.test(transport ?? "")) {
        call.act("fetch");
        const path = transport === "dir" ? undefined : splitAt(place, ":")?.[0];
        writeTree(path === undefined ? place : known(path), call);
      } else call.act(/^(?:docker-daemon|containers-storage)$/.test(transport ?? "") ? "install" : "change-remote");
    },
  });

export const containerEngines: Family = {
  "docker podman nerdctl finch": () => byDaemon(docker),
  "docker-compose podman-compose": () => byDaemon(compose),
  "docker-buildx buildx": buildx,
  buildah: () => ({
    commands: {
      "images|containers|ls|ps|inspect|info": "inspect",
      "build|bud|build-using-dockerfile": imageBuild(),
      pull: "install",
      "push, manifest push": "change-remote",
    },
    otherSubcommand: "change-machine",
  }),
  skopeo: () => ({
    inert: "--debug --insecure-policy --override-os= --override-arch= --override-variant= --policy=",
    commands: { "inspect|list-tags": "fetch", copy: skopeoCopy(), "login|logout": "change-machine" },
    otherSubcommand: "change-remote",
  }),
  crane: () => ({
    inert: "--platform= --insecure --verbose",
    commands: {
      "ls|catalog|digest|manifest|config|blob|validate": "fetch",
      "pull|export": loose({ inert: "--format=", operands: [flag, write], always: "fetch" }),
      "auth get|token": "show-credential",
      auth: "change-machine",
    },
    otherSubcommand: "change-remote",
  }),
  oras: () => ({
    commands: {
      "discover|resolve, repo ls|list|tags": "fetch",
      "manifest|blob fetch|fetch-config|get": loose({ options: { "-o --output=": write }, always: "fetch" }),
      pull: loose({
        options: { "-o --output=": flag },
        always: "fetch",
        refine: (args, call) => writeTree(args.value("-o") ?? call.cwd, call),
      }),
      "login|logout": "change-machine",
    },
    otherSubcommand: "change-remote",
  }),
  ctr: () => ({
    inert: "-n= --namespace= -a= --address= --debug",
    commands: { "run, * exec": only("change-machine"), "* ls|list|info|ps, events": "inspect" },
    otherSubcommand: "change-machine",
  }),
  crictl: () =>
    strict(
      `-a -q -f -v -o= --all --quiet --follow --verbose --output= --name= --state= --label= --pod= --tail= --since=
        --no-trunc`,
      {
        inert: "-r= --runtime-endpoint= -D --debug",
        commands: {
          "ps|pods|images|img|logs|info|stats|inspect|inspecti|inspectp": "inspect",
          exec: remoteExec("change-machine"),
        },
        otherSubcommand: "change-machine",
      },
    ),
  "docker-credential-desktop docker-credential-osxkeychain docker-credential-pass docker-credential-secretservice docker-credential-ecr-login docker-credential-gcloud":
    () => ({ commands: { get: "show-credential", list: "inspect" }, otherSubcommand: "change-machine" }),
};
