// Writes docs/programs.md from the catalogue.
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { checkedAgainst } from "../fixtures/manuals/record.ts";
import { wordsOf } from "../src/policy/catalogue/core/index.ts";
import { groups } from "../src/policy/catalogue/index.ts";

export const PAGE = fileURLToPath(new URL("../docs/programs.md", import.meta.url));

export function programList(): string {
  const families = groups().flatMap((group) => Object.entries(group.load()));
  const entries = families.flatMap(([, family]) => Object.keys(family));
  const sources = checkedAgainst();
  const shown = (name: string) => (sources.has(name) ? `\`${name}\` (${sources.get(name)})` : `\`${name}\``);
  const checked = entries.filter((entry) => wordsOf(entry).some((name) => sources.has(name)));
  const rows = families.map(([heading, family]) => {
    const names = Object.keys(family).flatMap(wordsOf).sort();
    return `- **${heading}:** ${names.map(shown).join(" ")}`;
  });
  return `# Programs that the catalogue knows

${entries.length} entries cover these ${entries.flatMap(wordsOf).length} names; programs that behave alike share an entry. A version number or \`.exe\` after
a name makes no difference. Any other program is [unknown](rules.md), unless [your config](config.md#your-own-programs) declares it.
The shell's own builtins and [PowerShell's cmdlets](powershell.md) are not listed here. \`npm run docs\` writes this page.

Brackets say what a program was [checked against](catalogue-entries.md#the-check-against-manuals): its \`--help\`, its man page
or botocore's models, with the version of the package. "Read once" means that the entry was written from that source, and
that no test repeats the comparison. ${checked.length} entries have a name with a source. A name without brackets is unchecked:
no source is recorded for it. An entry with only such names never has \`unlisted: "inert"\` on a command that can be allowed.

${rows.join("\n")}
`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(PAGE, programList());
