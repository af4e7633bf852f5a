import { afterAll, expect, test } from "vitest";
import { makeMachine } from "../../../../fixtures/machine.ts";
import { effectsOf, evaluateOn } from "../../../../fixtures/notation.ts";
import { display } from "../../effects/index.ts";

const machine = makeMachine();
afterAll(() => machine.remove());

/** The arguments that `probe` may get, with `…` for what is not known. */
const probed = (command, options = {}) => [
  ...new Set(
    evaluateOn(command, machine, options)
      .invocations.map(({ argv }) => argv.map(display))
      .flatMap(([name, ...args]) => (name === "probe" ? args.join("·") : [])),
  ),
];

test.each([
  "echo $(( '$(date)' ))",
  "v['$(date)']=1",
  "[[ 'v[$(date)]' -gt 1 ]]",
  "printf -v 'v[$(date)]' b",
  "v='w[$(date)]'; echo $((v))",
  "v='$(date)'; echo ${v@P}",
  "v=(0 'w[$(date)]'); ((v[0] = 1)); echo $((v[1]))",
  "eval echo *",
  "ls >& 'b$(date)'",
  "v=(0); declare -A v; v['$(date)']=1",
  'eval "echo \\$$((1 + $$))"',
])("text that bash evaluates later is unreadable: %s", (command) => {
  expect(effectsOf(command, machine)).toContain("unreadable");
});

test.each([
  ["braces expand", "probe b{1,2} {08..10}", "b1·b2·08·09·10"],
  ["`local` fails outside a function", "v=b; local v=c; probe $v", "b"],
  ["braces undo a declaration's assignment", "export v={b,c}; probe $v", "c"],
  ["an element is replaced in its place", 'v=(echo rm b); v[0]=env; probe "${v[@]}"', "env·rm·b"],
  ["the order of a sparse array is not claimed", 'v=(echo rm); v[n]=env; probe "${v[@]}"', "…"],
  ["known text splits around unknown text", 'v="b c$(tool) d"; probe $v', "b·c…·d"],
  ["only the first word keeps a prefix", 'for v in src/$(tool); do probe "$v"; done', "…"],
  ["a backslash from a variable may or may not be an escape", "v='b\\*'; probe $v", "b…"],
  ["a tilde after a second `=` stays", "v=b=~; probe $v", "b=~"],
  ["a redirect can fail a compound command", "v=b; { v=c; ls; } <missing; probe $v", "c", "b"],
  ["a redirect can silence a command", "probe $(echo b <missing)/", "…/"],
  ["a process substitution prints", 'probe "$(: >(echo b))/"', "…/"],
  ["an arithmetic error skips the rest of its line", "v=b; : $((1/0)); v=c\nprobe $v", "c", "b"],
  ["sound arithmetic does not", "v=b; n=2; : $((6 / n + 1)); v=c\nprobe $v", "c"],
  ["a read-only variable skips the rest of its line", "readonly w; v=b; w=1; v=c\nprobe $v", "c", "b"],
  ["an error ends a substitution", 'probe "$(: ${missing:?}; echo b)/"', "…/"],
  ["a temporary assignment may be exported for good", "v=b; v=c export v; probe $v", "…"],
  ["a number stays unknown through eval", "eval probe $((2 + 3))", "N"],
  ["also inside quotes", `eval "probe 'b$((2 + 3))'"`, "bN"],
  ["and through a trap", 'trap "probe $$" EXIT', "N"],
  ["a run-time divisor may be zero", "v=b; : $((1 / $#$?)); v=c\nprobe $v", "c", "b"],
  ["so may a difference", "v=b; : $((1 / (2 - 2))); v=c\nprobe $v", "c", "b"],
  ["a product of positive numbers may not", "v=b; : $(($$ / (8 * 1024))); v=c\nprobe $v", "c"],
  ["a user without a home folder may not exist", "probe ~nosuchuser/b", "…/b"],
  ["a format is used once for each word", 'printf -v v %d $(tool) 7; probe "$v"', "…7"],
  ["a branch may export a temporary variable", "v=b; f() { ls || export v; }; v=c f; probe $v", "b", "…"],
  ["printing can kill a subshell", "v=b; (echo) && v=c; probe $v", "c", "b"],
  ["printing to a closed descriptor fails", "v=b; { echo && v=c; probe $v; } >&-", "c", "b"],
  ["a loop repeats its output", 'probe "$(while tool >/dev/null; do echo b; done)"', "…"],
  ["an unquoted list is joined with IFS, then split", "v=(b '' c); IFS=:; probe ${v[@]}", "b··c"],
  ["a trimmed list is not claimed under an empty IFS", "v=(ab ac); IFS=; probe ${v[@]#a}", "…"],
  ["under `set -u` arithmetic needs its variables", 'set -u; probe "$(echo b$((w)))/"', "…/"],
  ["and so does a length", 'set -u; probe "$(echo b${#w})/"', "…/"],
  ["locals that look alike may hide different values", "f() { ls && v=c; local v=d; }; v=b; f; probe $v", "b", "c"],
  ["`$_` after a declared array is not claimed", "declare -a v=(b); probe $_", "…"],
  ["a list that starts with an empty word may be empty", "v=('' $(tool)); probe \"${v[*]:+b}\"", "…"],
  ["a child may not get what may be exported", "v=b; v=c read v; v=d; bash -c 'probe \"$v\"'", "…"],
  ["a read-only variable cannot be unset", "readonly w=1; v=b; unset w && v=c; probe $v", "b", "c"],
  ["`shift` may run out of words", "set -- $(tool); v=b; shift && v=c; probe $v", "b", "c"],
  ["`nullglob` can remove a word with known text", "shopt -s nullglob; probe b$(tool)", "…"],
  ["a declaration can fail", "readonly w; v=b; export w=1 && v=c; probe $v", "b", "c"],
  ["so can `read`", "readonly w; v=b; read w <<<1 && v=c; probe $v", "b", "c"],
  ["and a loop's assignment", "readonly w; v=b; for w in 1; do v=c; done; probe $v", "b", "c"],
  ["`read` may fail at a backslash", "v=b; read w <<<$$'\\' && v=c; probe $v", "b", "c"],
  [
    "`declare -g` passes a local by",
    "f() { local v=c; declare -g v=d; probe 1 $v; }; v=b; f; probe 2 $v",
    "1·…",
    "2·…",
  ],
  ["a local may inherit a temporary value", 'f() { local v; probe "$v"; }; v=c f', "…"],
  ["unsetting a temporary variable uncovers the old one", 'f() { unset v; probe "$v"; }; v=b; v=c f', "…"],
  ["`cd` needs the folder before `..`", "v=b; cd missing/.. && v=c; probe $v", "b", "c"],
  ["a star beside a number is live without quotes", "v=$$'*'; probe $v", "…"],
  ["trimming may leave nothing of a number", 'v=$$; probe "b${v%?}"', "b…"],
  ["text joins only the ends of a glob's matches", 'set -- *; probe "b$@"', "b…"],
  ["also after they are printed", "probe dist/$(echo *)", "dist/…"],
  ["but one match is one word", "for v in *.js; do probe dist/$(echo $v); done", "dist/*.js"],
  ["`nullglob` may leave nothing to print", 'shopt -s nullglob; probe "$(echo b*)/"', "…/"],
  ["a slash right after `//` is the pattern", "v=b/c/d; probe ${v////-} ${v///c}", "b-c-d·b/d"],
  ["beside `$@`, a trimmed `$*` splits", 'set -- b c; probe "$@${*%d}"', "b·c…"],
  ["matches that may be missing are still matches", "shopt -s nullglob; echo *.js | xargs probe", "*.js"],
  ["a list of empty words may not be empty", `set -- '' ''; probe "\${*:-""}"`, "…"],
  ["rewritten matches are still several", 'set -- *; probe "b${@/a}c"', "b…c"],
  ["and so are those in a variable", 'v="dist/$(echo *)"; probe $v', "dist/…"],
  ["an error ends a temporary assignment too", "f() { : $((1/0)); }; v=b; v=c f\nprobe $v", "b"],
  ["bash may fail to reread a substitution", "v=b; : $(ls || sort <<E && ls\nE\n); v=c\nprobe $v", "b", "c"],
  ["but not a plain heredoc", "v=b; : $(cat <<E\nE\n); v=c\nprobe $v", "c"],
  ["a quote in quoted backticks may hide braces", 'probe "`: \'"\'`"{b,c}', "…·…"],
  ["a glob may have no second match", 'set -- *; probe "$1/" "$2/"', "*/·…/"],
  ["a new first element keeps the unknown rest", 'v=($(tool) b); v=c; probe "${v[@]}"', "c·…"],
  ["nor is a list joined by an unknown IFS", 'v=(b c); IFS=$(tool); probe "${v[*]}"', "…"],
])("%s", (_title, command, ...expected) => {
  expect(probed(command).sort()).toEqual(expected.sort());
});

test.each([
  ["//host/share/p", "cd src/ && probe $PWD", "//host/share/p/src"],
  ["//host/share/p", "cd .. && probe $PWD", "//host/share"],
  ["//host/share/p", "cd ../../.. && probe $PWD", "//host/share"],
  ["C:/p", "cd //host/share/q/../r && probe $PWD", "//host/share/r"],
  ["C:/p", "cd .. && probe $PWD", "C:/"],
])("on Windows, from %s, `%s` keeps the root", (cwd, command, expected) => {
  expect(probed(command, { platform: "win32", cwd, workspace: cwd })).toEqual([expected]);
});

test.each(['bash -c "probe b$$"', "bash -c \"probe 'b$$'\"", "bash <<E\nprobe b$$\nE"])(
  "a number stays unknown in a new shell: %s",
  (command) => expect(probed(command)).toEqual(["bN"]),
);
