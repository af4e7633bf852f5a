import {
  type Family,
  flag,
  generated,
  known,
  linesStream,
  load,
  loose,
  only,
  type Program,
  program,
  splitAt,
  text,
  write,
  writeTree,
} from "../core/index.ts";
import { containerCopy, runInside } from "../remote/index.ts";
import { imageBuild } from "./build.ts";
import { composeConfig, inspectContainer } from "./secrets.ts";

const exec = (): Program =>
  program({
    inert: `-d --detach -i --interactive -t --tty -T --no-TTY --no-tty --privileged --detach-keys= -e= --env= -u= --user=
      -w= --workdir= --index=`,
    options: { "--env-file=": load },
    stopAfter: 1,
    refine: ({ operands }, call) => runInside(operands.slice(1), "change-machine", call),
  });

/** With `-q`, a list is one hexadecimal id a line. */
const listing = (): Program =>
  loose({
    inert: "-f= --filter= --format= -n= --last=",
    options: { "-q --quiet": flag },
    refine(args, call) {
      if (args.has("-q")) call.print(linesStream([generated("+([0-9a-f])")]));
    },
  });

const savesArchive = (): Program => loose({ options: { "-o --output=": write } });

const compose = (): Program => ({
  inert: `-p= --project-name= --profile= --ansi= --progress= --parallel= --no-ansi
      --compatibility --all-resources --verbose --log-level= -H= --host= --context=`,
  options: { "-f --file=": text, "--project-directory=": text, "--env-file=": load, "--dry-run": flag },
  commands: {
    "ps|ls|logs|top|images|port|events|stats|volumes, alpha viz, alpha $": "inspect",
    wait: loose({ always: "inspect", unless: { "--down-project": "change-machine" } }),
    "config|convert": composeConfig(),
    build: imageBuild(),
    pull: "install",
    "push|publish": "change-remote",
    exec: exec(),
    run: only("change-machine"),
    "up|down|rm|start|stop|restart|create|kill": loose({
      always: "change-machine",
      unless: { "--dry-run": "inspect" },
    }),
    cp: containerCopy("change-machine", "--index="),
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

const docker = (): Program => ({
  inert: `--config= -c= --context= -D --debug -H= --host= --log-level= -l= --tls --tlsverify --tlscacert= --tlscert=
      --tlskey= --connection= --url= --remote -r --root= --runroot= --namespace= -n= --address= --storage-driver=
      --cgroup-manager= --events-backend= --identity= --tmpdir=`,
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
    compose: compose(),
    "buildx|builder": buildx(),
    "build, image build": imageBuild(),
    "exec, container exec": exec(),
    "cp, container cp": containerCopy("change-machine"),
    "save|export, image save, container|volume export": savesArchive(),
    "pull, image pull": "install",
    "tag, image tag, manifest create|annotate, init": "run",
    "push, image|manifest|plugin push, trust sign|revoke": "change-remote",
    "run|create, container run|create": loose({ options: { "--env-file=": load }, always: "change-machine" }),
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
  "docker podman nerdctl finch": docker,
  "docker-compose podman-compose": compose,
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
  crictl: () => ({
    inert: "-r= --runtime-endpoint= -D --debug",
    commands: { "ps|pods|images|img|logs|info|stats|inspect|inspecti|inspectp": "inspect", exec: exec() },
    otherSubcommand: "change-machine",
  }),
  "docker-credential-desktop docker-credential-osxkeychain docker-credential-pass docker-credential-secretservice docker-credential-ecr-login docker-credential-gcloud":
    () => ({ commands: { get: "show-credential", list: "inspect" }, otherSubcommand: "change-machine" }),
};
