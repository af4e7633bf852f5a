import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "zig build test": ["verify"],
  "zig build -l": [],
  "zig build --watch -p out": ["run", "edit -r out"],
  "zig test a.zig -femit-bin=a": ["run", "write a"],
  "zig fmt --stdin": [],
  "lua -e 'os.execute(\"rm a\")'": ["run", "delete a"],
  "luac -p a.lua": ["verify", "read a.lua"],
  "luarocks install --tree rocks a": ["install", "edit -r rocks"],
  "luacheck src": ["verify", "read src"],
  "busted -l": [],
  "stylua -c src": ["verify", "read src"],
  "Rscript -e 'system.time(1); system(\"rm a\")'": ["run", "delete a"],
  "R CMD check .": ["verify"],
  "cobc -x a.cob -o a": ["run", "read a.cob", "write a"],
  "nim c -o:a a.nim": ["run", "read a.nim", "edit -r a"],
  "crystal spec": ["verify"],
  "racket -e '(+ 1 2)'": ["run"],
  "sbcl --script a.lisp": ["run"],
  "octave --eval 'disp(1)'": ["run"],
  "julia -L a.jl -e 'run(`rm a`)'": ["run", "delete a"],
};
