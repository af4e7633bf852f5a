import type { Cases } from "../../../catalogue/index.ts";

export const cases: Cases = {
  "Set-Location src; ni a": ["create src/a"],
  "cd missing; ni a": ["create missing/a", "create a"],
  "cd missing && ni a": ["create missing/a"],
  "cd missing -ErrorAction Stop; ni a": ["create missing/a"],
  "$ErrorActionPreference = 'Stop'; cd missing; ni a": ["create missing/a"],
  "try { cd missing -ea Stop } catch { }; ni a": ["create missing/a", "create a"],
  "cd; ni a": ["create ~/a"],
  "cd.. && ni a": ["create ../a"],
  "cd - && ni a": ["create ?"],
  "Push-Location src; ni a; Pop-Location; ni b": ["create src/a", "create b"],
  "ni (Join-Path (Get-Location) src a)": ["create src/a"],
  "ni (Split-Path src\\lib\\a.ts); ni (Split-Path src\\lib\\a.ts -Leaf)": ["create src/lib", "create a.ts"],
  "Get-PSDrive": [],
  "New-PSDrive X FileSystem ~": ["unreadable"],
};
