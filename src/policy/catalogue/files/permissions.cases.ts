import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "chmod +x a": ["permissions a"],
  "chmod -x a": ["permissions a"],
  "chmod -R -w src": ["permissions -r src"],
  "chmod --reference=a b": ["permissions b"],
  "chmod -h 700 notes": ["permissions notes"],
  "chmod +a 'staff allow read' a": ["permissions a"],
  "chown -R me:staff src": ["permissions -r src"],
  "chown -h --reference=a notes": ["permissions notes"],
  "chattr -R -i +a src": ["permissions -r src"],
  "setfacl -Rm u:me:rw src": ["permissions -r src"],
  "setfacl --test -M acl src": ["load acl"],
  "setfacl --restore=acl": ["load acl", "permissions ?"],
  "xattr -l a": [],
  "xattr -dr com.apple.quarantine dist": ["permissions -r dist"],
  "xattr -w name value a": ["permissions a"],
  "xattr -c a": ["permissions a"],
  "setfattr -n user.x -v 1 a": ["permissions a"],
  "chcon -R -t httpd_sys_content_t dist": ["permissions -r dist"],
  "chcon -h --reference=a b": ["permissions b"],
  "chown -RL me src": ["permissions -r src", "permissions -r ?"],
};
