import {
  ANY_NAME,
  type Arguments,
  basename,
  type Call,
  concat,
  DOWNLOAD,
  display,
  edit,
  excludingPaths,
  type Family,
  type Filter,
  flag,
  isDash,
  joinPath,
  known,
  loose,
  type Program,
  prefixOf,
  program,
  remoteShell,
  shellLine,
  splitAt,
  text,
  textOf,
  type Value,
  withOrigin,
  wordsOf,
  write,
  writeTree,
} from "../core/index.ts";
import { changesHost, jumpHosts, sshConfig, sshOption } from "./ssh.ts";
import { hasInput, SERVER_NAME, sendInput } from "./transfer.ts";

/** `host:path`. A colon after a slash is part of a local name. */
function isRemote(place: Value): boolean {
  const shown = place.kind === "unknown" ? place.prefix + place.suffix : prefixOf(place);
  return /^[^/:]*:/.test(shown);
}

/** Only the part before the colon names the host, since the path may hold an `@` too. */
function contactRemotes(places: readonly Value[], call: Call): void {
  for (const place of places.filter(isRemote)) {
    const authority = /^(?:[^@/:]*@)?(?:\[[^\]]*\]|[^/:]+)(?=:(?!\/\/))/.exec(prefixOf(place))?.[0];
    call.contact(authority === undefined ? place : withOrigin(known(authority), place.origin));
  }
}

const endsInSlash = (path: Value): boolean => /\/\.?$|^\.$/.test(path.kind === "unknown" ? path.suffix : display(path));

function nameOf(source: Value): Value {
  const path = isRemote(source) ? (splitAt(source, ":")?.[1] ?? source) : source;
  return path.kind === "unknown" ? SERVER_NAME : basename(path);
}

interface Transfer {
  readonly recursive: boolean;
  /** Whether a source stands for what is in it, so that it lands in the target itself. */
  readonly spills?: (source: Value) => boolean;
  /** Files that the source lacks are deleted from the target. */
  readonly mirrors?: boolean;
  readonly moves?: boolean;
  /** Files that are there already stay as they are, or are kept under another name. */
  readonly keeps?: boolean;
  /** Patterns of files that are neither copied nor deleted. Without it, nothing is filtered. */
  readonly excludes?: readonly string[];
  readonly deletesExcluded?: boolean;
  /** The files below a folder that are sent. Without it, that cannot be told. */
  readonly filter?: Filter;
}

function landing(source: Value, target: Value, several: boolean, how: Transfer, call: Call): Value {
  if (how.spills?.(source)) return target;
  const isFolder =
    several || endsInSlash(target) || call.isDirectory(target) || (how.spills && call.isDirectory(source));
  return isFolder ? joinPath(target, nameOf(source)) : target;
}

/** Copies sources to the last operand, where any of them may be on another machine. */
function transfer(operands: readonly Value[], how: Transfer, call: Call): void {
  const [sources, target] = [operands.slice(0, -1), operands.at(-1)];
  const { recursive } = how;
  if (!target) return;
  if (sources.length === 0 && isRemote(target)) call.act("fetch", target);
  if (sources.length > 0 && isRemote(target)) call.act("change-remote", concat("an upload to ", target));
  for (const source of sources) {
    if (isRemote(source)) call.act(how.moves ? "change-remote" : "fetch", source);
    const path = isRemote(target) ? undefined : landing(source, target, sources.length > 1, how, call);
    if (how.moves && !isRemote(source)) call.delete(source, { recursive, keeps: true, into: path });
    if (!path) {
      if (!isRemote(source)) call.read(source, { use: "send", recursive, seeks: how.filter });
      continue;
    }
    // Otherwise the patterns start above the folder that the files land in.
    const excludes = how.excludes?.filter((pattern) => how.spills?.(source) || !/\/./.test(pattern));
    if (!isRemote(source)) call.copy(source, path, { recursive, keeps: how.keeps, excludes });
    else if (recursive) call.write(path, { recursive, mode: "edit", merges: true });
    else call.save(path, DOWNLOAD);
    if (how.mirrors)
      call.delete(joinPath(path, ANY_NAME), { recursive: true, excludes: how.deletesExcluded ? [] : excludes });
  }
}

/** The first rule that matches a file decides, so an `--exclude` is sure only ahead of the other kinds. */
function rsyncExcludes(args: Arguments): string[] | undefined {
  if (!args.has("--exclude", "--include", "--filter", "--ignore-existing")) return undefined;
  const rules = args.given.filter(({ names }) => /^--(?:exclude|include|filter)$/.test(names[0] ?? ""));
  const end = rules.findIndex(({ names }) => names[0] !== "--exclude");
  const patterns = rules.slice(0, end < 0 ? undefined : end).flatMap(({ value }) => textOf(value) ?? []);
  // These start an include, or clear the list.
  return patterns.some((pattern) => /^(?:\+ |!$)/.test(pattern)) ? [] : patterns;
}

function rsync(args: Arguments, call: Call): void {
  contactRemotes(args.operands, call);
  if (args.has("--dry-run")) {
    if (args.operands.some(isRemote)) call.act("fetch");
    return;
  }
  const how = {
    recursive: args.has("--recursive"),
    mirrors: args.has("--delete", "--delete-excluded"),
    moves: args.has("--remove-source-files"),
    keeps: args.has("--ignore-existing", "--backup"),
    excludes: rsyncExcludes(args),
    deletesExcluded: args.has("--delete-excluded"),
    filter: args.has("--filter") ? undefined : excludingPaths(args.values("--exclude")),
  };
  transfer(args.operands, { ...how, spills: endsInSlash }, call);
}

/** The commands of a batch session, one to a line. */
function runBatch(commands: string | undefined, call: Call): void {
  if (commands === undefined) {
    call.act("change-remote");
    return;
  }
  call.act("fetch");
  let local = call;
  for (const line of commands.split("\n")) {
    const [verb = "", ...words] = wordsOf(line.trim().replace(/^[-@]/, "").replace(/["']/g, ""));
    const [from, to] = words
      .filter((word) => !word.startsWith("-"))
      .map((word) => (word.startsWith("~/") ? call.home(word.slice(2)) : known(word)));
    if (verb.startsWith("!")) local.shell(line.slice(line.indexOf("!") + 1), { detached: true });
    else if (verb === "lcd" && from) local = local.at(from);
    else if (/^(?:m|re)?get$/.test(verb) && from) local.save(to ?? basename(from), DOWNLOAD);
    else if (!/^(?:#.*|l?ls|dir|cd|l?pwd|df|bye|exit|quit|)$/.test(verb)) call.act("change-remote");
    if (/^(?:m|re)?put$/.test(verb) && from)
      local.read(from, { use: "send", recursive: true, seeks: /\s-\w*r/i.test(line) && {} });
  }
}

const rcloneCopy = (how: Omit<Transfer, "recursive">): Program =>
  program({
    refine(args: Arguments, call) {
      const filter = args.has("--filter") ? undefined : excludingPaths(args.values("--exclude"));
      if (args.has("--dry-run")) call.act("fetch");
      else transfer(args.operands, { recursive: true, spills: () => true, filter, ...how }, call);
    },
  });

const rcloneDelete = (): Program =>
  program({
    refine(args: Arguments, call) {
      for (const place of args.operands) {
        if (args.has("--dry-run")) call.act("fetch");
        else if (isRemote(place)) call.act("change-remote");
        else call.delete(place, { recursive: true });
      }
    },
  });

export const remoteCopy: Family = {
  scp: () =>
    program({
      inert: "-3 -4 -6 -A -B -C -O -p -q -R -s -T -v -c= -i= -l= -P= -X=",
      options: { "-r": flag, "-o=": sshOption, "-F=": sshConfig, "-J=": jumpHosts, "-S -D=": remoteShell },
      refine(args, call) {
        contactRemotes(args.operands, call);
        transfer(args.operands, { recursive: args.has("-r"), filter: {} }, call);
      },
    }),

  sftp: () =>
    program({
      inert: "-4 -6 -A -a -C -f -N -p -q -r -v -B= -c= -i= -l= -P= -R= -X=",
      options: { "-b=": text, "-o=": sshOption, "-F=": sshConfig, "-J=": jumpHosts, "-S -D=": remoteShell },
      refine(args, call) {
        for (const place of args.operands.slice(0, 1))
          contactRemotes([isRemote(place) ? place : concat(place, ":")], call);
        const batch = args.value("-b");
        if (batch && !isDash(batch)) runBatch(call.fileText(batch), call);
        else if (hasInput(call)) runBatch(textOf(call.contents(call.stdin)), call);
        else if (args.operands.length === 2) transfer(args.operands, { recursive: false }, call);
        else call.act("change-remote");
      },
    }),

  "ftp lftp tftp ncftpput": () => loose({ inert: "-u= -e= -c= -f= -P=", refine: changesHost }),

  rsync: () =>
    program({
      inert: `-0 -4 -6 -8 -A -c -C -d -D -E -F -g -h -H -i -I -J -k -K -l -L -m -N -o -O -p -P -q -R -s -S -t -u -U -v -W -x -X -y -z
        --no-* --acls --append --append-verify --checksum --compress --copy-dirlinks --copy-links --copy-unsafe-links
        --cvs-exclude --delay-updates --devices --dirs --executability --existing --force --from0 --fuzzy --group --hard-links
        --fsync --human-readable --ignore-errors --ignore-missing-args --ignore-times --inplace --itemize-changes
        --keep-dirlinks --links --mkpath --numeric-ids --omit-dir-times --one-file-system --owner --partial --perms --progress
        --protect-args --prune-empty-dirs --quiet --relative --safe-links --size-only --sparse --specials --stats --times --update
        --verbose --whole-file --xattrs -B= --bwlimit= --chmod= --chown= --compare-dest= --compress-level= --contimeout=
        --copy-dest= --iconv= --info= --link-dest=
        --max-delete= --max-size= --min-size= --modify-window= --out-format= --password-file= --port= --suffix= --timeout=`,
      options: {
        "-r --recursive -a --archive": flag,
        "-n --dry-run --list-only": flag,
        "--delete --del --delete-before --delete-during --delete-delay --delete-after": flag,
        "--delete-excluded": flag,
        // A relative one lies in the target.
        "--partial-dir=": (folder, call) => prefixOf(folder).startsWith("/") && writeTree(folder, call),
        "--exclude=": flag,
        "--include --include-from=": flag,
        "--filter -f --exclude-from --files-from=": flag,
        "--ignore-existing": flag,
        "-b --backup": flag,
        "--remove-source-files": flag,
        "-e --rsh=": remoteShell,
        "--rsync-path=": "change-remote",
        "--log-file --write-batch --only-write-batch=": write,
        "--backup-dir -T --temp-dir=": writeTree,
        "--daemon": "change-machine",
      },
      refine: rsync,
    }),

  rclone: () => ({
    inert: `-c -i -L -P -q -R -u -v --s3-* --drive-* --no-* --checksum --create-empty-src-dirs --fast-list --ignore-existing --json
        --progress --recursive --size-only --update --verbose --bwlimit= --checkers= --config=
        --log-level= --stats= --transfers=`,
    options: {
      "-n --dry-run": flag,
      "--exclude=": flag,
      "--filter --include --exclude-from --max-age --min-age --max-depth=": flag,
      "--log-file=": edit,
      "--password-command=": shellLine,
    },
    sharesOptions: true,
    subcommands: {
      "ls lsd lsl lsf lsjson size about ncdu": "fetch",
      tree: loose({ options: { "-o --output=": write }, always: "fetch" }),
      "md5sum sha1sum hashsum": loose({ options: { "--output-file=": write }, always: "fetch" }),
      check: loose({
        options: { "--combined --differ --error --match --missing-on-dst --missing-on-src=": write },
        always: "fetch",
      }),
      "version listremotes help": "inspect",
      cat: {
        operands: [(place, call) => (isRemote(place) ? call.request(place) : call.read(place, { recursive: true }))],
      },
      "copy copyto": rcloneCopy({}),
      "sync bisync": rcloneCopy({ mirrors: true }),
      "move moveto": rcloneCopy({ moves: true }),
      "delete deletefile purge rmdir rmdirs": rcloneDelete(),
      rcat: {
        parse(_argv, call) {
          sendInput(call);
          call.act("change-remote");
        },
      },
      config: loose({
        subcommands: { "show dump": "show-credential", "file paths redacted": "inspect" },
        otherSubcommand: "change-machine",
      }),
      "mount selfupdate": "change-machine",
    },
    otherSubcommand: "change-remote",
  }),
};
