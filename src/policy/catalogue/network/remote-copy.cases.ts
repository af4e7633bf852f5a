import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "scp -r dist example.com:/srv": ["change-remote", "send -r dist"],
  "scp -o Port=22 -F none -S true example.com:/var/log/app.log .": ["fetch", "write app.log"],
  "sftp -o Port=22 -F none -S true example.com": ["change-remote"],
  "sftp -b batch example.com": { files: { batch: "cd /var/log\nget a.log\nbye\n" }, effects: ["fetch", "write a.log"] },
  "echo 'put README.md' | sftp example.com": ["fetch", "change-remote", "send -r README.md"],
  "lftp example.com": ["change-remote"],
  "rsync -avz -e 'ssh -p 2222' dist/ example.com:/srv": ["change-remote", "send -r dist"],
  "rsync -a example.com:/srv/data/ data": ["fetch", "edit -r data"],
  "rsync -ab --ignore-existing --include a --exclude b -f '- c' dist/ ~/notes": ["load -r dist", "write -r ~/notes"],
  "rsync -a --delete-excluded dist/ ~/notes": ["load -r dist", "write -r ~/notes", "delete -r ~/notes/*"],
  "rsync -an --delete dist/ ~/notes": [],
  "rsync -a --delete dist/ ~/notes": ["load -r dist", "write -r ~/notes", "delete -r ~/notes/*"],
  "rsync --remove-source-files README.md example.com:": ["change-remote", "send README.md", "delete README.md"],
  "rsync --rsync-path 'sudo rsync' --log-file log -T parts example.com:/srv": [
    "change-remote",
    "fetch",
    "write log",
    "edit -r parts",
  ],
  "rsync --daemon": ["change-machine"],
  "rclone ls store:bucket --log-file log --password-command true": ["fetch", "edit log"],
  "rclone sync dist store:bucket": ["change-remote", "send -r dist"],
  "rclone purge -n store:bucket": ["fetch"],
  "rclone config show": ["show-credential"],
};
