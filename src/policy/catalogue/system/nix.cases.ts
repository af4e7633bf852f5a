import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "nix build -o ~/result": ["run", "write ~/result"],
  "nix develop -c rm -rf dist": ["run", "delete -r dist"],
  "nix run .#app": ["run"],
  "nix run nixpkgs#hello": ["run-package"],
  "nix flake check": ["verify"],
  "nix profile install nixpkgs#jq": ["change-machine"],
  "nix-build -A app -o out": ["run", "write out"],
  "nix-shell --run 'rm a'": ["run", "delete a"],
  "nix-shell -p jq": ["run-package"],
  "nix-env -qa": [],
  "nix-env -iA nixpkgs.jq": ["change-machine"],
  "nix-store -q --roots result": [],
  "nix-channel --list": [],
  "nix-collect-garbage -d": ["change-machine"],
  "nixos-rebuild switch": ["change-machine"],
};
