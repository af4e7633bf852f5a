import { type Family, loose, only, type Program, textOf } from "../core/index.ts";
import { changesUnless, verbs } from "./shapes.ts";

/** `dscl [options] DATASOURCE COMMAND`, where the command may have a dash or not. */
const dscl = (): Program => ({
  parse(argv, call) {
    const words = argv.map((word) => textOf(word)?.replace(/^-/, "") ?? "");
    const [, command] = words.filter((word) => !["q", "plist", "raw", "url"].includes(word));
    if (!/^(?:read|readall|readpl|list|ls|cat|search)$/.test(command ?? "")) call.act("change-machine");
    else if (words.some((word) => word.includes("ShadowHash"))) call.act("show-credential", "the password hashes");
  },
});

export const accounts: Family = {
  "useradd userdel usermod adduser deluser groupadd groupdel groupmod addgroup delgroup gpasswd newusers": () =>
    loose({ help: "-h", always: "change-machine" }),
  "chpasswd chsh chfn vipw vigr sysadminctl dseditgroup pwpolicy": () =>
    loose({ help: "-h", always: "change-machine" }),
  passwd: () => changesUnless("-S --status -h", "-a --all"),
  chage: () => changesUnless("-l --list -h", "-i"),
  visudo: () => changesUnless("-c --check -h -V", "-f= --file= -q -s"),
  lastlog: () => ({
    inert: "-u= --user= -t= --time= -b= --before=",
    options: { "-C --clear -S --set": "change-machine" },
  }),
  dscl,
  setcap: () => changesUnless("-v", "-q"),
  getcap: () => only(),
  homectl: () => verbs({ looks: "list inspect" }),
};
