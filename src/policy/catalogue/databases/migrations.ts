import {
  display,
  type Family,
  flag,
  loose,
  only,
  ParsedArguments,
  type Program,
  strict,
  text,
  withValue,
  write,
  writeTree,
} from "../core/index.ts";
import { byVerb } from "../remote/index.ts";
import { databaseChange } from "../toolchain/index.ts";

/** Writes migration files or generated code, in the project or where these options say. */
const generates = (folderOptions: string): Program =>
  loose<string>({
    options: withValue(folderOptions, text),
    always: "run",
    // The option may also stand before the command, where the program lists it too.
    refine(args, call) {
      for (const folder of args.values(folderOptions.split(/[ =]/)[0] ?? "")) writeTree(folder, call);
    },
  });

/** With `byEnvironment`, the tool's config has a database for each value of `--env` or `NODE_ENV`. */
const changesDatabase = ({ byEnvironment = false } = {}): Program =>
  loose<string>({
    refine(args, call) {
      const namesOther = args instanceof ParsedArguments && args.argv.some((word) => display(word).includes("://"));
      const environment = byEnvironment ? (args.value("--env") ?? call.variable("NODE_ENV")) : undefined;
      call.act(namesOther || args.has("--url", "--connection") ? "change-remote" : databaseChange(call, environment));
    },
  });

/** Any subcommand that is not listed is taken to change the database. */
export const migrations: Family = {
  prisma: () => ({
    inert: "--schema= --config= --preview-feature",
    commands: {
      validate: "verify",
      format: loose({ always: "run", unless: { "--check": "verify" } }),
      "generate|init|studio|dev": "run",
      debug: "inspect",
      "migrate status": "fetch",
      "migrate diff": loose({
        // The shadow database is reset.
        options: { "-o --output=": write, "--shadow-database-url=": text },
        refine: (args, call) => call.act(args.has("--shadow-database-url") ? "change-remote" : "fetch"),
      }),
      "migrate dev": loose({ always: (call) => call.act(databaseChange(call)), unless: { "--create-only": "run" } }),
      "db pull, introspect": loose({ always: "run", unless: { "--print": "fetch" } }),
      "db|migrate $": "inspect",
      "migrate deploy|reset, db push|seed": changesDatabase(),
    },
    otherSubcommand: "change-remote",
  }),
  "drizzle-kit": () => ({
    inert: "--config=",
    colons: true,
    commands: {
      check: "verify",
      "generate|pull|introspect|up|export|studio|drop": generates("--out="),
      "push|migrate": changesDatabase(),
    },
    otherSubcommand: "change-remote",
  }),
  knex: () => ({
    inert: "--knexfile= --cwd= --client= --migrations-directory= --esm --debug",
    options: { "--env=": flag, "--connection=": flag },
    colons: true,
    commands: {
      "migrate status|list|currentVersion": "fetch",
      "migrate|seed make, init": "run",
      "migrate|seed *": changesDatabase({ byEnvironment: true }),
    },
    otherSubcommand: "change-remote",
  }),
  "sequelize sequelize-cli": () =>
    strict("--name= --attributes= --underscored --force --to= --from= --seed=", {
      inert: "--config= --options-path= --migrations-path= --debug",
      options: { "--env=": flag, "--url=": flag },
      colons: true,
      commands: {
        "db migrate status": "fetch",
        "init, migration|model|seed generate|create": generates("--migrations-path="),
        "db *": changesDatabase({ byEnvironment: true }),
      },
      otherSubcommand: "change-remote",
    }),
  "typeorm typeorm-ts-node-commonjs typeorm-ts-node-esm": () => ({
    inert: "-d= --dataSource=",
    colons: true,
    commands: {
      "migration show, schema log": "fetch",
      "migration|entity|subscriber create|generate, init": loose({ operands: [write], always: "run" }),
    },
    otherSubcommand: "change-remote",
  }),
  "mikro-orm": () => ({
    inert: "--config=",
    colons: true,
    commands: {
      "migration list|pending|check, debug": "fetch",
      "migration|seeder create, generate-entities|cache": generates("-p --path="),
    },
    otherSubcommand: "change-remote",
  }),
  alembic: () => ({
    inert: "-c= --config= -n= --name= -x= -q --quiet --raiseerr",
    commands: {
      "current|history|heads|branches|show|list_templates": "fetch",
      check: "verify",
      "revision|merge|edit": "run",
      init: loose({ inert: "-t= --template=", operands: [writeTree] }),
      "upgrade|downgrade|stamp": loose({
        always: (call) => call.act(databaseChange(call)),
        unless: { "--sql": "run" },
      }),
    },
    otherSubcommand: "change-remote",
  }),
  flyway: () =>
    strict(
      "-url= -user= -password= -locations= -schemas= -configFiles= -environment= -outputType= -X -q -n",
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
    ),
  liquibase: () =>
    strict("--verbose --count= --tag= --format= --labels= --label-filter= --reference-url=", {
      inert: `--url= --username= --password= --defaults-file= --defaultsFile= --driver=
        --classpath= --log-level= --logLevel= --search-path= --contexts=`,
      options: { "--output-file --outputFile=": write, "--changelog-file --changeLogFile=": text },
      commands: {
        "status|history|validate|diff|snapshot|list-locks|tag-exists|unexpected-changesets": "fetch",
        "update-sql|updateSQL|rollback-sql|rollbackSQL|rollback-count-sql|future-rollback-sql|changelog-sync-sql":
          "fetch",
        "generate-changelog|generateChangeLog|diff-changelog|diffChangeLog": generates(
          "--changelog-file --changeLogFile=",
        ),
        init: "run",
      },
      otherSubcommand: "change-remote",
    }),
  dbmate: () => ({
    inert: "-u= --url= -e= --env= --env-file= -d= --migrations-dir= --migrations-table= --no-dump-schema --wait",
    options: { "-s --schema-file=": write },
    commands: { "status|wait": "fetch", "new|n|dump": "run" },
    otherSubcommand: "change-remote",
  }),
  goose: () =>
    strict("", {
      inert: "-table= -env= -v -s -allow-missing -no-versioning",
      options: { "-dir --dir=": text },
      commands: {
        "status, * * status|version": "fetch",
        validate: "verify",
        "create|fix, * * create|fix": generates("-dir --dir="),
      },
      otherSubcommand: only("change-remote"),
    }),
  migrate: () =>
    strict("-ext= -seq -digits= -format= -tz=", {
      inert: "-path= --path= -source= --source= -database= --database= -verbose -lock-timeout= -prefetch=",
      commands: { version: "fetch", create: generates("-dir --dir=") },
      otherSubcommand: only("change-remote"),
    }),
  atlas: () =>
    strict("-u= --url= --dev-url= --dir= --from= --to= --format= --latest= --schema= --exclude= --git-base=", {
      inert: "--env= -c= --config= --var=",
      commands: {
        "schema inspect|diff, migrate status": "fetch",
        "migrate lint|validate": "verify",
        "migrate diff|new|hash|import|rebase, schema fmt": "run",
        "schema|migrate apply|down|clean": loose({ always: "change-remote", unless: { "--dry-run": "fetch" } }),
      },
      // MongoDB Atlas has a client of the same name.
      otherSubcommand: byVerb(),
    }),
  sqlx: () =>
    strict("-r -D= --database-url= --reversible --workspace --all --all-targets --all-features --features= -y", {
      commands: {
        "migrate info": "fetch",
        "migrate add|build-script": generates("--source="),
        prepare: loose({ always: "run", unless: { "--check": "verify" } }),
        "migrate run|revert": loose({ always: "change-remote", unless: { "--dry-run": "fetch" } }),
        "database|db *": changesDatabase(),
      },
      otherSubcommand: "change-remote",
    }),
  diesel: () =>
    strict("--diff-schema=? --only-tables --except-tables -s= --schema=", {
      inert: "--database-url= --config-file= --migration-dir= --locked-schema",
      commands: { "print-schema, migration list|pending": "fetch", "migration generate": "run" },
      otherSubcommand: "change-remote",
    }),
  sqlc: () =>
    strict("--no-remote", {
      inert: "-f= --file=",
      commands: { "compile|vet|diff": "verify", "generate|init": "run" },
      otherSubcommand: "change-remote",
    }),
  dbt: () => ({
    inert: `--project-dir= --profiles-dir= --profile= -t= --target= --log-format= --log-level= -d --debug -q --quiet
        --no-use-colors --warn-error --no-partial-parse`,
    options: { "--log-path --target-path=": writeTree },
    commands: {
      test: loose({
        options: { "--store-failures": flag },
        refine: (args, call) => call.act(args.has("--store-failures") ? "change-remote" : "verify"),
      }),
      "source freshness": loose({ options: { "-o --output=": write }, always: "fetch" }),
      "ls|list|debug": "fetch",
      deps: "install",
      "compile|parse|docs|show|clean|init": "run",
    },
    otherSubcommand: "change-remote",
  }),
};
