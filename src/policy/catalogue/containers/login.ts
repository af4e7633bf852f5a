import { belongsTo, flag, loose, type Program, textOf } from "../core/index.ts";

/** Giving a registry its own token is part of using it. Any other login changes whose account the machine has. */
export const registryLogin = (): Program =>
  loose({
    inert: "-u= --username=",
    options: { "-p --password=": flag, "--password-stdin": flag },
    refine(args, call) {
      const [registry] = args.operands;
      const password = args.value("-p") ?? (args.has("--password-stdin") ? call.contents(call.stdin) : undefined);
      const credentials = password?.origin?.credentials ?? [];
      const host = (registry ? textOf(registry) : "docker.io")?.replace(/^https:\/\/|\/.*/g, "") ?? "";
      call.contact(registry ?? host);
      const isOwn = credentials.length > 0 && credentials.every(({ name }) => belongsTo(name, host));
      call.act(isOwn ? "use-container" : "change-machine");
    },
  });
