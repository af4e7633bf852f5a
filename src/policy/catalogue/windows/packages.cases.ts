import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "winget list": [],
  "winget search git": ["fetch"],
  "winget upgrade": ["fetch"],
  "winget upgrade --all": ["change-machine"],
  "winget install --id Git.Git": ["change-machine"],
  "choco --version": [],
  "choco source list": [],
  "choco install git -y": ["change-machine"],
  "scoop bucket list": [],
  "scoop uninstall git": ["change-machine"],
  "msiexec /i a.msi /qn": ["change-machine"],
};
