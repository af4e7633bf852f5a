import type { Cases } from "../../../catalogue/index.ts";

export const cases: Cases = {
  "Set-Variable p a; ni $p": ["create a"],
  "Set-Variable home dist -Force; ni $home/a": ["create dist/a", "create ~/a"],
  "$p = 'a'; Remove-Variable p; ni \"$p/b\"": ["create a/b", "create /b"],
  "$p = 'a'; ni (Get-Variable p -ValueOnly)": ["create a"],
  "$p = 'a'; (Get-Variable p).Value = '~/b'; ni $p": ["unreadable", "create a"],
  "Set-Alias make New-Item; make a": ["create a", "run"],
  "Set-ExecutionPolicy Bypass Process": [],
  "Set-ExecutionPolicy Bypass": ["change-machine"],
  "Get-Command git; help ls; Start-Sleep 1": [],
  "Set-Clipboard a": ["run"],
};
