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
  /^(?:reset|clean|checkout|restore|push|stash|branch|tag|rebase|rm|remote|reflog|gc|filter-branch|update-ref|worktree)$/;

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
  const remote = /\.remotes\.(\w+)\.push$|\.remote\(\)\.push$/.exec(name);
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
};

export function callDocker(site: Site, verb: string, part: (named?: Datum) => Datum): Datum {
  const noun = site.name
    .toLowerCase()
    .match(/container|volume|image|network|builder/g)
    ?.at(-1);
  const run = (...words: readonly Text[]) => site.call.run(["docker", ...words], { detached: true });
  const action = DOCKER_VERBS[verb.split("-")[0] ?? ""];
  if (/^get(?:-|$)/.test(verb)) return part(site.arg(0));
  if (verb === "list") return someOf(part(DATA));
  if (verb === "run" && noun !== "image") {
    const volumes = site.option("volumes");
    const mounts =
      volumes?.kind === "table"
        ? [...volumes.entries.keys()].map((source) => `${source}:/mnt`)
        : wordsIn(volumes ? [volumes] : []);
    const command = site.optional(1, "command") ?? someOf();
    const words = command.kind === "list" ? command.items.map(wordOf) : ["sh", "-c", wordOf(command)];
    run(
      "run",
      ...when(site.option("privileged"), "--privileged"),
      ...mounts.flatMap((mount) => ["-v", mount]),
      wordOf(site.arg(0, "image")),
      ...words,
    );
  } else if (noun && action) {
    const name = wordOf(site.args[0]?.kind === "plain" ? site.args[0] : site.self);
    const flags =
      action === "rm" ? [...when(site.option("force"), "--force"), ...when(site.option("v"), "--volumes")] : [];
    run(noun, action, ...flags, ...(action === "prune" ? [] : [name.kind === "known" ? name : SOME_NAME]));
  }
  return part();
}
