import type { FileChange } from "./host-setup.ts";

/** Tells our files from the user's own of the same name. */
const MARK = "(omx-policy)";

export const marked = (description: string): string => `${description} ${MARK}`;

/** Writes a file whose text is `marked`, or without a text removes it. The user's own file is left alone. */
export const markedFile = (path: string, textOf: false | (() => string)): FileChange => ({
  path,
  edit(text) {
    if (text !== undefined && !text.includes(MARK)) return text;
    return textOf ? textOf() : undefined;
  },
});
