import { type Machine, writeFiles } from "../fixtures/machine.ts";
import type { Options } from "../src/index.ts";
import { figure, library, printTable, race } from "./measure.ts";

const repeat = (count: number, line: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => line(index)).join("\n");

interface Feature {
  readonly small: number;
  input(size: number, machine: Machine): { readonly command: string; readonly options?: Options };
}

const bashLines = (count: number) => repeat(count, (n) => `grep -n "name${n}" src/main.ts | sort > dist/found${n}.txt`);

const RULE_KINDS = [
  (n: number) => ({ command: `tool${n} deploy` }),
  (n: number) => ({ command: `git verb${n} --force` }),
  (n: number) => ({ write: `generated/part${n}/**` }),
  (n: number) => ({ host: `*.site${n}.example` }),
];

const FEATURES: Readonly<Record<string, Feature>> = {
  "bash, lines": { small: 20, input: (size) => ({ command: bashLines(size) }) },
  "Heredoc to a file, lines": {
    small: 2000,
    input: (size) => ({ command: `cat > a.txt <<EOF\n${repeat(size, (n) => `line ${n} of some ordinary text`)}\nEOF` }),
  },
  "PowerShell, lines": {
    small: 20,
    input: (size) => ({
      command: repeat(
        size,
        (n) => `Get-Content src/main.ts | Select-String "name${n}" | Set-Content dist/found${n}.txt`,
      ),
      options: { shell: "powershell" },
    }),
  },
  "Inline Python, lines": {
    small: 20,
    input: (size) => ({
      command: `python3 - <<'EOF'\n${repeat(size, (n) => `print(len(open("f${n}.txt").read()))`)}\nEOF`,
    }),
  },
  "Inline JavaScript, lines": {
    small: 20,
    input: (size) => ({
      command: `node - <<'EOF'\n${repeat(size, (n) => `console.log(require("fs").existsSync("f${n}"));`)}\nEOF`,
    }),
  },
  "Script on disk, lines": {
    small: 20,
    input(size, { workspace }) {
      writeFiles(workspace, { [`scripts/${size}.sh`]: bashLines(size) });
      return { command: `bash scripts/${size}.sh` };
    },
  },
  "User rules": {
    small: 100,
    input: (size) => ({
      command: "git add -A && curl -o dist/a.json https://example.com/a",
      options: {
        rules: Array.from({ length: size }, (_, n) => ({ verdict: "deny", ...RULE_KINDS[n % RULE_KINDS.length]?.(n) })),
      },
    }),
  },
};

export async function features(machine: Machine): Promise<void> {
  const rows = [];
  for (const [name, { small, input }] of Object.entries(FEATURES)) {
    const decider = async (size: number) => {
      const { command, options } = input(size, machine);
      const policy = await library.createPolicy({ ...machine.options, ...options });
      return () => {
        // Giving up would be quick too.
        if (policy.decide(command).verdict !== "allow") throw new Error(`${name} was not read at size ${size}.`);
      };
    };
    const times = race({ small: await decider(small), large: await decider(10 * small) }, 200);
    rows.push([name, `${small}`, ...[times.small, times.large, times.large / times.small].map(figure)]);
  }
  printTable("Warm decisions by feature", ["", "Size", "ms", "ms at ten times the size", "Growth"], rows);
}
