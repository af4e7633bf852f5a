import { lintSource } from "@secretlint/core";
import { creator } from "@secretlint/secretlint-rule-preset-recommend";
import fc from "fast-check";
import { expect, test } from "vitest";
import { redact } from "./index.ts";

const [LOWER, DIGITS] = ["abcdefghijklmnopqrstuvwxyz", "0123456789"];
const ANY = LOWER + LOWER.toUpperCase() + DIGITS;
const some = (length, letters = ANY) =>
  fc.string({ unit: fc.constantFrom(...letters), minLength: length, maxLength: length });
const joined = (...parts) =>
  fc.tuple(...parts.map((part) => (typeof part === "string" ? fc.constant(part) : part))).map((all) => all.join(""));

/** Made-up secrets of the forms that secretlint reports. */
const SECRETS = {
  github: joined("ghp_", some(36)),
  "github, fine-grained": joined("github_pat_", some(22), "_", some(59)),
  npm: joined("npm_", some(36)),
  anthropic: joined("sk-ant-api03-", some(93, `${ANY}_-`), "AA"),
  openai: joined("sk-proj-", some(74, `${ANY}_-`), "T3BlbkFJ", some(74, `${ANY}_-`)),
  linear: joined("lin_api_", some(40)),
  sendgrid: joined("SG.", some(22), ".", some(43)),
  shopify: joined("shpat_", some(32, "abcdef0123456789")),
  slack: joined("xoxb-", some(12, DIGITS), "-", some(13, DIGITS), "-", some(24)),
  "slack, webhook": joined("https://hooks.slack.com/services/T0123ABCD/B0123ABCD/", some(24)),
  aws: joined("AWS_SECRET_ACCESS_KEY=", some(40, `${ANY}/+`)),
  "basic auth": joined("https://deploy:", some(14), "@registry.acme.io/a"),
  postgres: joined("postgres://app:", some(14), "@db.acme.io:5432/shop"),
  mongodb: joined("mongodb+srv://app:", some(14), "@cluster.acme.io/shop"),
};

const PLACES = [
  (secret) => `deploy ${secret} now`,
  (secret) => `curl -d '{"value": "${secret}"}' https://api.acme.io`,
  (secret) => `cat > notes.md <<EOF\nUse ${secret}\nEOF`,
  (secret) => `python -c "connect('${secret}')"`,
];

async function reported(content) {
  const config = { rules: [{ id: creator.meta.id, rule: creator }] };
  const source = { content, filePath: "log.txt", ext: ".txt", contentType: "text" };
  const { messages } = await lintSource({ source, options: { config } });
  // To the scanner, our mark is a password too.
  return messages.map(({ range }) => content.slice(...range)).filter((found) => !found.includes("REDACTED"));
}

test.each(Object.entries(SECRETS))("secretlint finds no %s secret after redaction", async (_, secrets) => {
  const commands = fc
    .sample(fc.noBias(secrets), { seed: 1, numRuns: 10 })
    .flatMap((one) => PLACES.map((at) => at(one)));
  expect(await reported(commands.join("\n"))).not.toEqual([]);
  expect(await reported(commands.map(redact).join("\n"))).toEqual([]);
});
