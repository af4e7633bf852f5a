import { isOneOf } from "../catalogue/core/index.ts";

const AGENTS =
  "claude codex gemini grok opencode openclaw dsh copilot cursor-agent qwen kimi cline pi aider goose amp omx-policy";

/** How the hosts, and the editors that they run in, usually show in a list of processes. */
export const USUAL_HOSTS = [
  ...AGENTS.split(" ").map((name) => `node /usr/local/bin/${name}`),
  "node /usr/local/lib/node_modules/@anthropic-ai/claude-code/cli.js",
  "node /usr/local/lib/node_modules/@openai/codex/bin/codex.js app-server",
  "node /usr/local/lib/node_modules/omx-policy/dist/cli.cjs serve",
  "opencode serve run",
  "node .vscode-server .cursor-server out/server-main.js --start-server",
  "tmux: server",
];

/** The program in a command line, and the script that it may be running, by the names along their paths. */
const leadingNames = (commandLine: string): string[] =>
  commandLine
    .split(" ")
    .filter((word) => !word.startsWith("-"))
    .slice(0, /^\S*\b(?:node|bun|deno|python[\d.]*) /.test(commandLine) ? 2 : 1)
    .map((path) => /\/(claude|gemini|qwen)-(?:code|cli)\//.exec(path)?.[1] ?? path.replace(/^.*\/|\.[cm]?js$|:$/g, ""));

export const isAgent = (commandLine: string): boolean =>
  leadingNames(commandLine).some((name) => isOneOf(name, AGENTS));

/** Editors hold unsaved work and databases hold data, wherever they were started. */
export const holdsWork = (commandLine: string): boolean =>
  leadingNames(commandLine).some((name) =>
    isOneOf(
      name,
      "vi vim nvim emacs nano hx code cursor zed tmux screen postgres mysqld mariadbd mongod redis-server dockerd",
    ),
  );

/** The usual ports of databases, queues and object stores, of container daemons and remote desktops, and of OpenCode. */
const SERVICE_PORTS = `1433 1521 2181 2379 2380 3306 3307 33060 4222 5432 5433 5434 5672 5984 6333 6379 6380 6432 7474 7687
  8086 8123 8529 9042 9092 9200 9300 11211 15672 19530 26257 27017 27018 27019 28015 54322 2375 2376 3389 5900 6443 4096`;

/** A port such as `3000`, or a range such as `3000-3005`. */
export function isDevPort(text: string): boolean {
  const [, first, last = first] = /^(\d{4,5})(?:-(\d{4,5}))?$/.exec(text) ?? [];
  const isInRange = (port: string) => Number(port) >= Number(first) && Number(port) <= Number(last);
  return Number(first) >= 1024 && !SERVICE_PORTS.split(/\s+/).some(isInRange);
}

/** These serve the project when they are called plainly. */
const APP_SERVERS = `vite vitepress webpack-dev-server parcel nodemon ts-node-dev uvicorn hypercorn daphne gunicorn puma rackup
  runserver phx.server bootrun spring-boot:run quarkus:dev`;
/** These serve it after `run`. */
const SERVE_ON_RUN = "flask fastapi streamlit";
/** These serve it after a word such as `dev`. */
const FRAMEWORKS = `webpack rspack rsbuild turbo nuxt nuxi astro remix gatsby docusaurus svelte-kit react-scripts
  vue-cli-service wrangler tauri electron-vite foreman overmind`;
const DEV_SERVERS = `${APP_SERVERS} ${SERVE_ON_RUN} ${FRAMEWORKS} vitest rollup esbuild turbopack next-server
  next-router-worker storybook start-storybook tsup concurrently browser-sync live-server http-server json-server
  workerd miniflare metro jest mocha karma cypress playwright chromedriver geckodriver gradio mkdocs sphinx-autobuild
  http.server simplehttpserver pytest watchfiles watchmedo jekyll hugo zola cargo-watch watchexec ngrok celery sidekiq
  tensorboard gradledaemon kotlincompiledaemon port-forward headless --headless headless_shell`;

const RUNNERS = `npm pnpm yarn bun npx bunx deno node tsx tsc ng rails artisan php symfony mix go cargo dotnet flutter
  gradle gradlew mvn uv poetry vercel netlify firebase convex shopify react-native next nest expo`;
const SERVES = /^(?:(?:dev|start|serve|watch|preview|test|storybook)(?::[\w:-]*)?|server|--watch)$/;
const SAYS_DEV = /^(?:dev|mock)[-_]\w|\w[-_](?:dev|mock)(?:$|[-_])|^devserver$/;

/** Whether these words of a command line, in lower case, name a dev server: `vite`, `next dev`, `npm run start`. */
export function namesDevServer(words: readonly string[]): boolean {
  const names = words.map((word) => word.replace(/^.*\//, ""));
  const runner = names.findIndex((name) => isOneOf(name, RUNNERS));
  if (runner >= 0 && names.slice(runner + 1).some((name) => SERVES.test(name))) return true;
  if (/(?:^| )(?:rails s|php -s|stripe listen|(?:go|cargo|dotnet|flutter) run)(?: |$)/.test(names.join(" ")))
    return true;
  return names.some((name) => SAYS_DEV.test(name) || isOneOf(name, DEV_SERVERS));
}

const STARTS_APP = /^(?:dev|start|start:dev|serve|server|s|preview)$/;
const LEADS_ON = `${RUNNERS} ${APP_SERVERS} ${SERVE_ON_RUN} ${FRAMEWORKS} make just python python3 manage.py django-admin
  bundle pipenv mvnw`;

/** Whether a command, in lower case, serves the project. Unlike `namesDevServer`, a test or build does not count. */
export function servesApp(words: readonly string[]): boolean {
  let tool = "";
  for (const [at, word] of words.entries()) {
    const name = word.replace(/^.*\/|(?<=.)@.*/g, "");
    const before = words[at - 1] ?? "";
    if (word.startsWith("-") || /^--?(?:env|stage|mode)$/.test(before)) continue;
    // What follows an option may be its value, as in `pnpm --filter server test`.
    const mayBeValue = /^(?!-m$)(?:-[^=]+|workspace)$/.test(before);
    if (mayBeValue && STARTS_APP.test(word) && /^\w/.test(words[at + 1] ?? "")) continue;
    if (word === "run" ? isOneOf(tool, SERVE_ON_RUN) : STARTS_APP.test(word)) return true;
    if (word === "watch") return tool === "tsx";
    if (isOneOf(name, LEADS_ON)) tool = name;
    else if (/^(?:build|test|seed|migrate|optimize)\b/.test(name)) return false;
    else if (!/^(?:run|exec|workspace)$/.test(name) && !mayBeValue) return isOneOf(tool, APP_SERVERS);
  }
  return isOneOf(tool, APP_SERVERS);
}

/** Desktop programs, services of the machine, and words that many command lines hold. */
const COMMON_NAMES =
  /chrom|firefox|safari|edge|brave|electron|slack|discord|spotify|zoom|teams|finder|dock|explorer|term|gnome|xorg|wayland|system|launchd|network|bluetooth|audio|ssh|agent$|vpn|postg|sql|maria|mongo|redis|rabbit|elastic|kafka|nginx|apache|httpd|cron|prefsd|responder|dropbox|tailscale|^pts|^tty|^(?:root|defunct|server?|worker|daemon|service|main|start|index|home|user|local)s?$/;

/** Whether a word in lower case, such as `gateway` or `dist/main`, is particular enough to be a project's program. */
export const mayNameOwnProgram = (word: string): boolean =>
  /^[a-z][\w/-]{3,}\w$/.test(word) && !COMMON_NAMES.test(word);
