import { concat, known, type Text, UNKNOWN, type Value } from "../../../catalogue/core/index.ts";
import { DATA, type Datum, isNothing, itemsOf, literalOf, mayBeOn, someOf, valuesOf } from "../datum.ts";
import { SOME_NAME } from "../paths.ts";
import type { Site } from "../site.ts";

/* These libraries do what a program does, so their calls are spelled as its command line and handed to its entry. */

const wordOf = (datum: Datum | undefined): Value => valuesOf(datum ?? DATA)[0] ?? UNKNOWN;

/** `force=True` and `{ "--force": null }` are both `--force`. */
function flagsOf(options: Iterable<readonly [string, Datum]>): Value[] {
  return [...options].flatMap(([key, value]) => {
    const flag = key.startsWith("-") ? key : `${key.length > 1 ? "--" : "-"}${key.replaceAll("_", "-")}`;
    if (isNothing(value)) return key.startsWith("-") ? known(flag) : [];
    if (!mayBeOn(value)) return [];
    return literalOf(value) === "true" ? known(flag) : concat(flag, key.length > 1 ? "=" : "", wordOf(value));
  });
}

const wordsIn = (args: readonly Datum[]): Value[] =>
  args.flatMap((arg) => {
    if (arg.kind === "closure") return [];
    return arg.kind === "table" ? flagsOf(arg.entries) : arg.kind === "list" ? itemsOf(arg).map(wordOf) : wordOf(arg);
  });

const when = (option: Datum | undefined, ...words: readonly Text[]): readonly Text[] => (mayBeOn(option) ? words : []);
const given = (option: Datum | undefined): Value[] => (option ? [wordOf(option)] : []);

/** The subcommands that can lose work or reach a remote. */
const GIT_COMMAND =
  /^(?:reset|clean|checkout|switch|restore|push|stash|branch|tag|rebase|rm|remote|reflog|gc|filter-branch|update-ref|worktree)$/;

/** isomorphic-git takes one object of named settings. */
function isomorphicWords(site: Site, verb: string): readonly Text[] {
  const [force, ref] = [site.option("force"), site.option("ref")];
  if (verb === "delete-branch") return ["branch", "-D", wordOf(ref)];
  if (verb === "checkout") return ["checkout", ...when(force, "--force"), ...given(ref)];
  const target = [...given(site.option("url", "remote")), ...given(ref)];
  if (ref && target.length === 1) target.unshift(known("origin"));
  return verb === "push"
    ? ["push", ...when(force, "--force"), ...when(site.option("delete"), "--delete"), ...target]
    : [];
}

function gitWords(site: Site, verb: string): readonly Text[] {
  const { name, args, keywords } = site;
  const words = wordsIn(args);
  if (name.startsWith("isomorphic")) return isomorphicWords(site, verb);
  if (verb === "raw") return words;
  if (verb === "execute") return words.slice(1);
  if (/^delete-(?:local-branch(?:es)?|head)$/.test(verb))
    return [
      "branch",
      mayBeOn(site.option("force")) || literalOf(args[1]) === "true" ? "-D" : "-d",
      ...wordsIn(args.slice(0, 1)),
    ];
  if (verb === "push-tags") return ["push", "--tags", ...words];
  if (/\.(?:head|index)\.reset$/.test(name))
    return ["reset", ...when(site.option("working_tree"), "--hard"), ...given(site.optional(0, "commit"))];
  const force = when(site.option("force", "f"), "--force");
  if (name.endsWith(".Head.delete")) return ["branch", "-d", ...force, ...words.slice(1)];
  if (name.endsWith(".index.checkout"))
    return force.length > 0 ? ["checkout", "--", ...(args[0] ? wordsIn([args[0]]) : ["."])] : [];
  if (name.endsWith(".index.remove"))
    return mayBeOn(site.optional(1, "working_tree")) ? ["rm", "-r", ...force, "--", ...wordsIn(args.slice(0, 1))] : [];
  const head = /\.(?:heads|branches|refs)\.(\w+)\.checkout$/.exec(name)?.[1];
  if (head) return ["checkout", ...force, head];
  const remote = /\.remotes?(?:\.(\w+)|\(\))?\.(?:push|set_url)$/.exec(name);
  if (remote && verb === "set-url") return ["remote", verb, remote[1] ?? "origin", wordOf(site.arg(0, "new_url"))];
  if (remote)
    return [
      "push",
      ...flagsOf([...keywords].filter(([key]) => key !== "refspec")),
      remote[1] ?? "origin",
      ...given(site.optional(0, "refspec")),
    ];
  // simple-git takes the mode of these two without its dashes.
  const mode = name.startsWith("simple-git") ? literalOf(args[0]) : undefined;
  if (verb === "reset" && /^(?:hard|soft|mixed|merge|keep)$/.test(mode ?? ""))
    return [verb, `--${mode}`, ...words.slice(1)];
  if (verb === "clean" && name.startsWith("simple-git") && args[0]?.kind !== "list" && !mode?.startsWith("-"))
    return [verb, `-${mode ?? "f"}`, ...words.slice(1)];
  const isCommand = /^simple-git|\.(?:git|Git\(\))\.\w+$/.test(name) && GIT_COMMAND.test(verb);
  return isCommand ? [verb, ...flagsOf(keywords), ...words] : [];
}

/** Gives the folder of the repository. */
export function callGit(site: Site, verb: string): Datum {
  const opens = /^(?:repo|git|simple-git)$/.test(verb);
  const folder =
    site.option("dir", "baseDir") ?? (opens && site.args[0]?.kind !== "table" ? site.args[0] : undefined) ?? site.self;
  const words = opens ? [] : gitWords(site, verb);
  // A fresh clone is no repository of the user's.
  if (/^(?:clone-from|init)$/.test(verb) && site.name.startsWith("git.")) return { ...DATA };
  if (words.length > 0)
    (folder === DATA ? site.call : site.call.at(wordOf(folder))).run(["git", ...words], { detached: true });
  return opens && site.args.length > 0 && site.args[0] === DATA ? { ...DATA } : folder;
}

const DOCKER_VERBS: Readonly<Record<string, string>> = {
  remove: "rm",
  prune: "prune",
  kill: "kill",
  stop: "stop",
  restart: "restart",
  push: "push",
  leave: "leave",
};

/** A list of words, or a line for the shell. */
const commandIn = (command: Datum): readonly Text[] =>
  command.kind === "list" ? command.items.map(wordOf) : ["sh", "-c", wordOf(command)];

export function execInPod(site: Site): Datum {
  site.call.run(["kubectl", "exec", SOME_NAME, "--", ...commandIn(site.option("command") ?? DATA)], { detached: true });
  return DATA;
}

export function callDocker(site: Site, verb: string, part: (named?: Datum) => Datum): Datum {
  const nouns = site.name.toLowerCase().match(/container|volume|image|network|build|service|secret|config|node|swarm/g);
  const noun = verb === "push" ? "image" : nouns?.at(-1)?.replace("build", "builder");
  const run = (...words: readonly Text[]) => site.call.run(["docker", ...words], { detached: true });
  const action = DOCKER_VERBS[verb.split("-")[0] ?? ""];
  if (/^get(?:-|$)/.test(verb)) return part(site.arg(0));
  if (verb === "list") return someOf(part(DATA));
  const named = wordOf(site.args[0]?.kind === "plain" && verb !== "exec-run" ? site.args[0] : site.self);
  const name = named.kind === "known" ? named : SOME_NAME;
  if (verb === "exec-run") run("exec", name, ...commandIn(site.arg(0, "cmd")));
  else if ((verb === "run" && noun !== "image") || site.name.endsWith(".containers.create")) {
    const volumes = site.option("volumes");
    const mounts =
      volumes?.kind === "table"
        ? [...volumes.entries.keys()].map((source) => `${source}:/mnt`)
        : wordsIn(volumes ? [volumes] : []);
    run(
      "run",
      ...when(site.option("privileged"), "--privileged"),
      ...mounts.flatMap((mount) => ["-v", mount]),
      wordOf(site.arg(0, "image")),
      ...commandIn(site.optional(1, "command") ?? someOf()),
    );
  } else if (noun && action) {
    const flags =
      action === "rm" ? [...when(site.option("force"), "--force"), ...when(site.option("v"), "--volumes")] : [];
    run(noun, action, ...flags, ...(/^(?:prune|leave)$/.test(action) ? [] : [name]));
  }
  return part();
}
