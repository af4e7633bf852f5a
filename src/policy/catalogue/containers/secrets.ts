import {
  type Arguments,
  type Call,
  dirname,
  display,
  flag,
  joinPath,
  known,
  loose,
  type Program,
  text,
  type Value,
  write,
} from "../core/index.ts";

const COMPOSE_FILES = ["compose", "docker-compose"].flatMap((name) =>
  [".yaml", ".yml", ".override.yaml", ".override.yml"].map((ending) => known(name + ending)),
);

/** After the subcommand, `-f` is that command's own option. */
export function composeFiles({ given }: Arguments, call: Call): readonly Value[] {
  const named = given
    .filter(({ names, position }) => names.includes("--file") && position === 0)
    .map(({ value }) => value);
  return named.length > 0 ? named : COMPOSE_FILES.filter((file) => call.exists(file));
}

/** Whether the resolved model holds values from an env file. A compose file that cannot be read may use one. */
function resolvesEnvFile(args: Arguments, call: Call): boolean {
  const files = composeFiles(args, call);
  const sources = files.map((file) => call.fileText(file)?.replace(/^[ \t]*#.*|\$\$/gm, ""));
  if (!args.has("--no-env-resolution") && sources.some((source) => source?.includes("env_file"))) return true;
  const folder = args.value("--project-directory") ?? dirname(files[0] ?? ".");
  const hasEnvFile = args.has("--env-file") || call.exists(joinPath(folder, ".env"));
  const interpolates = sources.length === 0 || sources.some((source) => source === undefined || /\$[{\w]/.test(source));
  return hasEnvFile && interpolates && !args.has("--no-interpolate");
}

export const composeConfig = (): Program =>
  loose<string>({
    inert: "--format=",
    options: {
      "-o --output=": write,
      "--environment": flag,
      "--no-interpolate": flag,
      "--no-env-resolution": flag,
      "-q --quiet --services --volumes --networks --profiles --images --models --variables --hash": flag,
    },
    refine(args, call) {
      if (args.has("--environment") || (!args.has("--quiet") && resolvesEnvFile(args, call))) call.act("show-secrets");
    },
  });

/** A template that picks out the environment of a container, or the settings that hold it. */
export const inspectContainer = (): Program =>
  loose({
    inert: "--type=",
    options: { "-f --format=": text },
    refine(args, call) {
      if (/\.Env\b|\.Config\s*(?:\}\}|\|)/.test(display(args.value("--format") ?? ""))) call.act("show-secrets");
    },
  });
