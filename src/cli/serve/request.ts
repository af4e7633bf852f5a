import * as v from "valibot";
import { TOOL_KINDS } from "../../hosts/gate/index.ts";
import { PLATFORMS, SHELLS, shapes } from "../../policy/index.ts";

const { choice, flag, list, strict, table, validate, words } = shapes;

const text = () => v.string("must be text.");

function makeSchemas() {
  const speaker = {
    host: v.optional(words(), "serve"),
    cwd: words(),
    project: v.optional(words()),
    session: v.optional(words()),
    parent: v.optional(words()),
    platform: v.optional(choice(PLATFORMS)),
    env: v.optional(table(text())),
  };
  const unknownIfNull = v.pipe(
    v.nullable(text()),
    v.transform((value) => value ?? undefined),
  );
  const call = {
    ...speaker,
    tool: words(),
    input: v.unknown(),
    kind: v.optional(choice(TOOL_KINDS)),
    truncated: v.optional(flag()),
    shell: v.optional(choice([...SHELLS, "bash-or-zsh"])),
    shellState: v.optional(
      strict({
        folders: v.pipe(list(unknownIfNull), v.nonEmpty("must not be empty.")),
        variables: table(unknownIfNull),
      }),
    ),
    canAsk: v.optional(flag()),
    callId: v.optional(words()),
    remembers: v.optional(flag()),
    planMode: v.optional(flag()),
    subagent: v.optional(flag()),
    role: v.optional(words()),
    highRiskTools: v.optional(list(words())),
    extraWorkspaces: v.optional(list(words())),
    id: v.optional(words()),
  };
  const source = v.optional(choice(["new", "resume", "compaction", "turn"]));
  return {
    event: choice(["call", "ran", "prompt", "start"]),
    byEvent: {
      call: strict({ ...call, event: v.literal("call") }),
      ran: strict({ ...call, event: v.literal("ran") }),
      prompt: strict({ ...speaker, event: v.literal("prompt") }),
      start: strict({ ...speaker, event: v.literal("start"), source }),
    },
  };
}

type Schemas = ReturnType<typeof makeSchemas>;
export type Request = v.InferOutput<Schemas["byEvent"][keyof Schemas["byEvent"]]>;

let schemas: Schemas | undefined;

/** Throws `OptionError`. A misspelt key such as `planmode` is refused, since ignoring it could allow too much. */
export function toRequest(fields: Record<string, unknown>): Request {
  schemas ??= makeSchemas();
  const { event } = validate(v.object({ event: v.optional(schemas.event, "call") }), fields);
  return validate(schemas.byEvent[event], { ...fields, event });
}
