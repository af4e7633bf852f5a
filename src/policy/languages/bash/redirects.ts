import type { Bash } from "../../../parser/index.ts";
import {
  concat,
  DOWNLOAD,
  display,
  dropPrefix,
  type Effect,
  NUMBER,
  prefixOf,
  SILENCE,
  type Stream,
  textOf,
  UNKNOWN,
  UNKNOWN_STREAM,
  type Value,
  withOrigin,
} from "../../effects/index.ts";
import {
  Files,
  joinOutputs,
  looseOutput,
  messagesOf,
  request,
  STANDARD_INPUT,
  silence,
  trailAt,
  withhold,
  withholdVariable,
} from "../../evaluate/index.ts";
import { assignScalar } from "./assign.ts";
import type { Expander } from "./expand.ts";
import { type Flow, type Frame, frameWith, union } from "./state.ts";

/** Where a descriptor leads. `caller` is wherever the command's output would have gone without its redirects. */
type Target =
  | { readonly kind: "caller" | "elsewhere" }
  | { readonly kind: "input"; readonly stream: Stream }
  | { readonly kind: "file"; readonly path: Value; readonly append: boolean; readonly files: Files }
  | { readonly kind: "socket"; readonly files: Files }
  /** In zsh, a descriptor that is redirected again keeps the targets that it had. */
  | { readonly kind: "several"; readonly targets: readonly Target[] };

const eachOf = (target: Target | undefined): readonly Target[] =>
  target?.kind === "several" ? target.targets : [target ?? ELSEWHERE];

const ELSEWHERE: Target = { kind: "elsewhere" };
const isCaller = ({ kind }: Target): boolean => kind === "caller";
const ledAway = new WeakSet<Effect>();
const SOCKET = /^\/dev\/(?:tcp|udp)\//;

function openInput(path: Value, files: Files, expander: Expander): Stream {
  if (path.origin?.pipe) return path.origin.pipe;
  if (STANDARD_INPUT.test(prefixOf(path))) return expander.frame.input.stream;
  if (textOf(path) === "/dev/null") return SILENCE;
  const secret = files.reportRead(path).find((effect) => effect.kind === "read" && effect.place.secret);
  const origin = secret && { secret };
  withhold(origin);
  return { kind: "file", path: files.absolute(path), origin };
}

function openFile({ operator, descriptor }: Bash.Redirect, path: Value, files: Files, expander: Expander): Target {
  if (SOCKET.test(prefixOf(path))) {
    request(dropPrefix(path, "/dev/tcp/".length), operator !== "<", files.analysis, files.trail);
    return operator === "<" ? { kind: "input", stream: DOWNLOAD } : { kind: "socket", files };
  }
  if (operator === "<" || operator === "<>") {
    if (operator === "<>") files.write(path, { mode: "edit" });
    files.analysis.inputFiles.set(typeof descriptor === "string" ? "N" : String(descriptor ?? 0), files.absolute(path));
    return { kind: "input", stream: openInput(path, files, expander) };
  }
  const append = operator.endsWith(">>");
  files.open(path, append);
  return textOf(path) === "/dev/stdout" ? { kind: "caller" } : { kind: "file", path, append, files };
}

/** When the word after `>&` turns out to be a file's name, bash expands the result a second time. */
function expandedAgain(word: Value, expander: Expander): Value {
  const text = display(word);
  if (/`|\$[({[]|[<>]\(/.test(text)) expander.unreadable("bash expands the name after >& twice, and it holds code");
  const staysAsItIs = word.kind !== "glob" || word.source === "generated";
  return staysAsItIs && !/^~|[$`'"\\*?[{(]/.test(text) ? word : withOrigin(UNKNOWN, word.origin);
}

/** Opens a command's redirects from left to right, and returns where each descriptor then leads. */
function open(redirects: readonly Bash.Redirect[], expander: Expander): Map<number, Target> {
  const { analysis, trail, input, zsh } = expander.frame;
  const targets = new Map<number, Target>([
    [0, { kind: "input", stream: input.stream }],
    [1, { kind: "caller" }],
  ]);
  const redirected = zsh && new Set<number>();
  const lead = (number: number, target: Target) => {
    const all = redirected?.has(number) && [...eachOf(targets.get(number)), ...eachOf(target)];
    if (all) analysis.spend(all.length / 10);
    targets.set(number, all ? { kind: "several", targets: all } : target);
    redirected?.add(number);
  };
  for (const redirect of redirects) {
    const { operator, descriptor } = redirect;
    const number = typeof descriptor === "string" ? -1 : (descriptor ?? (operator[0] === "<" ? 0 : 1));
    if (typeof descriptor === "string") assignScalar(descriptor, NUMBER, expander);
    if (operator.startsWith("<<")) {
      if (operator !== "<<<") expander.frame.descriptors.heredocsOpened++;
      const text = expander.value(redirect.target, operator === "<<<" ? (zsh ? "start" : "assignment") : "none");
      lead(number, {
        kind: "input",
        stream: { kind: "text", value: operator === "<<<" ? concat(text, "\n") : text, origin: text.origin },
      });
      continue;
    }
    const files = new Files(analysis, trailAt(trail, redirect), expander.state.cwd);
    for (const word of expander.fields({ parts: redirect.target })) {
      const copied = operator.endsWith("&")
        ? (zsh ? /^(?:(\d+)|-)$/ : /^(?:(\d+)-?|-)$/).exec(
            textOf(word) ?? (word.kind === "glob" && word.pattern === NUMBER.pattern ? "-" : "?"),
          )
        : null;
      if (copied?.[0].endsWith("-")) expander.frame.descriptors.mayBeClosed = true;
      if (!copied && operator === "<&") continue;
      const path = operator === ">&" && !copied ? expandedAgain(word, expander) : word;
      const target = copied ? (targets.get(Number(copied[1])) ?? ELSEWHERE) : openFile(redirect, path, files, expander);
      lead(number, target);
      if (operator[0] === "&" || (operator === ">&" && !copied)) lead(2, target);
    }
  }
  return targets;
}

function deliver(output: Stream, target: Target, frame: Frame): void {
  if (target.kind === "caller") frame.output.push(output);
  else if (target.kind === "file") {
    target.files.fill(target.path, output, target.append, { wasOpenMeanwhile: true });
    withholdVariable(output.origin, target.files, target.path);
  } else if (target.kind === "socket" && (output.origin?.secret || output.origin?.credentials))
    frame.analysis.act("send-secret", "a secret", target.files.trail);
}

/** In a heredoc, bash 5.2 fails on a substitution inside the pattern of a `${…}`. */
const nestsCommand = (part: Bash.Part): boolean =>
  part.kind === "parameter" &&
  [...(part.operand ?? []), ...(part.replacement ?? [])].some(
    (inner) => inner.kind === "command" || nestsCommand(inner),
  );

/** A heredoc's substitutions are parsed only when it is opened, and bash refuses some that we accept. */
const isIntricate = (part: Bash.Part): boolean =>
  part.kind === "command" && (part.body.kind !== "simple" || part.body.words.some((word) => word.assignment));

function alwaysOpens({ operator, target }: Bash.Redirect, { descriptors }: Frame): boolean {
  if (operator.startsWith("<<")) return !target.some((part) => nestsCommand(part) || isIntricate(part));
  const [only, more] = target;
  const text = only?.kind === "text" && !more ? only.text : "";
  return text === "/dev/null" || (operator.endsWith("&") && /^[012]$/.test(text) && !descriptors.mayBeClosed);
}

function streamOf(source: Target | undefined, expander: Expander): Stream {
  if (source?.kind === "input") return source.stream;
  if (source?.kind !== "several")
    return withOrigin(UNKNOWN_STREAM, source?.kind === "socket" ? { download: true } : undefined);
  return joinOutputs(source.targets.map((one) => streamOf(one, expander)));
}

const isVoid = (target: Target): boolean => target.kind === "file" && textOf(target.path) === "/dev/null";

/** Secrets among the error messages are not shown if those are thrown away. Joined to the output, they may be filtered. */
function withMessages(output: Stream, effects: readonly Effect[], errors: readonly Target[], mains: readonly Target[]) {
  // A wrapper's own redirects may already have led its messages elsewhere.
  const messages = effects.filter((effect) => messagesOf(effect) && !ledAway.has(effect));
  if (messages.length === 0 || (errors.length === 1 && errors[0] === ELSEWHERE)) return output;
  for (const effect of messages) ledAway.add(effect);
  if (errors.every(isVoid)) messages.forEach(silence);
  return [...errors, ...mains].every(isCaller) ? { ...output, origin: { ...output.origin, messages } } : output;
}

/** Runs `body` with its input and output redirected. */
export function withRedirects(
  redirects: readonly Bash.Redirect[],
  expander: Expander,
  body: (frame: Frame) => Flow,
): Flow {
  const { frame } = expander;
  if (redirects.length === 0) return body(frame);
  const { variables } = expander.state;
  const targets = open(redirects, expander);
  // For a program or a subshell, they are expanded in the child, and what they assign ends with it.
  if (expander.state.variables !== variables)
    expander.state = { ...expander.state, variables: expander.state.variables.merge(variables, frame.analysis) };
  const stream = streamOf(targets.get(0), expander);
  const output: Stream[] = [];
  const first = frame.analysis.effects.length;
  const flow = body(frameWith(frame, { input: stream === frame.input.stream ? frame.input : { stream }, output }));
  const mains = eachOf(targets.get(1));
  const printed = withMessages(joinOutputs(output), frame.analysis.effects.slice(first), eachOf(targets.get(2)), mains);
  // A file that cannot be opened fails the command before it runs.
  const opens = redirects.every((redirect) => alwaysOpens(redirect, frame));
  for (const main of mains)
    deliver(opens || main.kind !== "caller" || printed.kind !== "text" ? printed : looseOutput([printed]), main, frame);
  for (const target of new Set(frame.zsh ? [...targets.values()].flatMap(eachOf) : targets.values()))
    if (!mains.includes(target) && target.kind === "file") deliver(UNKNOWN_STREAM, target, frame);
  // Error messages that are caught instead of the output could be anything.
  if (!mains.some(isCaller) && eachOf(targets.get(2)).some(isCaller)) frame.output.push(UNKNOWN_STREAM);
  if (opens || flow.failed.includes(expander.state)) return flow;
  return { ...flow, failed: union(flow.failed, [expander.state], frame.analysis) };
}
