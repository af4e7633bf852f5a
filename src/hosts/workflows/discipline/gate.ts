import type { GateSettings } from "../../../config/index.ts";
import type { AnyRuleId } from "../../../policy/index.ts";
import type { Scene } from "../session/index.ts";
import type { Action } from "./action.ts";
import type { Fact, Memory } from "./memory.ts";

export interface Moment {
  readonly scene: Scene;
  readonly settings: GateSettings;
  readonly memory: Memory;
  remember(fact: Fact): void;
}

export interface Objection {
  /** What it is about, if one gate can object to several things. Each has its own count of refusals. */
  readonly subject?: string;
  /** At a stop: what counts as progress when it differs, beside a change in the workspace. */
  readonly state?: unknown;
  readonly reason: string;
  /** Exactly what lets the agent go on. */
  readonly advice: string;
}

export interface DisciplineGate {
  readonly rule: AnyRuleId;
  /** The key that switches it on. */
  readonly setting: keyof GateSettings;
  /** It concerns only the agent that the person talks to. */
  readonly mainOnly?: boolean;
  /** Asked about each call that changes files in the workspace. */
  beforeChange?(action: Action, moment: Moment): Iterable<Objection>;
  /** Text is a notice for the person, and lets the agent stop. */
  beforeStop?(moment: Moment): Promise<Objection | string | undefined>;
}
