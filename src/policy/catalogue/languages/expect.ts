import { type Family, isDash, program, text } from "../core/index.ts";

export const dialogues: Family = {
  expect: () =>
    program({
      inert: "-d -n -N",
      help: "-v",
      options: { "-c=": (code, call) => call.interpret("expect", code), "-f -b=": text },
      stopAfter: 1,
      refine(args, call) {
        const script = args.value("-f") ?? args.operands[0];
        if (script && !isDash(script)) {
          call.runFile(script);
          for (const code of call.written(script)) call.interpret("expect", code);
        } else if (script || !args.has("-c")) call.interpret("expect", call.stdin);
      },
    }),
};
