import {
  countedLines,
  type Family,
  flag,
  generated,
  linesStream,
  lineWithFields,
  load,
  loose,
  type Program,
} from "../core/index.ts";

const checksum = (): Program =>
  loose({
    inert: "-a= --algorithm= -l= --length=",
    options: { "-c --check --tag --base64 --raw": flag },
    operands: [load],
    refine(args, call) {
      if (args.has("-c") || ["cksum", "md5"].includes(call.name)) return;
      const line = lineWithFields(" ", generated("+([0-9a-f])"));
      const [file = call.stdin.kind === "file" ? call.stdin.path : undefined, other] = args.operands;
      const isSure = !other && (!file || (call.exists(file) && !call.isDirectory(file)));
      call.print(isSure ? countedLines(line, "one") : linesStream([line]));
    },
  });

export const checksums: Family = {
  "md5sum sha1sum sha224sum sha256sum sha384sum sha512sum shasum b2sum b3sum xxhsum md5 cksum sum crc32": checksum,
};
