import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "binwalk fw.bin": ["read fw.bin"],
  "binwalk -Me -C out -f scan.log fw.bin": ["read fw.bin", "write scan.log", "edit -r out/_fw.bin.extracted"],
  "binwalk --dd='zip:zip:rm /etc/hosts' fw.bin": ["read fw.bin", "edit -r _fw.bin.extracted", "delete /etc/hosts"],
  "foremost -t jpg -i disk.img -o found": ["read disk.img", "edit -r found"],
  "icat -o 2048 disk.img 12": ["read disk.img"],
  "tsk_recover -e disk.img found": ["read disk.img", "edit -r found"],
  "isoinfo -l -i a.iso": ["read a.iso"],
  "genisoimage -r -o a.iso src": ["read -r src", "write a.iso"],
  "unsquashfs -d root a.sqsh": ["read a.sqsh", "edit -r root"],
  "unsquashfs -ll a.sqsh": ["read a.sqsh"],
  "ssdeep -r src": ["load -r src"],
  "john --wordlist=words.txt --pot=a.pot hashes.txt": ["read words.txt", "edit a.pot", "read hashes.txt", "run"],
  "john /etc/shadow": ["read /etc/shadow", "run"],
  "zip2john a.zip": ["read a.zip"],
  "hashcat -m 0 -a 3 -r a.rule -o found.txt hashes.txt '?d?d'": [
    "load a.rule",
    "edit found.txt",
    "read hashes.txt",
    "run",
  ],
  "fcrackzip -uD -p words.txt a.zip": ["read words.txt", "read a.zip", "run"],
};
