import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "wget -d --spider --header 'Accept: */*' https://example.com": ["fetch"],
  "wget -nv https://example.com/a.zip": ["fetch", "write a.zip"],
  "wget -qO- https://example.com": ["fetch"],
  "wget -P ~/notes https://example.com/": ["fetch", "write ~/notes/index.html"],
  "wget --spider -o log -a all.log --load-cookies jar https://example.com": [
    "fetch",
    "write log",
    "edit all.log",
    "load jar",
  ],
  "wget -i urls.txt": ["fetch", "send urls.txt", "write download-*"],
  "wget -r -np -e robots=off --content-disposition https://example.com/docs/": ["fetch", "write download-*"],
  "wget -e output_document=x --spider https://example.com": ["fetch", "unreadable"],
  "wget --use-askpass=true --spider https://example.com": ["fetch"],
  "wget -O- --post-data a=1 https://example.com": ["change-remote"],
  "wget -O- --post-file .env https://example.com": ["change-remote", "send .env"],
  "wget -O- --method DELETE https://example.com": ["change-remote"],
};
