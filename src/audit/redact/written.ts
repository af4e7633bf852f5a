import { win32 } from "node:path";
import type { JudgedEffect } from "../../policy/index.ts";
import { literalPart, type Range, wordAt } from "./values.ts";

/** Wider than the policy's secret files, since hiding too much costs less here. It also works on unreadable commands. */
const SECRET_FILE =
  /\.env|\.dev\.vars|secret|credential|token|passw|\.(?:key|pem|p8|ppk|tfvars|netrc|pgpass|npmrc|pypirc|my\.cnf)\b|\bid_[a-z]+|kubeconfig/i;
const SECRET_FOLDER = /(?:\.(?:ssh|aws|azure|kube|docker|gnupg)|secrets)[\\/]/i;
const CODE_OR_EXAMPLE = /\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|md|example|sample|template)$/i;
const DESTINATION =
  /(?:>|\btee +(?:-a +)?|\b(?:Set-Content|Add-Content|Out-File) +(?:-\w+ +)?)[> ]{0,4}["']?([^\s"';&|<>]+)/g;
const SECRET_READER =
  /-(?:password|passwd|token)-stdin|--with-token|\bsudo -\w{0,4}S|\bchpasswd|\bsecrets? (?:set|put|create)|\benv add|\bvault login -|\bkind: Secret/;

const TEXT_SOURCE =
  /<<<[ \t]*|<<-?[ \t]*["'\\]?([A-Za-z_][\w.-]*)["']?|@(["'])\r?\n|\b(?:echo|printf)[ \t]+(?:-[neE]+ +)*|-Value +/g;

const isSecretFile = (path: string): boolean =>
  (SECRET_FOLDER.test(path) || SECRET_FILE.test(win32.basename(path))) && !CODE_OR_EXAMPLE.test(path);

const storesSecret = (text: string, effects: readonly JudgedEffect[]): boolean =>
  effects.some(({ kind, path = "", secret }) => kind === "write" && (secret || isSecretFile(path))) ||
  SECRET_READER.test(text) ||
  [...text.matchAll(DESTINATION)].some(([, path = ""]) => isSecretFile(path));

function lineEnd(text: string, from: number): number {
  const end = text.indexOf("\n", from);
  return end < 0 ? text.length : end;
}

function heredocBody(text: string, start: number, delimiter: string): Range {
  let at = start;
  while (at < text.length && text.slice(at, lineEnd(text, at)).replace(/^\t+|\r$/g, "") !== delimiter)
    at = lineEnd(text, at) + 1;
  return [start, Math.min(at - 1, text.length)];
}

/** The heredocs, here-strings and printed words of a command that writes a secret file or feeds a password prompt. */
export function* writtenSecrets(text: string, effects: readonly JudgedEffect[]): Generator<Range> {
  if (!["<<", "echo", "printf", "@'", '@"', "-Value"].some((part) => text.includes(part))) return;
  if (!storesSecret(text, effects)) return;
  // A second heredoc on one line has its body after the first's.
  let bodiesEnd = 0;
  let wordsEnd = 0;
  let headerEnd = -1;
  for (const { 0: source, 1: delimiter, 2: quote, index } of text.matchAll(TEXT_SOURCE)) {
    if (index < wordsEnd || (index > headerEnd && index < bodiesEnd)) continue;
    let at = index + source.length;
    if (delimiter !== undefined) {
      const previous = index < headerEnd ? bodiesEnd + 1 : at;
      if (index > headerEnd) headerEnd = lineEnd(text, at);
      const body = heredocBody(text, lineEnd(text, previous) + 1, delimiter);
      bodiesEnd = body[1];
      if (body[1] > body[0]) yield body;
    } else if (quote !== undefined) {
      const close = text.indexOf(`\n${quote}@`, at);
      wordsEnd = close < 0 ? text.length : close;
      yield [at, wordsEnd];
    } else {
      for (let word = wordAt(text, at); word[1] > word[0] || word[0] > at; word = wordAt(text, at)) {
        const secret = literalPart(text, word);
        if (secret) yield secret;
        at = word[1] + (word[0] - at);
        while (text[at] === " ") at++;
      }
      wordsEnd = at;
    }
  }
}
