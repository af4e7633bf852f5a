import { type Family, load, read, splitAt, text, UNKNOWN, write, writeTree } from "../core/index.ts";

export const captures: Family = {
  tshark: () => ({
    inert:
      "-2 -D -l -n -p -q -Q -P -V -x -a= -c= -d= -e= -E= -f= -F= -i= -j= -J= -N= -O= -R= -s= -t= -T= -Y= -z= --display-filter= --color",
    help: "-h -v",
    options: {
      "-r --read-file=": read,
      "-w=": write,
      "--export-objects=": (target, call) => writeTree(splitAt(target, ",")?.[1] ?? UNKNOWN, call),
      // A few preferences name a file to write.
      "-o=": (preference, call) => {
        const [name = "", path] = splitAt(preference, ":") ?? [];
        if (path && name.endsWith("debug_file")) write(path, call);
      },
    },
  }),
  capinfos: () => ({ inert: "-a -A -c -d -e -E -H -i -l -M -r -s -t -T -u -x -y -z", help: "-h -v", operands: [load] }),
  editcap: () => ({ inert: "-r -d -A= -B= -F= -s= -t= -T=", help: "-h", operands: [read, write, text] }),
  mergecap: () => ({ inert: "-a -F= -s= -I=", help: "-h", options: { "-w=": write }, operands: [read] }),
};
