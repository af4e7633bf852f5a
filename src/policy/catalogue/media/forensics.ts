import {
  basename,
  concat,
  display,
  edit,
  type Family,
  flag,
  joinPath,
  known,
  load,
  loose,
  program,
  read,
  readTree,
  text,
  textOf,
  UNKNOWN,
  write,
  writeTree,
} from "../core/index.ts";

const SLEUTH_KIT = "-f= -i= -b= -o=";

export const forensics: Family = {
  binwalk: () =>
    program({
      inert:
        "-B -A -b -I -E -F -N -W -G -i -U -t -q -v -M -r -V --signature --opcodes --entropy --matryoshka --rm --quiet --term --verbose --run-as= -R= --raw= -x= --exclude= -y= --include= -d= --depth= -j= -n= -l= --length= -o= --offset=",
      help: "-h",
      options: { "-e --extract -z --carve": flag, "-D --dd=": text, "-C --directory=": text, "-f --log=": write },
      operands: [read],
      refine(args, call) {
        if (!args.has("-e", "-z", "-D")) return;
        // A rule is `type:extension:command`.
        for (const rule of args.values("-D")) {
          const [, , ...command] = textOf(rule)?.split(":") ?? [];
          if (rule.kind !== "known" || command.length > 0)
            call.shell(rule.kind === "known" ? command.join(":") : UNKNOWN, { detached: true });
        }
        for (const file of args.operands)
          writeTree(joinPath(args.value("-C") ?? ".", concat("_", basename(file), ".extracted")), call);
      },
    }),
  foremost: () =>
    program({
      inert: "-d -T -v -q -Q -w -a -t= -b= -k= -s=",
      help: "-h -V",
      options: { "-i -c=": read, "-o=": text },
      operands: [read],
      refine: (args, call) => writeTree(args.value("-o") ?? known("output"), call),
    }),
  "fls icat ils istat ifind ffind fsstat mmls mmstat mmcat blkls blkcat blkstat img_stat": () =>
    loose({ inert: SLEUTH_KIT, operands: [read, text] }),
  tsk_recover: () =>
    program({
      inert: `${SLEUTH_KIT} -v -a -e -d=`,
      help: "-V",
      refine({ operands }, call) {
        for (const image of operands.slice(0, -1)) read(image, call);
        for (const folder of operands.slice(-1)) writeTree(folder, call);
      },
    }),
  isoinfo: () => ({ inert: "-d -f -l -p -R -J -j= -T= -N= -x=", help: "-h -help -version", options: { "-i=": read } }),
  "genisoimage mkisofs": () => ({
    singleDash: true,
    help: "-version -help",
    inert:
      "-r -R -J -l -v -quiet -joliet -joliet-long -rock -V= -volid= -A= -b= -c= -m= -x= -no-emul-boot -boot-load-size= -input-charset= -iso-level=",
    options: { "-o -output=": write },
    operands: [readTree],
  }),
  unsquashfs: () =>
    program({
      singleDash: true,
      help: "-v -version -h -help",
      inert: "-q -quiet -n -no-progress -no -no-xattrs -i -info -f -force -p= -processors= -o= -offset=",
      options: { "-d -dest=": text, "-l -ls -ll -lls -lln -lc -llc -s -stat -cat": flag },
      operands: [read, text],
      refine(args, call) {
        if (!args.has("-l")) writeTree(args.value("-d") ?? known("squashfs-root"), call);
      },
    }),
  "yara ssdeep": () =>
    loose({ inert: "-t= -i=", operands: [(path, call) => call.read(path, { use: "load", recursive: true })] }),
  // These print the passwords behind the hashes that they are given, so a file of hashes counts as shown.
  john: () => ({
    singleDash: true,
    inert:
      "-format=? -format:* -show=? -single -rules=? -incremental=? -mask= -fork= -users= -min-length= -max-length= -max-run-time= -stdin -stdout=? -test=? -list= -status=?",
    options: {
      "-w -wordlist=?": (path, call) => (textOf(path) === "" ? undefined : read(path, call)),
      "-pot=": edit,
    },
    operands: [read],
    always: "run",
  }),
  "zip2john rar2john 7z2john 7z2john.pl pdf2john pdf2john.pl ssh2john keepass2john office2john unshadow": () => ({
    operands: [read],
  }),
  hashcat: () => ({
    inert: `-m= --hash-type= -a= --attack-mode= -w= -D= -d= -O -I -b -i -1= -2= -3= -4= --benchmark --force --quiet --show --left --username
        --stdout --status --status-timer= --runtime= --increment --increment-min= --increment-max= --outfile-format= --potfile-disable`,
    help: "-h -V",
    options: { "-o --outfile --potfile-path --debug-file=": edit, "-r --rules-file=": load },
    // A mask such as `?d?d` is no file.
    operands: [(word, call) => (display(word).includes("?") ? undefined : read(word, call))],
    always: "run",
  }),
  fcrackzip: () => ({
    inert: "-v -b -D -u -c= -l= -m= --verbose --brute-force --dictionary --use-unzip --charset= --length=",
    help: "-h",
    options: { "-p --init-password=": read },
    operands: [read],
    always: "run",
  }),
};
