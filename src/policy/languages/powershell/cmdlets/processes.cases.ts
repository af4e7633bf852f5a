import type { Cases } from "../../../catalogue/index.ts";

export const cases: Cases = {
  "Start-Process rm '-rf \"a b\"' -WorkingDirectory src": ["delete -r src/a b"],
  "Start-Process ls -RedirectStandardOutput a.txt": ["write a.txt"],
  "Start-Process ls -Verb RunAs": ["change-machine"],
  "Start-Process https://example.com": ["run", "fetch"],
  "Invoke-Item README.md": ["run", "load README.md"],
  "Get-Process node | Stop-Process": ["change-machine"],
  "$p = Start-Process ls -PassThru; $p | Wait-Process; Stop-Process $p.Id": ["stop-job"],
  "Stop-Process -Id (Get-NetTCPConnection -LocalPort 3000).OwningProcess": ["stop-dev-process"],
  "Stop-Process -Id (Get-NetUDPEndpoint -LocalPort 53).OwningProcess": ["change-machine"],
  "Stop-Process -Id (Get-NetTCPConnection).OwningProcess": ["change-machine"],
};
