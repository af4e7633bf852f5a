import { does, type Family, flag, only, type Program, text, write, writeTree } from "../core/index.ts";
import { byVerb, commands, loose, unlessGiven } from "../remote/index.ts";

/** Writes migration files or generated code, in the project or where these options say. */
const generates = (folderOptions: string): Program =>
  loose<string>({ options: { [folderOptions]: writeTree }, always: does("run") });

/** Any subcommand that is not listed is taken to change the database. */
export const migrations: Family = {
  prisma: () =>
    commands({
      inert: "--schema= --config= --preview-feature",
      commands: {
        validate: "verify",
        format: unlessGiven("--check", "run", "verify"),
        "generate|init|studio|dev": "run",
        debug: "inspect",
        "migrate status": "fetch",
        "migrate diff": loose({
          // The shadow database is reset.
          options: { "-o --output=": write, "--shadow-database-url=": text },
          refine: (args, call) => call.act(args.has("--shadow-database-url") ? "change-remote" : "fetch"),
        }),
        "migrate dev": unlessGiven("--create-only", "change-remote", "run"),
        "db pull, introspect": unlessGiven("--print", "run"),
        "db|migrate $": "inspect",
      },
      otherwise: "change-remote",
    }),
  "drizzle-kit": () =>
    commands({
      inert: "--config=",
      colons: true,
      commands: { check: "verify", "generate|pull|introspect|up|export|studio|drop": generates("--out=") },
      otherwise: "change-remote",
    }),
  knex: () =>
    commands({
      inert: "--knexfile= --env= --cwd= --client= --connection= --migrations-directory= --esm --debug",
      colons: true,
      commands: { "migrate status|list|currentVersion": "fetch", "migrate|seed make, init": "run" },
      otherwise: "change-remote",
    }),
  "sequelize sequelize-cli": () =>
    commands({
      inert: "--env= --config= --url= --options-path= --migrations-path= --debug",
      colons: true,
      commands: { "db migrate status": "fetch", "init, migration|model|seed generate|create": "run" },
      otherwise: "change-remote",
    }),
  "typeorm typeorm-ts-node-commonjs typeorm-ts-node-esm": () =>
    commands({
      inert: "-d= --dataSource=",
      colons: true,
      commands: {
        "migration show, schema log": "fetch",
        "migration|entity|subscriber create|generate, init": loose({ operands: [write], always: does("run") }),
      },
      otherwise: "change-remote",
    }),
  "mikro-orm": () =>
    commands({
      inert: "--config=",
      colons: true,
      commands: {
        "migration list|pending|check, debug": "fetch",
        "migration|seeder create, generate-entities|cache": "run",
      },
      otherwise: "change-remote",
    }),
  alembic: () =>
    commands({
      inert: "-c= --config= -n= --name= -x= -q --quiet --raiseerr",
      commands: {
        "current|history|heads|branches|show|list_templates": "fetch",
        check: "verify",
        "revision|merge|edit": "run",
        init: loose({ inert: "-t= --template=", operands: [writeTree] }),
        "upgrade|downgrade|stamp": unlessGiven("--sql", "change-remote", "run"),
      },
      otherwise: "change-remote",
    }),
  flyway: () =>
    loose({
      singleDash: true,
      help: "-v",
      refine({ operands }, call) {
        const looks = operands.every(
          (word) => word.kind === "known" && /^(?:info|validate|version|help)$/.test(word.text),
        );
        call.act(looks ? "fetch" : "change-remote");
      },
    }),
  liquibase: () =>
    commands({
      inert: `--url= --username= --password= --changelog-file= --changeLogFile= --defaults-file= --defaultsFile= --driver=
        --classpath= --log-level= --logLevel= --search-path= --contexts=`,
      options: { "--output-file --outputFile=": write },
      commands: {
        "status|history|validate|diff|snapshot|list-locks|tag-exists|unexpected-changesets": "fetch",
        "update-sql|updateSQL|rollback-sql|rollbackSQL|rollback-count-sql|future-rollback-sql|changelog-sync-sql":
          "fetch",
        "generate-changelog|generateChangeLog|diff-changelog|diffChangeLog|init": "run",
      },
      otherwise: "change-remote",
    }),
  dbmate: () =>
    commands({
      inert: "-u= --url= -e= --env= --env-file= -d= --migrations-dir= --migrations-table= --no-dump-schema --wait",
      options: { "-s --schema-file=": write },
      commands: { "status|wait": "fetch", "new|n|dump": "run" },
      otherwise: "change-remote",
    }),
  goose: () =>
    commands({
      inert: "-dir= --dir= -table= -env= -v -s -allow-missing -no-versioning",
      commands: {
        "status, * * status|version": "fetch",
        validate: "verify",
        "create|fix, * * create|fix": "run",
      },
      otherwise: only("change-remote"),
    }),
  migrate: () =>
    commands({
      inert: "-path= --path= -source= --source= -database= --database= -verbose -lock-timeout= -prefetch=",
      commands: { version: "fetch", create: generates("-dir --dir=") },
      otherwise: only("change-remote"),
    }),
  atlas: () =>
    commands({
      inert: "--env= -c= --config= --var=",
      commands: {
        "schema inspect|diff, migrate status": "fetch",
        "migrate lint|validate": "verify",
        "migrate diff|new|hash|import|rebase, schema fmt": "run",
        "schema|migrate apply|down|clean": unlessGiven("--dry-run", "change-remote"),
      },
      // MongoDB Atlas has a client of the same name.
      otherwise: byVerb(),
    }),
  sqlx: () =>
    commands({
      commands: {
        "migrate info": "fetch",
        "migrate add|build-script": generates("--source="),
        prepare: unlessGiven("--check", "run", "verify"),
        "migrate run|revert": unlessGiven("--dry-run", "change-remote"),
      },
      otherwise: "change-remote",
    }),
  diesel: () =>
    commands({
      inert: "--database-url= --config-file= --migration-dir= --locked-schema",
      commands: { "print-schema, migration list|pending": "fetch", "migration generate": "run" },
      otherwise: "change-remote",
    }),
  sqlc: () =>
    commands({
      inert: "-f= --file=",
      commands: { "compile|vet|diff": "verify", "generate|init": "run" },
      otherwise: "change-remote",
    }),
  dbt: () =>
    commands({
      inert: `--project-dir= --profiles-dir= --profile= -t= --target= --log-format= --log-level= -d --debug -q --quiet
        --no-use-colors --warn-error --no-partial-parse`,
      commands: {
        test: loose({
          options: { "--store-failures": flag },
          refine: (args, call) => call.act(args.has("--store-failures") ? "change-remote" : "verify"),
        }),
        "ls|list|debug, source freshness": "fetch",
        deps: "install",
        "compile|parse|docs|show|clean|init": generates("--target-path="),
      },
      otherwise: "change-remote",
    }),
};
