import { createGate, reportPrompt, reportStart, type Speaker } from "../../gate/index.ts";
import { cline } from "./index.ts";
import { inputsOf } from "./inputs.ts";

export type Request = Speaker &
  ({ readonly type: "start" | "prompt" } | { readonly type: "call"; readonly tool: string; readonly input: unknown });

/** In the form of a hook's result. Cline shows `appendContext` to the model. */
export type Answer = { readonly skip: true; readonly reason: string } | { readonly appendContext?: string };

/** It never asks: a plugin can bring up Cline's own prompt, but cannot put a reason in it. */
export async function answer(request: Request): Promise<Answer> {
  const gate = await createGate();
  if (request.type !== "call") {
    if (request.type === "start") reportStart(request);
    return { appendContext: request.type === "prompt" ? reportPrompt(request).notice : undefined };
  }
  const { type: _, ...call } = request;
  const shell = process.platform === "win32" ? "powershell" : "bash";
  const notes: string[] = [];
  for (const input of inputsOf(call.tool, call.input, shell)) {
    const { verdict, message, saved } = gate.check({ ...call, input, shell, kind: cline.tools?.get(call.tool) });
    if (verdict !== "allow") return { skip: true, reason: message };
    if (saved?.note) notes.push(saved.note);
  }
  return { appendContext: notes.join("\n") || undefined };
}
