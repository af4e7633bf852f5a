import { type Family, loose, only, program, text, textOf, write } from "../core/index.ts";
import { sendFile } from "./transfer.ts";

const READING_SCRIPTS = /^(?:default|safe|banner|ssl-cert|ssl-enum-ciphers|http-title|http-headers|ssh-hostkey)$/;

export const diagnostics: Family = {
  "ping ping6 fping arping": () => only("fetch"),
  "traceroute traceroute6 tracepath tracert": () => only("fetch"),
  "nslookup host whois delv doggo": () => only("fetch"),
  drill: () => loose({ options: { "-w -q=": write, "-f=": sendFile }, always: "fetch" }),
  "dig mtr": () => loose({ options: { "-f -F --filename=": sendFile }, always: "fetch" }),
  "ssh-keyscan": () => loose({ options: { "-f=": sendFile }, always: "fetch" }),
  "speedtest speedtest-cli iperf iperf3": () =>
    loose({ options: { "--logfile -I --pidfile=": write, "-F --file=": sendFile }, always: "fetch" }),
  "ipcalc sipcalc": () => only(),
  nsupdate: () => only("change-remote"),

  nmap: () =>
    program({
      singleDash: true,
      inert: `-s* -P* -T* -v* -d* -p* -4 -6 -A -F -n -O -r -R -open -reason -traceroute -p= -e= -exclude= -host-timeout= -max-rate=
        -max-retries= -min-rate= -top-ports= -version-intensity= -script-args=`,
      options: { "-oN -oX -oG -oA -oS=": write, "-iL=": sendFile, "-script=": text },
      refine(args, call) {
        // Scripts range from reading a banner to guessing passwords.
        const intrusive = args.values("-script").some((names) => !READING_SCRIPTS.test(textOf(names) ?? ""));
        for (const target of args.operands) call.request(target, { changes: intrusive });
      },
    }),
};
