import {
  type Action,
  type Call,
  edit,
  type Family,
  flag,
  isNumeric,
  isOneOf,
  loose,
  only,
  ParsedArguments,
  type Program,
  prefixOf,
  program,
  readTree,
  strict,
  textOf,
  type Value,
  write,
} from "../core/index.ts";
import { changeByVerb, changesUnless, showsOrSets, verbs } from "./shapes.ts";

const isDevice = (path: Value, call: Call): boolean => /^\/dev\/(?!shm\/|null$)/.test(prefixOf(call.absolute(path)));
const isSize = (word: Value): boolean => isNumeric(word) || /^\d+[kmgt]$/i.test(textOf(word) ?? "");

/** On a device this is `action`. On an image file it is a write of that file. */
function alter(targets: readonly Value[], action: Action, call: Call): void {
  const device = targets.find((target) => isDevice(target, call));
  if (device) call.act(action, device);
  else for (const target of targets) if (!isSize(target)) call.write(target);
}

/** Each file system has options of its own, so a device counts wherever it stands. */
function formatter(): Program {
  const onImage = loose({
    inert: "-t= --type= -L= --label= -b= -E= -O= -m= -i= -d= -s= -S=",
    // For some file systems these take no value, and the word is the image.
    options: { "-T -U -N -n=": (word, call) => prefixOf(word).includes("/") && call.write(word), "--logfile=": edit },
    refine: ({ operands }, call) => alter(operands, "wipe-disk", call),
  });
  return {
    ...onImage,
    parse(argv, call, usual) {
      if (argv.some((word) => isDevice(word, call))) alter(argv, "wipe-disk", call);
      else usual(argv, call);
    },
  };
}

/** Alters its operands unless it has a `looking` option and no option that is not listed. */
function altersUnless(looking: string, inert: string, action: Action): Program {
  const spec = { inert, options: { [looking]: flag } };
  return {
    ...spec,
    parse(argv, call) {
      if (argv.length === 1 && isOneOf(argv[0], "--help --version -V")) return;
      const args = new ParsedArguments(spec, argv);
      if (args.given.length > 0 && args.unlisted === undefined && !args.uncertain) return;
      const hasFile = args.operands.some((operand) => !isSize(operand));
      if (hasFile) alter(args.operands, action, call);
      else call.act("change-machine");
    },
  };
}

const parted = (): Program =>
  program({
    inert: "-l --list -s --script -m --machine -j --json -f --fix -a= --align= -h -v -#",
    refine({ operands: [disk, ...commands] }, call) {
      const looks = "print p free all devices list unit u s B kB MB MiB GB GiB TB % compact align-check optimal quit";
      if (!disk || (commands.length > 0 && commands.every((word) => isOneOf(word, looks) || isNumeric(word)))) return;
      alter([disk], "wipe-disk", call);
    },
  });

const DISKUTIL_LOOKS = /^(?:list\w*|info|information|activity|verify\w+|help)$/;
const DISKUTIL_WIPES = /^(?:erase\w+|reformat|zerodisk|randomdisk|secureerase|\w+partitions?|partitiondisk|delete\w*)$/;

/** Its verbs ignore case. */
function diskutil(argv: readonly Value[], call: Call): void {
  const isGroup = (word: Value) => /^(?:quiet|apfs|ap|cs|corestorage|ar|appleraid)$/i.test(textOf(word) ?? "");
  const word = argv.find((candidate) => !isGroup(candidate));
  const verb = textOf(word)?.toLowerCase() ?? "";
  if (!word || DISKUTIL_LOOKS.test(verb)) return;
  if (DISKUTIL_WIPES.test(verb) && verb !== "deletesnapshot") call.act("wipe-disk", argv.at(-1));
  else changeByVerb(word, call);
}

const hdiutil = (): Program =>
  verbs({
    looks: "info imageinfo verify checksum isencrypted",
    subcommands: {
      "create convert makehybrid": program({
        singleDash: true,
        inert: "-volname= -format= -fs= -size= -type= -imagekey= -layout= -ov -quiet -verbose -iso -joliet -hfs",
        options: { "-srcfolder -srcdir=": readTree, "-o=": write },
        refine(args, call) {
          if (!args.has("-o")) for (const image of args.operands) write(image, call);
        },
      }),
    },
  });

const wipes = (): Program => only("wipe-disk");

const cryptsetup = (): Program =>
  verbs({
    looks: "status isLuks luksUUID luksDump benchmark",
    inert: "--type= -M= -c= --cipher= -s= --key-size= -h= --hash= -d= --key-file= --header= -S= --key-slot= --pbkdf=",
    options: { "--dump-master-key --dump-volume-key": (call) => call.act("show-credential", "a disk's key") },
    subcommands: {
      "luksFormat luksErase erase reencrypt": loose({
        refine: ({ operands }, call) => alter(operands.slice(0, 1), "wipe-disk", call),
      }),
    },
  });

const LVM_REPORTS = "lvs vgs pvs lvdisplay vgdisplay pvdisplay lvscan lvmdiskscan";
const LVM_WIPES = "pvcreate pvremove vgremove lvremove";

export const disks: Family = {
  "lsblk findmnt mountpoint findfs dumpe2fs xfs_info showmount": () => only(),
  blkid: () => loose({ options: { "-g --garbage-collect": "change-machine" } }),
  mount: () =>
    program({
      inert: "-l --show-labels -t= --types= -v --verbose -h -V",
      unlisted: "change-machine",
      refine({ operands }, call) {
        if (operands.length > 0) call.act("change-machine");
      },
    }),
  "umount fusermount swapoff eject partprobe kpartx fstrim growpart xfs_growfs mount.nfs mount.cifs": () =>
    loose({ help: "-h -V", always: "change-machine" }),
  swapon: () => ({
    inert: "-s --summary --show=? --noheadings --raw --bytes -h -V",
    unlisted: "change-machine",
    operands: ["change-machine"],
  }),
  losetup: () =>
    program({
      inert:
        "-a --all -l --list -j= --associated= -J --json -n --noheadings -O= --output= --raw -f --find --show -h -V",
      unlisted: "change-machine",
      refine({ operands }, call) {
        if (operands.length > 1 || operands.some((path) => !isDevice(path, call))) call.act("change-machine");
      },
    }),
  [`mkfs mkfs.ext2 mkfs.ext3 mkfs.ext4 mkfs.xfs mkfs.btrfs mkfs.vfat mkfs.fat mkfs.msdos mkfs.exfat mkfs.ntfs mkfs.f2fs
    mkfs.minix mkfs.jfs mkfs.reiserfs mkfs.hfsplus mkfs.udf mkfs.bcachefs mke2fs mkdosfs mkntfs mkexfatfs mkswap newfs
    newfs_apfs newfs_hfs newfs_msdos newfs_exfat blkdiscard nwipe`]: formatter,
  "fdisk gdisk cfdisk cgdisk": () =>
    altersUnless("-l --list -x --list-details -s --getsz -h", "-u=? --units=? -o= --output= --bytes -b=", "wipe-disk"),
  sfdisk: () =>
    altersUnless("-l --list -d --dump -J --json -s --show-size -F --list-free --verify -n --no-act", "-q", "wipe-disk"),
  sgdisk: () => altersUnless("-p --print -v --verify -L --list-types -O -i --info -P --pretend", "", "wipe-disk"),
  parted,
  wipefs: () =>
    program({
      inert:
        "-b --backup -f --force -i --noheadings -J --json -O= --output= -p --parsable -q --quiet -t= --types= -h -V",
      options: { "-a --all": flag, "-o --offset=": flag, "-n --no-act": flag },
      refine(args, call) {
        if (args.has("-a", "-o") && !args.has("-n")) alter(args.operands, "wipe-disk", call);
      },
    }),
  badblocks: () =>
    program({
      inert: "-s -v -f -b= -c= -p= -t= -e=",
      options: { "-w": flag, "-n": "change-machine", "-o=": write },
      refine(args, call) {
        if (args.has("-w")) alter(args.operands, "wipe-disk", call);
      },
    }),
  "fsck e2fsck fsck.ext4 fsck.vfat fsck.fat fsck_apfs fsck_hfs xfs_repair ntfsfix": () =>
    altersUnless("-n -N", "-f -v -t= -A", "change-machine"),
  "tune2fs resize2fs": () => altersUnless("-l -P", "", "change-machine"),
  hdparm: () => ({
    inert: "-I -i -t -T -C -g -H --direct -h -V",
    unlisted: "change-machine",
    options: {
      "--security-erase* --trim-sector-* --write-sector --make-bad-sector --sanitize-*": "wipe-disk",
    },
  }),
  smartctl: () =>
    changesUnless("-a --all -x --xall -i --info -H --health -A --attributes -c -l --log --scan -h", "-d= -j --json"),
  blockdev: () => changesUnless("--get* --report"),
  nvme: () =>
    verbs({
      looks: "list list-subsys smart-log id-ctrl id-ns error-log fw-log version",
      subcommands: { "format sanitize write write-zeroes delete-ns": wipes() },
    }),
  mdadm: () => ({
    inert: "-D --detail -E --examine -Q --query -s --scan -b --brief -v --verbose --detail-platform -h -V",
    unlisted: "change-machine",
    options: { "-C --create --zero-superblock": (call) => call.act("wipe-disk") },
  }),
  diskutil: () => ({ parse: diskutil }),
  hdiutil: () => strict("-plist -quiet -verbose", hdiutil()),
  asr: () =>
    strict("--source= --target= --erase --noprompt", verbs({ looks: "version", subcommands: { restore: wipes() } })),
  tmutil: () =>
    strict(
      "-X -m -t -d=",
      verbs({
        looks: `status version listbackups latestbackup listlocalsnapshots listlocalsnapshotdates destinationinfo
        isexcluded compare machinedirectory uniquesize calculatedrift`,
      }),
    ),
  [LVM_REPORTS]: () => only(),
  [LVM_WIPES]: wipes,
  "lvcreate lvextend lvreduce lvresize lvchange lvconvert lvrename vgcreate vgextend vgreduce vgchange pvresize pvmove":
    () => loose({ help: "-h", always: "change-machine" }),
  lvm: () =>
    strict(
      `-a -v -o= -O= -S= --all --options= --select= --noheadings --nosuffix --units= --separator= --reportformat=
        --segments`,
      verbs({ looks: `${LVM_REPORTS} version`, subcommands: { [LVM_WIPES]: wipes() } }),
    ),
  dmsetup: () => verbs({ looks: "ls info status deps version" }),
  zfs: () =>
    verbs({ looks: "list get diff holds version userspace groupspace", subcommands: { mount: showsOrSets() } }),
  zpool: () =>
    verbs({ looks: "list status get iostat history version", subcommands: { "create destroy labelclear": wipes() } }),
  btrfs: () =>
    verbs({
      looks: "version inspect-internal",
      subcommands: {
        "filesystem fi subvolume sub device dev scrub balance qgroup property": verbs({
          looks: "show df du usage list stats status get get-default",
        }),
      },
    }),
  cryptsetup,
};
