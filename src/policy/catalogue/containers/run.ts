import {
  type Arguments,
  asOperand,
  type Call,
  display,
  flag,
  generated,
  isOneOf,
  known,
  lineStream,
  listingIn,
  load,
  type Program,
  prefixOf,
  program,
  SILENCE,
  splitAt,
  text,
  textOf,
  UNKNOWN,
  UNKNOWN_STREAM,
  type Value,
  write,
} from "../core/index.ts";
import { Attachments } from "./mounts.ts";
import { composeFiles } from "./secrets.ts";

export const CONTAINER_ID = generated("+([0-9a-f])");

/** Images whose entry point is the tool that they are named after. */
const TOOL_IMAGES = `aws terraform tofu terragrunt packer kubectl helm kustomize git curl rclone vault mc jq yq hadolint
  shellcheck trivy gitleaks actionlint flyway liquibase migrate pandoc ffmpeg ruff black k6 buf`;

const COMMAND_OPTIONS = {
  "-d --detach": flag,
  "-i --interactive": flag,
  "-e --env=": text,
  "--env-file=": load,
  "-w --workdir=": text,
  "--privileged": flag,
} as const;

function environment(args: Arguments, call: Call): Record<string, Value> {
  const settings = args
    .values("-e")
    .map((word) => splitAt(word, "=") ?? ([display(word), call.variable(display(word))] as const));
  return Object.fromEntries(settings.flatMap(([name, value]) => (value ? [[name, value]] : [])));
}

function runIn(
  attached: Attachments,
  argv: readonly Value[],
  args: Arguments,
  call: Call,
  how: { isRunning: boolean; hasInput: boolean },
): void {
  if (attached.reachesMachine || args.isOn("--privileged"))
    call.act("change-machine", "a container with privileges, or with files from outside the workspace");
  const options = { env: environment(args, call), stdin: how.hasInput && !args.has("-d") ? call.stdin : SILENCE };
  call.inContainer(attached.container(args.value("-w"), how.isRunning), (inner) => {
    // Its variables cannot be seen, so nothing tells what a search of them would leave.
    if (listingIn(inner.run(argv, options))) call.print(UNKNOWN_STREAM);
  });
}

/** The words after the image go to its entry point, which most images have only to start those words as a command. */
function commandOf([image, ...words]: readonly Value[], entrypoint: Value | undefined): readonly Value[] {
  if (entrypoint) return textOf(entrypoint) === "" ? words : [entrypoint, ...words];
  const name = (textOf(image) ?? "").replace(/^.*\/|[:@].*$/g, "").replace(/-cli$/, "");
  const first = words[0] ?? UNKNOWN;
  if (words.length > 0 && isOneOf(name, TOOL_IMAGES) && !isOneOf(first, "sh bash") && textOf(first) !== name)
    return [known(name), ...words];
  return display(first).startsWith("-") ? [] : words;
}

export const exec = (isCompose: boolean): Program =>
  program<string>({
    inert: "-t --tty -T --no-TTY --no-tty --detach-keys= -u= --user= --index=",
    options: COMMAND_OPTIONS,
    // If the container's name were an option, the program's name would have to be that of a container.
    parse(argv, call, usual) {
      const name = argv.findIndex((word) => !prefixOf(word).startsWith("-"));
      usual(
        argv.map((word, index) => (index === name ? asOperand(word) : word)),
        call,
      );
    },
    stopAfter: 1,
    refine(args, call) {
      const [name, ...words] = args.operands;
      const attached = new Attachments(call);
      if (isCompose) attached.service(name, composeFiles(args, call));
      attached.assumeUsual();
      const argv = textOf(words[0]) === "--" ? words.slice(1) : words;
      runIn(attached, argv, args, call, { isRunning: true, hasInput: isCompose || args.has("-i") });
    },
  });

const NAMESPACES = "--network --net --pid --ipc --uts --userns --cgroupns=";

/** Any option that is not listed may give privileges, as `--cap-add`, `--device` and `--volumes-from` do. */
export const run = (isCompose: boolean): Program =>
  program<string>({
    inert: `-t --tty -T --no-TTY --no-tty --rm --init -q --quiet --read-only -P --publish-all --no-healthcheck --replace
      --sig-proxy=? --oom-kill-disable --name= -p= --publish= --expose= -u= --user= --group-add= -h= --hostname= -l= --label=
      -a= --attach= --platform= --pull= --restart= --add-host= --dns= --dns-search= --link= --network-alias= --ip=
      --mac-address= -m= --memory= --memory-swap= --memory-reservation= -c= --cpu-shares= --cpus= --cpuset-cpus= --gpus=
      --shm-size= --pids-limit= --ulimit= --tmpfs= --cap-drop= --stop-signal= --stop-timeout= --log-driver= --log-opt=
      --health-cmd= --health-interval= --health-retries= --health-timeout= --health-start-period= --detach-keys= --pod=
      --no-deps --build --service-ports --use-aliases --remove-orphans --quiet-pull --quiet-build`,
    unlisted: (call) => call.act("change-machine", "a container with an option that may give it privileges"),
    options: {
      ...COMMAND_OPTIONS,
      "-v --volume=": text,
      "--mount=": text,
      "--entrypoint=": text,
      [NAMESPACES]: text,
      "--security-opt=": text,
      "--cidfile=": write,
    },
    stopAfter: 1,
    refine(args, call) {
      const attached = new Attachments(call);
      const sharesHost = (mode: Value) => /^(?:host$|ns:|…)/.test(display(mode));
      attached.reachesMachine =
        args.values("--network").some(sharesHost) ||
        args.values("--security-opt").some((option) => !/^no-new-privileges(?:[:=]true)?$/.test(display(option)));
      for (const spec of args.values("-v")) attached.volume(spec);
      for (const spec of args.values("--mount")) attached.mount(spec);
      if (isCompose) {
        attached.service(args.operands[0], composeFiles(args, call));
        attached.assumeUsual();
      }
      const argv = commandOf(args.operands, args.value("--entrypoint"));
      runIn(attached, argv, args, call, { isRunning: false, hasInput: isCompose || args.has("-i") });
      if (args.has("-d")) call.print(lineStream(CONTAINER_ID));
    },
  });
