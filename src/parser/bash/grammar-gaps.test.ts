import { describe, expect, test } from "vitest";
import { nodesOf } from "../../../fixtures/bash/tree.ts";
import { parseBash, startRuntime } from "../index.ts";

await startRuntime();

const partText = (part) => (part.kind === "text" ? part.text : part.kind === "parameter" ? `«${part.name}»` : "«»");
const wordText = (parts) => parts.map(partText).join("");
const redirectText = ({ descriptor, operator, target }) => `${descriptor ?? ""}${operator} ${wordText(target)}`;

/** Each simple command, outermost first, as its assignments, words and redirects. `«…»` is an expansion. */
function commandsIn(text) {
  const { program, unreadable } = parseBash(text);
  if (unreadable) return unreadable.cause;
  return nodesOf(program)
    .filter(({ kind }) => kind === "simple")
    .map(({ assignments, words, redirects }) =>
      [
        ...assignments.map(({ name }) => `${name}:=`),
        ...words.map(({ parts }) => wordText(parts)),
        ...redirects.map(redirectText),
      ].join("·"),
    );
}

/** Each row is some text, then the commands that bash finds in it. */
const reads = (title, rows) =>
  describe(title, () => {
    for (const [text, ...commands] of rows)
      test(JSON.stringify(text), () => expect(commandsIn(text)).toEqual(commands));
  });

reads("a heredoc's operator may be followed by anything", [
  ["sort <<END; date\nb\nEND", "sort·<< b\n", "date"],
  ["sort <<END & date\nb\nEND", "sort·<< b\n", "date"],
  ["sort <<END 2>&1 | uniq\nb\nEND", "sort·<< b\n·2>& 1", "uniq"],
  ["sort <<ONE && uniq <<TWO\nb\nONE\nc\nTWO", "sort·<< b\n", "uniq·<< c\n"],
  ["paste <<ONE 3<<TWO\nb\nONE\nc\nTWO", "paste·<< b\n·3<< c\n"],
  ["sort <<END>out\nb\nEND", "sort·<< b\n·> out"],
  ["sort <<END -r\nb\nEND", "sort·-r·<< b\n"],
  ["<<END sort\nb\nEND", "sort·<< b\n"],
  ["sort <<END |\nb\nEND\nuniq", "sort·<< b\n", "uniq"],
  ["sort <<END # it's\nb\nEND", "sort·<< b\n"],
  ["sort <<END 'two\nlines'\nb\nEND", "sort·two\nlines·<< b\n"],
  ["if sort <<END; then\nb\nEND\ndate; fi", "sort·<< b\n", "date"],
  ["node - <<END\nb\nEND", "node·-·<< b\n"],
]);

reads("a heredoc ends at exactly its delimiter", [
  ["sort <<'END'\nENDING\nEND", "sort·<< ENDING\n"],
  ["sort <<'终'\nb\n终\ndate", "sort·<< b\n", "date"],
  ["sort <<END\nb", "sort·<< b\n"],
  ["sort <<END\nEND\ndate", "sort·<< ", "date"],
  ["sort <<END\n END\nls '\nEND\ndate\n#'", "sort·<<  END\nls '\n", "date"],
  ["sort <<END\nEND \nEND", "sort·<< END \n"],
  ["sort <<E'N'D\nEND\ndate", "sort·<< ", "date"],
  ["sort <<END\nEN\\\nD\ndate", "sort·<< ", "date"],
  ["sort <<'END'\nEN\\\nD\nEND", "sort·<< EN\\\nD\n"],
  ["sort <<-END\n\tb\n\t\tEND\ndate", "sort·<<- b\n", "date"],
  ["sort <<''\nb\n\ndate", "sort·<< b\n", "date"],
  ["sort <<'TWO WORDS'\nb\nTWO WORDS\ndate", "sort·<< b\n", "date"],
  ["git commit -m \"$(cat <<'END'\nit's :)\nEND\n)\"", "git·commit·-m·«»", "cat·<< it's :)\n"],
  ["v=$(sort <<END\nb\nEND); date", "v:=", "sort·<< b\n", "date"],
]);

reads("a heredoc's body expands unless its delimiter is quoted", [
  ["sort <<END\n    $(date)\nEND", "sort·<<     «»\n", "date"],
  ["sort <<END\n`date`\nEND", "sort·<< «»\n", "date"],
  ["sort <<END\n\\n '$(date)'\nEND", "sort·<< \\n '«»'\n", "date"],
  ["sort <<END\n\\$(date) $((2*3))\nEND", "sort·<< $(date) «»\n"],
  ["sort <<END\n$(uniq <<IN\n$(date)\nIN\n)\nEND", "sort·<< «»\n", "uniq·<< «»\n", "date"],
  ...["'END'", '"END"', "\\END", "END''"].map((name) => [`sort <<${name}\n$(date)\nEND`, "sort·<< $(date)\n"]),
]);

reads("valid bash that the grammar refuses", [
  ["sort >out <<<b", "sort·> out·<<< b"],
  ["sort <>both", "sort·<> both"],
  ["{log}>out date", "date·log> out"],
  ["du !(*.js) *.@(c|h)", "du·!(*.js)·*.@(c|h)"],
  ["[ \\( -d src \\) ]; [ b \\< c ]", "[·(·-d·src·)·]", "[·b·<·c·]"],
  ["grep end$|wc; grep x$.y; ls \\", "grep·end$", "wc", "grep·x$.y", "ls·\\"],
  ["seq ${text:$from} $((10#$day))", "seq·«text»·«»"],
  ["expr == b ==; date", "expr·==·b·==", "date"],
  ["while ls; do if id; then date; fi done", "ls", "id", "date"],
  ["((date) )", "date"],
  ["{date,-u}", "{date,-u}"],
  ["v=`date` >out", "v:=·> out", "date"],
]);

reads("a new line starts a new command", [
  ["ls | sort | uniq\ndate >out", "ls", "sort", "uniq", "date·> out"],
  ["ls | sort | uniq\nid\ndate && pwd", "ls", "sort", "uniq", "id", "date", "pwd"],
  ["ls src\n\\date -u", "ls·src", "date·-u"],
  ["ls src\n\\\ndate", "ls·src", "date"],
  ["expr b ==\ndate", "expr·b·==", "date"],
  ["expr =~ b | date ]", "expr·=~·b", "date·]"],
  ["v=1 w=2\ndate", "v:=·w:=", "date"],
]);

reads("keywords are not commands", [
  ...["time date", "time -p { date; }", "! { date; }", "! ! date", "coproc JOB { date; }", "coproc date"].map(
    (text) => [text, "date"],
  ),
  ["time for v in b; do date; done", "date"],
  ["ls | time date", "ls", "time·date"],
]);

reads("substitutions are found wherever they run", [
  ["ls `id` `date`", "ls·«»·«»", "id", "date"],
  ["ls `id \\`date\\``", "ls·«»", "id·«»", "date"],
  ["ls `id #` `date`", "ls·«»·«»", "id", "date"],
  ...["${v:-`date`}", "\"${v:-'$(date)'}\"", "${v:-<(date)}", "${v/b/$(date)}", "${v[$(date)]}"].map((word) => [
    `ls ${word}`,
    "ls·«v»",
    "date",
  ]),
  ...["${v#$(date)}", "${v%%b$(date)}", "${v^^$(date)}"].map((word) => [`ls ${word}`, "ls·«v»", "date"]),
  ['ls "$\\\n(date)"', "ls·«»", "date"],
  ["[[ b =~ $(date) ]]; case b in $(id)) ;; esac", "date", "id"],
]);

reads("comments and strings end where bash ends them", [
  ["ls b\\\n#c; date", "ls·b#c", "date"],
  ["ls \\ #c; date", "ls· #c", "date"],
  ["ls $'b\\\\' ; date #'", "ls·b\\", "date"],
  ["ls # \\\ndate", "ls", "date"],
]);

reads("words and redirects belong to the right command", [
  ["rm b >out c d", "rm·b·c·d·> out"],
  ["rm >&- b", "rm·b·>& -"],
  ["ls && date >out", "ls", "date·> out"],
  ["ls | sort >out", "ls", "sort·> out"],
  ["! ls >out", "ls·> out"],
  ["sort 0<in {log}>out -3>err", "sort·-3·0< in·log> out·> err"],
  ["[ b > out ]", "[·b·]·> out"],
  ["2v=1 date", "2v=1·date"],
]);

reads("a word is what bash makes of it", [
  ["ls $top/$sub/file", "ls·«top»/«sub»/file"],
  ['ls "b"\\c b/`id`/c --in=<(id) $"b c"', "ls·bc·b/«»/c·--in=«»·b c", "id", "id"],
  ["da\\\nte -u", "date·-u"],
  ['ls b \\  c "b"\\ c', "ls·b· ·c·b c"],
  ['ls ] [ "b $ c" "b\nc"', "ls·]·[·b $ c·b\nc"],
  ["$'\\x64ate' $'\\101\\u00e9'", "date·Aé"],
  ["ls b\u00a0c\u2003d 'b\rc'", "ls·b\u00a0c\u2003d·b\rc"],
]);

test("operators after a heredoc keep their precedence", () => {
  const { program } = parseBash("sort <<END | uniq && date\nb\nEND");
  expect(program).toMatchObject({ kind: "chain", first: { kind: "pipeline" }, rest: [{ node: { kind: "simple" } }] });
});

test.each([
  ["v=(b)#c; date", "closing parenthesis"],
  ["ls b\r#; date", "carriage return"],
  ["ls \\\r\ndate\r\n", "carriage return"],
  ["ls b\fc", "form feed"],
  ["ls b\vc", "vertical tab"],
  ["ls \ufeffb", "byte order mark"],
  ["fi", "`fi`"],
  ["ls;; date", "ends too early"],
  ["ls (date)", "unexpected"],
  ["v=$(sort <<END\nb\nEND\nls; date)", "bash 5.2"],
  ['ls "`date "{b,c}"`"', "quotes and braces"],
  ["sort <<END; v=(b\n)\ndate\nEND", "a heredoc's body is due"],
])("%j is unreadable", (text, cause) => expect(commandsIn(text)).toEqual(expect.stringContaining(cause)));
