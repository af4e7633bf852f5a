import { afterAll, expect, test } from "vitest";
import { makeMachine } from "../../../../../fixtures/machine.ts";
import { effectsOf, evaluateOn } from "../../../../../fixtures/notation.ts";
import { display } from "../../../effects/index.ts";

const SHOWS_SHELL = "v=(b c); probe $v\n";
const machine = makeMachine({
  "tools/in-zsh": `#!/usr/bin/env zsh\n${SHOWS_SHELL}`,
  "tools/in-bash": `#!/bin/bash\n${SHOWS_SHELL}`,
  "tools/.zshenv": SHOWS_SHELL,
  "tools/Makefile": "SHELL := /bin/zsh\nall:\n\tv=(b c); probe $$v\n",
  "tools/justfile": `set shell := ["zsh", "-cu"]\nall:\n  ${SHOWS_SHELL}`,
  "keys/credentials": "",
});
afterAll(() => machine.remove());

/** The arguments that `probe` may get, with `…` for what is not known. */
function probed(command, shell = "zsh") {
  const commands = evaluateOn(command, machine, { shell }).invocations.map(({ argv }) => argv.map(display));
  return [...new Set(commands.flatMap(([name, ...args]) => (name === "probe" ? args.join("·") : [])))];
}

test.each([
  ["a variable is not split", "v='b c'; probe $v ${=v}", "b c·b·c"],
  ["a command's output is split, but is no pattern", "probe $(echo 'b *')", "b·*"],
  ["an array gives its elements, without the empty ones", "v=(b '' c); probe $v \"$v\"", "b·c·b  c"],
  ["subscripts count from 1", "v=(b c d); probe $v[1] $v[-1] $v[2,3] $#v", "b·d·c·d·3"],
  ["text has subscripts too", "v=bcd; probe $v[2,3]", "cd"],
  ["text takes the place of an array", "v=(b c); v=d; probe $v", "d"],
  ["`^` gives each element the text around it", "v=(b c); probe x${^v}y x${v}y", "xby·xcy·xb·cy"],
  ["modifiers", "v=/b/c.d; probe $v:h $v:t $v:r $v:e ${v:t:u} ${v:s/c/e/}", "/b·c.d·/b/c·d·C.D·/b/e.d"],
  ["a modifier needs no braces", "b=main; probe $b:refs/x ${b}:refs/x $b:80", "mainefs/x·main:refs/x·main:80"],
  ["flags split and join", "v=b:c; probe ${(s.:.)v} ${(j:-:)${(s.:.)v}} ${(U)v}", "b·c·b-c·B:C"],
  ["braces come after variables", "n=3; probe {1..$n}", "1·2·3"],
  ["the last stage of a pipeline runs in the shell", "echo b | read v; probe $v", "b"],
  ["a pipe gets the output beside a redirect", "echo b >/dev/null | read v; probe $v", "b"],
  ["echo decodes escapes", "probe \"$(echo 'b\\tc')\" \"$(print -r 'b\\tc')\"", "b\tc·b\\tc"],
  ["a loop takes several variables", "for k v (b c d e) probe $k $v", "b·c", "d·e"],
  ["`path` is `PATH`", "path=(/bin /usr/bin); probe $PATH $path[2]", "/bin:/usr/bin·/usr/bin"],
  ["`$0` is a function's name", "show() { probe $0 }; show", "show"],
  ["a pattern without a match ends an `eval`", "v=b; eval ': *.none; v=c'; probe $v", "c", "b"],
  ["bash's own variables are not set", "probe /tmp/$BASHPID", "/tmp/…"],
  ["bash's own builtins do nothing", "v=(b); mapfile v <<<c; probe $v", "b"],
  ["a qualifier may be a part of the name", "probe keys/credential(s)", "keys/credential·keys/credentials"],
])("%s", (_, command, ...expected) => {
  expect(probed(command)).toEqual(expected);
});

test.each([
  [`zsh -fc '${SHOWS_SHELL}'`, "b·c"],
  [`echo '${SHOWS_SHELL}' | zsh`, "b·c"],
  ["tools/in-zsh", "b·c"],
  ["zsh tools/in-bash", "b·c"],
  ["ZDOTDIR=tools zsh -c true", "b·c"],
  ["make -C tools", "b·c"],
  ["cd tools && just", "b·c"],
  ["tools/in-bash", "b"],
  ["bash tools/in-zsh", "b"],
  [`sh -c '${SHOWS_SHELL}'`, "b"],
])("%j is read as the shell that runs it, whichever starts that", (command, expected) => {
  expect([probed(command, "bash"), probed(command, "zsh")]).toEqual([[expected], [expected]]);
});

test("a sourced file is read as the shell that sources it", () => {
  expect([probed(". tools/in-zsh", "bash"), probed(". tools/in-bash", "zsh")]).toEqual([["b"], ["b·c"]]);
});

test.each([
  "( echo $v[b); date; echo ] )",
  "((b')); date; ((c'))",
  "echo \"${v#'}$(date)'}\"",
  "( echo (b; date )",
  "echo b >>(date|sh)",
  ">notes if date; then date; fi",
  "{date}",
  "() { date }",
  "docker push $IMAGE:stable",
  "rm $'/\\0tmp'",
  "echo <1-9>",
])("what zsh cuts up differently from bash is not read as bash: %s", (command) => {
  expect(effectsOf(command, machine, { shell: "zsh" })).toContain("syntax-error");
});
