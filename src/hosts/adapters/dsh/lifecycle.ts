import { pathToFileURL } from "node:url";
import { type Scene, sceneOf } from "../../workflows/index.ts";
import type { RunRequest, RunStatus } from "../../workflows/runs/index.ts";
import /* defer */ * as runs from "../../workflows/runs/index.ts";
import type { Agent, Command, Context, PresetContext, Tool, TreeClass } from "./api.ts";
import { messageOf } from "./message.ts";
import { refOf } from "./session-ref.ts";

const GUIDE = `Work that changes this project goes through a lifecycle: Define, Plan, Build, Verify, Review, Ship, Learn.
If the user asks for a change and no run is open, call ome_start. A question needs no run.
Give the notes of Define, Plan, Review and Ship to ome_note, each in its turn, and that of Learn to ome_finish.
After the Plan note, show the plan, ask the user to type /ome-approve, and stop. Until they do, you can only read and write plan files.
Build ends when a file has changed, and Verify when the check exits with zero. Run the check by itself, in the foreground.
ome_status says what is missing.`;

const NOTED_PHASES = ["define", "plan", "review", "ship"];

const start = (scene: Scene, request: RunRequest) =>
  runs.startRun(scene, { ...request, kind: "lifecycle", hasNoteTools: true });

const withOurCommand = (text: string): string => text.replaceAll("omx-policy run approve", "/ome-approve");

const nextSteps = ({ summary, missing }: RunStatus): string => withOurCommand([summary, ...missing].join("\n"));

function status(scene: Scene, isPerson: boolean): string {
  const run = runs.statusOf(scene, isPerson);
  return run ? withOurCommand(runs.statusLines(run).join("\n")) : "This session has no run.";
}

type Fields = Readonly<Record<string, { readonly description: string; readonly enum?: readonly string[] }>>;

interface ToolSpec {
  readonly description: string;
  readonly fields: Fields;
  act(scene: Scene, field: (name: string) => string): string | Promise<string>;
}

/** For the model. None approves, cancels or chooses the check. */
const TOOLS: Readonly<Record<string, ToolSpec>> = {
  ome_start: {
    description: "Open a lifecycle run for a change that the user has asked for.",
    fields: { goal: { description: "What the user wants, in a sentence or two." } },
    async act(scene, field) {
      const { summary } = await start(scene, { goals: [field("goal")] });
      return runs.briefingFor(scene) ?? summary;
    },
  },
  ome_status: {
    description: "Show the run's phase, its evidence and what is missing.",
    fields: {},
    act: (scene) => status(scene, false),
  },
  ome_note: {
    description: "Record the note of the phase that the run is in. A new plan replaces one that is not yet approved.",
    fields: {
      phase: { description: "The phase that the run is in.", enum: NOTED_PHASES },
      text: { description: "The note, in Markdown." },
    },
    act: (scene, field) => nextSteps(runs.recordNote(scene, field("phase"), field("text"))),
  },
  ome_finish: {
    description: "In the Learn phase, store a memory note. That completes the run.",
    fields: { text: { description: "What a later run in this project should know." } },
    act: (scene, field) => nextSteps(runs.recordNote(scene, "learn", field("text"))),
  },
};

export const isLifecycleTool = (name: string): boolean => Object.hasOwn(TOOLS, name);

interface CommandSpec extends Pick<Command, "description" | "input"> {
  /** The agent goes to work afterwards. */
  readonly wakes?: true;
  act(scene: Scene, typed: string): string | Promise<string>;
}

/** For the person: the model cannot type a command. */
const COMMANDS: Readonly<Record<string, CommandSpec>> = {
  "ome-init": {
    description: "Start a lifecycle run",
    input: { hint: 'goal [--verify "npm test"]' },
    wakes: true,
    async act(scene, typed) {
      const { summary, warnings } = await start(scene, runs.requestIn(typed));
      return [summary, ...warnings].join(" ");
    },
  },
  "ome-approve": { description: "Approve the run's plan", wakes: true, act: (scene) => runs.approveRun(scene).summary },
  "ome-status": { description: "Show the run, and the plan that awaits approval", act: (scene) => status(scene, true) },
  "ome-cancel": { description: "Cancel the run", act: (scene) => runs.cancelRun(scene).summary },
};

type SceneOf = (agent: Agent | undefined) => Scene;

function toolOf(name: string, { description, fields, act }: ToolSpec, sceneFor: SceneOf): Tool {
  const properties = Object.entries(fields).map(([field, schema]) => [field, { type: "string", ...schema }]);
  return {
    ...{ name, description },
    parameters: { type: "object", properties: Object.fromEntries(properties), required: Object.keys(fields) },
    output: { schema: { type: "string" }, render: (_, text) => [{ type: "text", text }] },
    // The host leaves it to each tool to check its input.
    execute: async (input, { agent }) =>
      act(sceneFor(agent), (field) => {
        const [value, choices] = [input?.[field], fields[field]?.enum];
        if (typeof value === "string" && (choices?.includes(value) ?? true)) return value;
        throw new Error(`${field} must be ${choices ? `one of ${choices.join(", ")}` : "text"}.`);
      }),
  };
}

function commandOf(name: string, { act, wakes, ...shown }: CommandSpec, sceneFor: SceneOf): Command {
  return {
    ...{ name, ...shown },
    async handler({ agent, rawInput }) {
      try {
        const scene = sceneFor(agent);
        const text = await act(scene, rawInput);
        const briefing = wakes && runs.briefingFor(scene);
        if (briefing) agent.steer(messageOf(`The user has typed /${name}.\n${briefing}`, text));
        return { kind: "success", text };
      } catch (error) {
        return { kind: "error", text: `omx-policy: ${(error as Error).message}` };
      }
    },
  };
}

/**
 * Presets cannot inherit, and a copy would fall behind the host, so the base's file is loaded as it is now. That takes
 * the class that loads presets: the plain `include` row writes to its file, which here is the host's own.
 */
async function mountBase(context: PresetContext, id: string): Promise<void> {
  const { path } = await context.agentPresets.resolve(id);
  const { tree } = context.fiber.entry.parent;
  class BaseTree extends (tree.constructor as TreeClass) {
    /** Only the outer tree knows where the host's packages are. */
    override import(name: string, stack: unknown): unknown {
      return name.startsWith(".") ? super.import(name, stack) : tree.import(name, stack);
    }
  }
  await context.plugin(BaseTree, { path: pathToFileURL(path).href }).await();
}

export async function addLifecycle(context: PresetContext & Pick<Context, "get">, base: string): Promise<void> {
  const sceneFor: SceneOf = (agent) => {
    const scene = sceneOf(refOf(agent?.session, context));
    if (!scene) throw new Error("a run needs a session in a project's folder.");
    return scene;
  };
  await mountBase(context, base);
  context.systemPrompt.section({ name: "omx-policy:lifecycle", order: 60, text: GUIDE });
  for (const [name, spec] of Object.entries(TOOLS)) context.tools.register(toolOf(name, spec, sceneFor));
  for (const [name, spec] of Object.entries(COMMANDS)) context.commands.register(commandOf(name, spec, sceneFor));
}
