import type { Cases } from "../../../catalogue/index.ts";

export const cases: Cases = {
  "'a', 'b' | ForEach-Object { ni \"$_.txt\" }": ["create a.txt", "create b.txt"],
  "1 | % { $p = 'a' } { ni $p } { ni b }": ["create a", "create b"],
  "'a' | % -Parallel { cd src; ni $_ }; ni b": ["create src/a", "create b"],
  "gci dist | % FullName | ri": ["delete dist/*"],
  "gci dist | Where-Object { $_.Extension -in '.a', '.b' } | ri": ["delete dist/*.a", "delete dist/*.b"],
  "gci dist | ? Name -match '^(a|b)$' | ri": ["delete dist/a", "delete dist/b"],
  "gci dist | ? Name -match 'a|b$' | ri": ["delete dist/*"],
  "gci dist | ? { $_.Name.EndsWith('.a') } | ri": ["delete dist/*.a"],
  "gci dist | ? Name -NotLike *.a | ri": ["delete dist/*"],
  "gci dist | Sort-Object Length | Select-Object -First 1 -ExpandProperty FullName | ri": ["delete dist/*"],
  'ni "a$(Get-Random)"; ni "b$((gci | Measure-Object).Count)"': ["create aN", "create bN"],
  'ni "a$(Get-Date -Format yyyyMMdd)"; ni "b$(New-Guid)"': ["create aN", "create bN"],
  "ni (Get-Date -Format ../yyyy)": ["create ?"],
  "Write-Output a b | ri": ["delete a", "delete b"],
  "'ni a' | Out-String | iex": ["create a"],
  "gc .env | Out-Null": ["load .env"],
  "gc .env | Format-Table | Write-Host": ["load .env", "read .env"],
  "$j = gc .env | ConvertTo-Json": ["load .env"],
  "$o = @{ Path = 'a' }; $o | Add-Member b 1; ri $o.Path": ["delete a", "delete ?"],
  "$w = New-Object IO.StreamWriter a.txt": ["write a.txt"],
};
