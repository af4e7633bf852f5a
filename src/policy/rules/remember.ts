import type { Effect } from "../effects/index.ts";
import type { Decision } from "./decision.ts";
import type { RuleId } from "./table.ts";
import { programKey } from "./user/command-pattern.ts";

/** One approval of an effect with a key covers every later effect with that key. */

const MAX_KEY = 300;

/** Which registry each runner downloads from. The same name in another registry is another package. */
const REGISTRIES: readonly (readonly [RegExp, string])[] = [
  [/^(?:npx|npm|pnpx|pnx|pnpm|yarn|bunx|bun)$/, "npm"],
  [/^(?:uvx|uv|pipx)$/, "pypi"],
  [/^go$/, "go"],
];
const PACKAGE = /^(@?\w[\w./-]*)(?:(?:@|==)[\w.^~-]+)?$/;
const OTHER_SOURCE = /^--(?:registry|userconfig|(?:default-|extra-)?index|find-links|from|spec|with|pip-args)/;

function packageKey({ invocation }: Effect, spec: string): string | undefined {
  const [runner = "", ...words] = invocation?.argv.map((word) => (word.kind === "known" ? word.text : "")) ?? [];
  const registry = REGISTRIES.find(([runners]) => runners.test(programKey(runner)))?.[1];
  const name = PACKAGE.exec(spec)?.[1];
  const own = words.slice(0, words.includes(spec) ? words.indexOf(spec) : undefined);
  return registry && name && !own.some((word) => OTHER_SOURCE.test(word)) ? `package:${registry}/${name}` : undefined;
}

/** Whole command lines that only apply new migrations, with the words that do not change which database they go to. */
const FORWARD_MIGRATION = new RegExp(
  `^(?:(?:python[\\d.]*|php) (?:[\\w.]+/)*)?(?:${[
    "(prisma migrate (?:deploy|dev))(?: --name[ =][\\w-]+| --skip-(?:generate|seed))*",
    "((?:rails|rake) db:migrate)(?: db:migrate:status| db:test:prepare| --trace)*",
    "(alembic upgrade) (?:heads?|\\+\\d+)",
    "(flask db upgrade)(?: heads?)?",
    // A migration's name after the app's may lie in the past.
    "((?:manage\\.py|django-admin) migrate)(?: [a-z_]+)?(?: --no-?input)?",
    "(artisan migrate|mix ecto\\.migrate|console doctrine:migrations:migrate)(?: -n| --no-interaction)?",
    "(drizzle-kit migrate|knex migrate:(?:latest|up)|sequelize(?:-cli)? db:migrate|mikro-orm migration:up)",
    "(typeorm[\\w-]* migration:run)(?: -d [\\w./-]+)?",
    "(dbmate (?:up|migrate)|goose up|flyway migrate|liquibase update|sqlx migrate run|diesel migration run)",
    "(dotnet ef database update|supabase migration up)",
  ].join("|")})$`,
);

function migrationKey(line: string): string | undefined {
  const command = FORWARD_MIGRATION.exec(line)?.slice(1).find(Boolean);
  return command && `migration:${command}`;
}

function repositoryKey(effect: Effect): string | undefined {
  const adds = effect.kind === "write" ? !effect.recursive : effect.kind === "vcs" && effect.operation === "change";
  if (!adds || !("place" in effect) || effect.place.secret || /\/\.git(?:\/|$)/i.test(effect.place.path))
    return undefined;
  return effect.place.repository && `repository:${effect.place.repository}`;
}

function keyOf(effect: Effect, rule: RuleId): string | undefined {
  if ("place" in effect) return rule === "outside-write" ? repositoryKey(effect) : undefined;
  const { identity, host } = effect;
  if (identity === undefined) return undefined;
  switch (rule) {
    case "unknown-program":
      return /^(?:[A-Z]:)?\/|^[\w[]\S*(?: [\w:.-]{1,30})*$/.test(identity) ? `program:${identity}` : undefined;
    case "unknown-option":
      return /^\S+(?: [\w:./+-]{1,40})+$/.test(identity) ? `option:${identity}` : undefined;
    case "run-package":
      return packageKey(effect, identity);
    case "send-secret/credential":
      return host && `credential:${identity}@${host}`;
    case "change-remote":
      return migrationKey(identity);
    default:
      return undefined;
  }
}

/** The key under which a person's approval of this effect may be remembered, if it may be. */
export function rememberedAs(effect: Effect, rule: RuleId): string | undefined {
  const key = keyOf(effect, rule);
  // A run-time part would make one key stand for many things.
  return key && key.length <= MAX_KEY && !/[…\p{C}]/u.test(key) ? key : undefined;
}

/** What approving a decision would teach: nothing, if it also asks about something without a key. */
export function keysTaughtBy({ verdict, effects }: Decision): string[] {
  const keys = new Set(effects.filter((effect) => effect.verdict !== "allow").map(({ remember }) => remember));
  return verdict === "ask" && !keys.has(undefined) ? [...keys].flatMap((key) => key ?? []) : [];
}

export const lastsFor = (key: string): "project" | "conversation" =>
  /^(?:repository|migration):/.test(key) ? "conversation" : "project";
