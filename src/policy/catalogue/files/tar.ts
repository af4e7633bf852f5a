import {
  type Arguments,
  type Call,
  edit,
  excludingPaths,
  type Family,
  flag,
  isDash,
  known,
  load,
  type Program,
  prefixOf,
  program,
  type Role,
  read,
  remoteShell,
  splitAt,
  textOf,
  UNKNOWN,
  UNKNOWN_STREAM,
  type Value,
  write,
} from "../core/index.ts";
import { listedPaths } from "../text/input.ts";
import { archiveIn, extractInto, fillArchive, pack } from "./extraction.ts";

const INERT = `-a -B -G -h -i -j -J -l -m -M -n -o -p -q -R -s -S -U -v -w -W -y -z -Z --auto-compress --bzip2 --gzip
  --gunzip --xz --lzip --lzma --lzop --lz4 --zstd --compress --uncompress --verbose --dereference --hard-dereference
  --sparse --touch --verify --keep-newer-files --keep-directory-symlink --overwrite
  --overwrite-dir --unlink-first --preserve-permissions --same-permissions --same-owner --numeric-owner --preserve-order
  --same-order --acls --selinux --xattrs --anchored --ignore-case --wildcards --wildcards-match-slash --null --unquote
  --verbatim-files-from --recursion --one-file-system --ignore-zeros --ignore-failed-read --ignore-command-error --posix
  --clamp-mtime --full-time --utc --check-links --block-number --seek --incremental --delay-directory-restore --no-*
  --disable-copyfile --exclude-vcs --exclude-backups --exclude-caches --exclude-caches-all
  --exclude-caches-under --show-* --totals=? --checkpoint=? --occurrence=? --atime-preserve=? --backup=?
  --include= --exclude-tag= --exclude-tag-all= --exclude-tag-under=
  --xattrs-include= --xattrs-exclude= --owner= --group= --uid= --gid= --uname= --gname= --mode= --mtime= --sort=
  --format= --pax-option= --options= -b= --blocking-factor= --record-size= --tape-length= -V= --label= -K=
  --starting-file= -N= --newer= --after-date= --newer-mtime= --suffix= --warning= --quoting-style= --level=`;

const LETTERS_WITH_VALUES = "bCfFgHIKLNTVX";

/** In `tar cfz out.tgz src`, the first word is options, and their values follow in order. */
function withDashes(argv: readonly Value[]): readonly Value[] {
  const [first, ...rest] = argv;
  const letters = textOf(first) ?? "";
  if (!/^[A-Za-z]+$/.test(letters)) return argv;
  const options = [...letters].flatMap((letter) => [
    known(`-${letter}`),
    ...(LETTERS_WITH_VALUES.includes(letter) ? rest.splice(0, 1) : []),
  ]);
  return [...options, ...rest];
}

const runsCommand: Role = (command, call) => call.shell(command, { detached: true, stdin: UNKNOWN_STREAM });

interface Section {
  readonly call: Call;
  readonly members: Value[];
}

/** Each `-C` moves on from the last, for the names after it. */
function sectionsOf(args: Arguments, call: Call): Section[] {
  let section: Section = { call, members: [] };
  const sections = [section];
  let taken = 0;
  const takeOperands = (end: number): void => {
    for (; taken < end; taken++) section.members.push(args.operands[taken] ?? UNKNOWN);
  };
  for (const { names, value, position } of args.given) {
    takeOperands(position);
    if (names.includes("--add-file")) section.members.push(value);
    else if (names.includes("-T")) for (const path of listedPaths(value, call)) section.members.push(path);
    else if (names.includes("-C")) {
      section = { call: section.call.at(value), members: [] };
      sections.push(section);
    }
  }
  takeOperands(args.operands.length);
  return sections.map((each) => ({ ...each, members: each.members.filter((member) => !isDash(member)) }));
}

function extract(args: Arguments, sections: readonly Section[], call: Call): void {
  // Names that are absolute or rewritten can lead anywhere.
  const rewritesOutward = args.values("--transform").some((rule) => /\.\.(?!\*)/.test(textOf(rule) ?? ".."));
  if (args.has("-P") || rewritesOutward) call.write(UNKNOWN, { recursive: true });
  const top = args.value("--one-top-level");
  const renames = args.has("--strip-components", "--transform", "--one-top-level");
  const stripped = Number(args.has("--strip-components") ? textOf(args.value("--strip-components")) : 0);
  const strips = args.has("--transform", "--one-top-level") ? Number.NaN : stripped;
  const unpacks = { archive: archiveIn(args.value("-f"), call), strips, keepExisting: args.has("-k") };
  // With a slash, a pattern is tried against the names as they are in the archive.
  const excludes = args.values("--exclude").flatMap((pattern) => textOf(pattern)?.match(/^[^/]+$/)?.[0] ?? []);
  // BSD tar applies a `-C` to the names before it too, so the last section always counts.
  for (const section of sections.filter((each) => each.members.length > 0 || each === sections.at(-1))) {
    const directory = top && textOf(top) !== "" ? top : ".";
    extractInto(directory, renames ? [] : section.members, section.call, unpacks, excludes);
    if (args.has("--recursive-unlink")) section.call.delete(directory, { recursive: true });
  }
}

const tarOptions = (): Program =>
  program({
    help: "--usage",
    inert: INERT,
    options: {
      "-c --create": flag,
      "-r -u -A --append --update --catenate --concatenate": flag,
      "-x --extract --get": flag,
      "-t -d --list --diff --compare --test-label": flag,
      "--delete": flag,
      "--exclude=": flag,
      "--exclude-vcs-ignores": flag,
      "-k --keep-old-files --skip-old-files": flag,
      "-f --file=": flag,
      "--force-local": flag,
      "-C --directory --cd=": flag,
      "-T --files-from=": flag,
      "--add-file=": flag,
      "-X --exclude-from --exclude-ignore --exclude-ignore-recursive=": load,
      "-O --to-stdout": flag,
      "-P --absolute-names --absolute-paths": flag,
      "--no-recursion": flag,
      "--remove-files": flag,
      "--recursive-unlink": flag,
      "--strip-components --strip=": flag,
      "--transform --xform=": flag,
      "--one-top-level=?": flag,
      "-g --listed-incremental --index-file --volno-file=": edit,
      "--to-command=": runsCommand,
      // In bsdtar these take no value, so the word may be any other argument.
      "-H -L=": (word, call) =>
        /^(?:\d+\w?|gnu|oldgnu|pax|posix|ustar|v7)$/.test(textOf(word) ?? "") ||
        call.act("unknown-option", `${call.name} -H or -L`),
      "-I -F --use-compress-program --info-script --new-volume-script=": runsCommand,
      "--rsh-command --rmt-command=": remoteShell,
      "--checkpoint-action=": (action, call) => {
        const [name, command] = splitAt(action, "=") ?? [textOf(action), UNKNOWN];
        if (name === "exec" || name === undefined) runsCommand(command, call);
      },
    },
    refine(args, call) {
      const sections = sectionsOf(args, call);
      const changes = args.has("-c", "-r", "--delete");
      const prints = args.has("-O", "--to-command");
      for (const archive of args.values("-f")) {
        const host = args.has("--force-local") ? undefined : /^([^/:]{2,}):/.exec(prefixOf(archive))?.[1];
        if (host) call.act(changes ? "change-remote" : "fetch", `tar on ${host}`);
        else if (changes) (args.has("-c") ? write : edit)(archive, call);
        else (prints ? read : load)(archive, call);
      }
      if (args.has("-O") && args.has("-x")) {
        const members = sections.flatMap((section) => section.members);
        call.printMembers(archiveIn(args.value("-f"), call), members, args.values("--exclude"));
      }
      if (args.has("-x") && !prints) extract(args, sections, call);
      if (!args.has("-c", "-r")) return;
      const archive = args.value("-f");
      const how = {
        recursive: !args.has("--no-recursion"),
        removes: args.has("--remove-files"),
        into: archive && !isDash(archive) ? call.absolute(archive) : undefined,
        filter: !args.has("-X", "--exclude-vcs-ignores") && excludingPaths(args.values("--exclude")),
      };
      const packed = sections.flatMap((section) => pack(section.members, how, section.call));
      fillArchive(archive, packed, call);
    },
  });

export const tars: Family = {
  "tar gtar bsdtar gnutar": () => {
    const options = tarOptions();
    return { ...options, parse: (argv, call, usual) => usual(withDashes(argv), call) };
  },
};
