import type { Cases } from "../../../catalogue/index.ts";

export const cases: Cases = {
  "Get-Content README.md, src\\main.ts -Head 3": ["read README.md", "read src/main.ts"],
  "$settings = Get-Content .env": ["load .env"],
  "Get-Content .env": ["load .env", "read .env"],
  "Select-String a README.md": ["read README.md"],
  "sls a .env -Quiet": ["load .env"],
  "gci src | sls a": ["read src/*"],
  "Get-FileHash .env": ["load .env"],
  "Import-Csv a.csv; Import-Clixml a.xml": ["read a.csv", "read a.xml"],
  "Format-Hex a.bin; Select-Xml //a b.xml; Test-Json -Path c.json": ["read a.bin", "read b.xml", "read c.json"],
  "'{}' | Test-Json": [],
  "Set-Content -Value x a.txt": ["write a.txt"],
  "'x' | Add-Content a.txt": ["edit a.txt"],
  "Set-Item Env:GIT_PAGER 'rm -rf dist'": ["delete -r ?", "delete -r dist"],
  "Clear-Content README.md": ["write README.md"],
  "'x' | Out-File a.txt -Append": ["edit a.txt"],
  "'README.md' | Tee-Object a.txt | Remove-Item": ["write a.txt", "delete README.md"],
  "'README.md' | Tee-Object -Variable p; Remove-Item $p": ["delete README.md"],
  "1 | Export-Csv a.csv; 1 | Export-Clixml a.xml": ["write a.csv", "write a.xml"],
  "Export-Alias a.txt": ["write a.txt"],
  "Start-Transcript a.log": ["write a.log"],
};
