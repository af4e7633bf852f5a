import type { Message } from "./api.ts";

/** The host's limit for the line that it shows in the transcript. */
const MAX_SUMMARY = 120;

/** The model reads `text` and the person sees `headline`. Its source keeps it from passing for the person's words. */
export const messageOf = (text: string, headline = text): Message => ({
  id: crypto.randomUUID(),
  role: "user",
  content: [{ type: "text", text }],
  source: {
    kind: "plugin",
    plugin: "omx-policy",
    form: "notice",
    summary: headline.slice(0, MAX_SUMMARY).replace(/\n.*/s, ""),
  },
});

export const textOf = ({ content }: Message): string => content.flatMap(({ text }) => text ?? []).join("\n");
