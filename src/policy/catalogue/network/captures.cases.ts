import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "tshark -r a.pcap -Y http -T fields -e http.host": ["read a.pcap"],
  "tshark -r a.pcap -w b.pcap --export-objects http,out -o tls.debug_file:tls.log": [
    "read a.pcap",
    "write b.pcap",
    "edit -r out",
    "write tls.log",
  ],
  "tshark -X lua_script:a.lua": ["unknown-option"],
  "capinfos a.pcap": ["load a.pcap"],
  "editcap -r a.pcap b.pcap 1-9": ["read a.pcap", "write b.pcap"],
  "mergecap -w all.pcap a.pcap": ["read a.pcap", "write all.pcap"],
};
