import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "robocopy src dist /E /NFL /R:1 /XD node_modules .git": ["load -r src", "write -r dist"],
  "robocopy src dist '*.ts' /LOG:a.log": ["load src/*.ts", "write dist/*.ts", "write a.log"],
  "robocopy src '..\\other' /mir": ["load -r src", "write -r ../other", "delete -r ../other/**/*"],
  "robocopy src '..\\other' /mir /l": [],
  "robocopy src dist /move /e": ["load -r src", "write -r dist", "delete -r src", "delete -r src/**/*"],
  "robocopy . '..\\other' .env": ["read .env", "write ../other/.env"],
  "robocopy /job:nightly": ["unreadable"],
  "xcopy src 'dist\\src' /s/e /i /y": ["load -r src", "write -r dist/src"],
  "xcopy 'src\\*.ts' dist": ["load src/*.ts", "write dist/*.ts"],
  "xcopy README.md dist": ["load README.md", "write dist/README.md"],
  "xcopy src dist /l": [],
};
