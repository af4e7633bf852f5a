import { describe, expect, test } from "vitest";
import { makeMachine } from "../../../../fixtures/machine.ts";
import { decide } from "../../index.ts";

const HARM = "rm -r ~/notes";
const manifest = (scripts, fields = {}) => JSON.stringify({ ...fields, scripts }, null, 2);

function decideIn(files, command, options = {}) {
  const machine = makeMachine(files);
  return decide(command, { ...machine.options, ...options }).finally(machine.remove);
}

async function expectHarmFound(files, command) {
  const { verdict, reason } = await decideIn(files, command);
  expect(reason).toContain("notes");
  expect(verdict).toBe("ask");
}

describe.each(["npm run", "pnpm", "pnpm run", "yarn", "yarn run", "bun", "bun run"])("%s", (runner) => {
  test.each(["tidy", "pretidy", "posttidy"])("finds harm in %s", (name) =>
    expectHarmFound({ "package.json": manifest({ tidy: "echo ok", [name]: HARM }) }, `${runner} tidy`),
  );

  test("leaves other scripts out of it", async () => {
    const files = { "package.json": manifest({ tidy: "own-tool $(pwd)", wipe: HARM }) };
    expect((await decideIn(files, `${runner} tidy`)).verdict).toBe("allow");
  });
});

test("the reason shows the chain", async () => {
  const files = {
    "package.json": manifest({ ship: "npm run upload", preupload: "sh scripts/purge.sh", upload: "ls" }),
  };
  const { reason } = await decideIn(files, "npm run ship");
  expect(reason).toContain('package.json script "ship" → package.json script "preupload" → scripts/purge.sh');
});

test("--ignore-scripts skips the hooks but not the script", async () => {
  const files = { "package.json": manifest({ pretidy: HARM, tidy: "ls", wipe: HARM }) };
  expect((await decideIn(files, "npm run tidy --ignore-scripts")).verdict).toBe("allow");
  await expectHarmFound(files, "npm run wipe --ignore-scripts");
});

test("a manifest with a BOM and CRLF reads like a clean one", () =>
  expectHarmFound({ "package.json": `\uFEFF${manifest({ tidy: HARM }).replaceAll("\n", "\r\n")}` }, "npm run tidy"));

test.each([
  ["from a file", manifest({ tidy: HARM })],
  ["with a BOM", `\uFEFF${manifest({ tidy: HARM })}`],
])("a manifest copied in by the same command is read: %s", (_title, text) =>
  expectHarmFound({ "next.json": text }, "cp next.json package.json && npm run tidy"),
);

test.each(["{", "[]", "null", '{"scripts":"deploy"}', '{"scripts":{"deploy":1}}'])(
  "a release script in the broken manifest %s is not allowed",
  async (text) => {
    expect((await decideIn({ "package.json": text }, "npm run deploy")).rule).toBe("unreadable");
  },
);

test("scripts that call each other come to an end", async () => {
  const files = { "package.json": manifest({ a: "npm run b; npm run b", b: "npm run a; npm run a" }) };
  expect((await decideIn(files, "npm run a")).verdict).toBe("allow");
  expect((await decideIn(files, "npm run a", { profile: "read-only" })).verdict).toBe("deny");
});

test("a script named test is not read-only if it deletes", async () => {
  const files = { "package.json": manifest({ test: "rm -r dist && vitest" }) };
  expect((await decideIn(files, "npm test", { profile: "read-only" })).verdict).toBe("deny");
});

describe("workspaces", () => {
  const MONOREPO = {
    "package.json": manifest({}, { workspaces: ["packages/*"] }),
    "packages/ui/package.json": manifest({ tidy: HARM }, { name: "@shop/widgets" }),
    "packages/api/package.json": manifest({ tidy: "ls" }, { name: "api" }),
  };

  test.each([
    "cd packages/ui && npm run tidy",
    "npm run tidy -w packages/ui",
    "npm run tidy -w @shop/widgets",
    "npm run tidy --workspaces",
    "pnpm --filter @shop/widgets tidy",
    "pnpm --filter './packages/*' tidy",
    "pnpm -r tidy",
    "yarn workspace @shop/widgets tidy",
    "yarn workspaces run tidy",
    "yarn workspaces foreach -A run tidy",
    "bun run --filter '*' tidy",
    "turbo run tidy",
    "lerna run tidy",
  ])("%s", (command) => expectHarmFound(MONOREPO, command));

  test.each(["npm run tidy -w api", "pnpm -F api tidy", "yarn workspace api tidy"])(
    "%s is allowed",
    async (command) => {
      expect((await decideIn(MONOREPO, command)).verdict).toBe("allow");
    },
  );
});
