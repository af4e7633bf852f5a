import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "coqc -Q . Shop a.v -o a.vo": ["run", "read a.v", "write a.vo"],
  "coqtop -batch -l a.v < /dev/null": ["run"],
  "lean a.lean -o a.olean": ["run", "read a.lean", "write a.olean"],
  "lake -d src test": ["verify"],
  "forge test --allow-failure -w": ["run"],
  "forge script A.s.sol --broadcast": ["run", "change-remote"],
};
