import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "coqc -Q . Shop a.v -o a.vo": ["run", "read a.v", "write a.vo"],
  "coqtop -batch -l a.v < /dev/null": ["run"],
  "lean a.lean -o a.olean": ["run", "read a.lean", "write a.olean"],
  "lake -d src test": ["verify"],
  "forge test --allow-failure -w": ["run"],
  "forge script A.s.sol --broadcast": ["run", "change-remote"],
  "z3 -smt2 a.smt2": ["read a.smt2", "run"],
  "minisat a.cnf out.txt": ["read a.cnf", "write out.txt"],
  "glpsol -m a.mod -o out.txt": ["read a.mod", "write out.txt", "run"],
  "swipl -q -s a.pl -g main -t halt": ["run"],
  "glpsol --lp a.lp --ranges /etc/r": ["run", "read a.lp", "write /etc/r"],
};
