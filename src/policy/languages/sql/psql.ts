import { commandWords, mayInject, splitCommand } from "../../../parser/sql/commands.ts";
import { POSTGRES } from "../../../parser/sql/dialects.ts";
import { keyword, scanSql } from "../../../parser/sql/scan.ts";
import { UNKNOWN } from "../../catalogue/core/index.ts";
import type { Client, Session } from "./session.ts";
import { copyChanges, copyDirection } from "./statement.ts";

/** These take the rest of the line. Any other command ends at the next backslash outside quotes. */
const COMMAND =
  /\\(?:!|copy\b|(?:o|out|g|gx|w|write)[ \t]+\|)[^\n]*|\\\\|\\(?:'(?:[^'\\\n]|\\.)*'?|`[^`\n]*`?|[^\\\n'`])*/iy;

const HARMLESS =
  /^\\(?:\\|d[a-zA-Z+]*|[lz][x+]*|list\+?|s[fv]\+?|[acCfhHpqrtTx?]|connect|conninfo|echo|qecho|warn|timing|pset|unset|encoding|help|quit|print|reset|gset|gdesc|watch|crosstabview|errverbose|if|elif|else|endif|copyright|lo_list\+?|restrict|unrestrict|bind)$/;

function copy(rest: string, session: Session): void {
  const [piece] = scanSql(`copy ${rest}`, POSTGRES);
  const tokens = piece?.kind === "statement" ? piece.tokens : [];
  const direction = copyDirection(tokens);
  const outward = keyword(tokens[direction]) === "to";
  if (copyChanges(tokens)) session.changes = true;
  const target = tokens[direction + 1];
  if (keyword(target) === "program") session.output(`|${tokens[direction + 2]?.text ?? ""}`);
  else if (target && !/^p?std(?:in|out)$/.test(keyword(target))) {
    const bare = [...rest.matchAll(/\b(?:to|from)\s+([^\s;]+)/gi)].at(-1)?.[1];
    const name = target.kind === "string" ? target.text : bare;
    const path = name === undefined ? UNKNOWN : session.path(name);
    if (outward) session.call.write(path);
    else session.call.read(path, { use: "send" });
  }
}

function metaCommand(line: string, session: Session): void {
  const [name, rest] = splitCommand(line);
  const [first = "", second = ""] = commandWords(rest);
  if (name === "\\!") session.shell(rest);
  else if (name.toLowerCase() === "\\copy") copy(rest, session);
  else {
    for (const [, code = ""] of rest.matchAll(/`([^`]*)`/g)) session.shell(code);
    if (/^\\(?:o|out|g|gx|w|write|s)$/.test(name)) {
      const target = rest.replace(/^\([^)]*\)\s*/, "");
      if (/^:|`/.test(target)) session.call.write(UNKNOWN);
      else session.output(target.startsWith("|") ? target : (commandWords(target)[0] ?? ""));
    } else if (/^\\(?:i|ir|include|include_relative)$/.test(name)) session.include(session.path(first));
    else if (name === "\\cd") session.call = session.call.at(first === "" ? session.call.home() : session.path(first));
    else if (name === "\\lo_export") session.output(second);
    else if (name === "\\set") session.changes ||= mayInject(rest) || rest.includes("`");
    else if (!HARMLESS.test(name.replace(/;$/, ""))) session.changes = true;
  }
}

export const PSQL: Client = { syntax: { ...POSTGRES, command: COMMAND }, command: metaCommand };
