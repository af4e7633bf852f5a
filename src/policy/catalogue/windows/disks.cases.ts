import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "format D: /q /y": ["wipe-disk"],
  "format src": ["unknown-program"],
  "echo 'list disk' | diskpart": [],
  "printf 'select disk 1\\nclean\\n' | diskpart": ["wipe-disk"],
  diskpart: ["unreadable", "change-machine"],
  "vssadmin list shadows": [],
  "vssadmin delete shadows /all": ["change-machine"],
  "wbadmin delete catalog": ["change-machine"],
  "bcdedit /enum all": [],
  "bcdedit /set safeboot minimal": ["change-machine"],
  "chkdsk C:": [],
  "chkdsk C: /f": ["change-machine"],
  "manage-bde -protectors -get C:": ["show-credential"],
  "fsutil volume diskfree C:": [],
  "fsutil file setzerodata offset=0 length=9 a": ["change-machine"],
  "bcdboot 'C:\\Windows'": ["change-machine"],
  "diskpart /s plan.txt": {
    files: { "plan.txt": "select volume 2\r\nassign letter=E\r\n" },
    effects: ["change-machine"],
  },
};
