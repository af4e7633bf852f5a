import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "ping -c 3 example.com": ["fetch"],
  "traceroute example.com": ["fetch"],
  "nslookup -type=mx example.com": ["fetch"],
  "dig +short -f names.txt": ["fetch", "send names.txt"],
  "ssh-keyscan -f hosts": ["fetch", "send hosts"],
  "iperf3 -c example.com -F data --logfile log": ["fetch", "send data", "write log"],
  nsupdate: ["change-remote"],
  "nmap -sV -p 80 -oN scan.txt -iL hosts example.com": ["fetch", "write scan.txt", "send hosts"],
  "nmap --script vuln example.com": ["change-remote"],
  "ipcalc 10.0.0.0/24": [],
  "iperf3 -s --pidfile ~/notes/pid": ["fetch", "write ~/notes/pid"],
  "drill -w /etc/answer -f query example.com": ["fetch", "write /etc/answer", "send query"],
};
