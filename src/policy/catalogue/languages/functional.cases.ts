import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "mix test --trace": ["verify"],
  "mix do deps.get, ecto.reset": ["install", "change-remote"],
  "elixir -e 'System.shell(\"rm a\")'": ["run", "delete a"],
  "elixirc a.ex": ["run", "read a.ex"],
  "runghc a.hs": ["run"],
  "rebar3 eunit": ["verify"],
  "gleam publish": ["change-remote"],
  "ghc --numeric-version": [],
  "ghc -outputdir out a.hs": ["run", "read a.hs", "edit -r out"],
  "stack test --file-watch": ["run"],
  "hlint --no-exit-code src": ["verify", "read src"],
  "hlint --refactor a.hs": ["edit -r a.hs"],
  "ormolu -m inplace a.hs": ["edit -r a.hs"],
  "dune runtest -w": ["run"],
  "opam switch list": [],
  "opam switch create 5.2": ["install"],
  "ocamlformat -i a.ml": ["edit -r a.ml"],
  "erl -noshell -eval 'halt().'": ["run"],
  "ghcup install ghc": ["change-machine"],
  "iex -S mix": ["run"],
};
