/** Which hosts a credential is meant for. */

/**
 * Each row has the words that name a vendor's credentials, and the hosts where only the vendor reads a request. A host
 * with a leading dot covers those below it. Hosts that serve customers' own code or logs, such as `github.io`, are left out.
 */
const vendors = (): readonly (readonly [words: string, hosts: string])[] => [
  ["github gh ghcr", ".github.com ghcr.io .githubcopilot.com raw.githubusercontent.com models.github.ai"],
  ["gitlab glab gl", "gitlab.com registry.gitlab.com"],
  ["bitbucket jira confluence atlassian", ".bitbucket.org .atlassian.com .atlassian.net"],
  ["anthropic claude", ".anthropic.com claude.ai"],
  ["openai codex", ".openai.com"],
  ["google gemini gcloud gcp youtube firebase", ".googleapis.com .gcr.io .pkg.dev"],
  ["aws", ".amazonaws.com public.ecr.aws"],
  ["azure az azd", "management.azure.com dev.azure.com graph.microsoft.com login.microsoftonline.com .azurecr.io"],
  ["azure az azd", ".openai.azure.com .cognitiveservices.azure.com .services.ai.azure.com .vault.azure.net"],
  ["hf huggingface hugging", ".huggingface.co hf.co"],
  ["xai grok", ".x.ai"],
  ["npm node", "registry.npmjs.org"],
  ["pypi twine", ".pypi.org"],
  ["cargo crates", "crates.io"],
  ["docker dockerhub", ".docker.io .docker.com"],
  ["cloudflare cf wrangler", "api.cloudflare.com"],
  ["digitalocean do doctl", ".digitalocean.com"],
  ["fly flyctl", "api.fly.io registry.fly.io api.machines.dev"],
  ["heroku", ".heroku.com"],
  ["netlify", "api.netlify.com"],
  ["supabase", "api.supabase.com .supabase.co"],
  ["datadog dd", ".datadoghq.com .datadoghq.eu"],
  ["terraform tfe tfc", "app.terraform.io"],
  ["linear", "api.linear.app"],
  ["telegram tg", "api.telegram.org"],
  ["sentry", ".sentry.io"],
  ["circleci circle", ".circleci.com"],
  ["hetzner hcloud", "api.hetzner.cloud"],
  ["neon", "console.neon.tech"],
  ["turso", "api.turso.tech"],
  ["together", "api.together.xyz api.together.ai"],
  ["openrouter", "openrouter.ai"],
  ["mistral", ".mistral.ai"],
  ["perplexity pplx", "api.perplexity.ai"],
  ["wandb", "api.wandb.ai"],
  ["elevenlabs eleven", "api.elevenlabs.io"],
  ["stripe", ".stripe.com"],
  ["slack", "slack.com api.slack.com"],
  ["railway", "backboard.railway.app backboard.railway.com"],
  ["hubspot", "api.hubapi.com api.hubspot.com"],
  ["shopify", ".myshopify.com .shopify.com"],
];

/** Below a vendor's domain, these are a customer's own servers and buckets. */
const CUSTOMERS_OWN =
  /(?:^|\.)(?:s3[\w-]*|execute-api|elb|compute(?:-1)?)\.(?:[\w-]+\.)*amazonaws\.com$|.\.storage\.googleapis\.com$/;
/** Words that say what kind of secret it is, and not whose. */
const GENERIC =
  /^(?:api|app|auth|access|admin|bot|client|key|token|secret|pass|password|private|service|session|test|dev|prod|user|url|db|database|my)$/;
const REGISTERED_NAME = /(?:^|\.)([a-z\d-]+)\.(?:com|io|ai|org|net|dev|co|so|sh|tech)$/;
/** Anyone can have a name below these. */
const SHARED_DOMAIN = /\.(?:workers\.dev|pages\.dev|deno\.dev|ngrok\.(?:io|dev)|surge\.sh|repl\.co|pipedream\.net)$/;

const wordsOf = (name: string): string[] => name.toLowerCase().split(/[_ ]+/);

function vendorHosts(name: string): string[] {
  const words = wordsOf(name);
  // A short word, as in `DO_TOKEN`, names a vendor only at the start.
  const names = (word: string) => (word.length > 4 ? words.includes(word) : words[0] === word);
  return vendors().flatMap(([vendor, hosts]) => (vendor.split(" ").some(names) ? hosts.split(" ") : []));
}

export const hasVendor = (name: string): boolean => vendorHosts(name).length > 0;

/** `name` is a variable's, or the command that prints a token. One that is not listed belongs to the domain that it names. */
export function belongsTo(name: string, host: string): boolean {
  const hosts = vendorHosts(name);
  if (hosts.length > 0)
    return !CUSTOMERS_OWN.test(host) && hosts.some((own) => (own[0] === "." ? `.${host}`.endsWith(own) : host === own));
  const domain = SHARED_DOMAIN.test(host) ? undefined : REGISTERED_NAME.exec(host)?.[1]?.replaceAll("-", "");
  if (domain === undefined || GENERIC.test(domain)) return false;
  const words = wordsOf(name).filter((word) => !GENERIC.test(word));
  return words[0] === domain || words.join("") === domain || `${words[0]}api` === domain;
}
