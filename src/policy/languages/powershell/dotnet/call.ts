import { known } from "../../../effects/index.ts";
import { withhold } from "../../../evaluate/index.ts";
import { perform } from "../cmdlet-call.ts";
import { type Data, derived, NOTHING, originOf, valuesOf } from "../data.ts";
import type { Shell } from "../shell.ts";
import type { Method } from "./method.ts";

export const unknownMethod: Method = ({ call }) => {
  call.act("unknown-program");
  return derived();
};

export const unnamedMethod: Method = ({ call }) => {
  call.act("unreadable", "the .NET method that is called is known only at run time");
  return derived();
};

export const unreadMethod: Method = ({ call }) => {
  call.act("unreadable", `what ${call.name} does to files is not known`);
  return derived();
};

export function callMethod(label: string, method: Method, args: readonly Data[], shell: Shell, passes = false): Data {
  const { output } = perform(
    [known(label), ...args.flatMap(valuesOf)],
    [undefined, ...args],
    passes ? "passes" : undefined,
    shell,
    (call) => ({
      output: method({ args, call, shell }) ?? NOTHING,
    }),
  );
  withhold(originOf(output));
  return output;
}
