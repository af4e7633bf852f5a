import type { Parameter as Declared, Expression, ScriptBlock } from "../../../parser/powershell/index.ts";
import { type Argument, bind, commonParameters, type Parameter } from "./binding.ts";
import { type Data, derived, derivedList, FALSE, joined, NOTHING, newTable, oneOf, single, typeName } from "./data.ts";
import { evaluate } from "./expressions.ts";
import type { Shell } from "./shell.ts";
import { bindName } from "./variables.ts";

const literal = (value: Expression | undefined): string => (value && "text" in value ? value.text.toLowerCase() : "");

const argumentsOf = ({ attributes }: Declared, attribute: string) =>
  attributes.filter(({ name }) => typeName(name) === attribute).flatMap(({ args = [] }) => args);

/** A setting in `[Parameter( )]`, by the start of its name. */
const setting = (declared: Declared, start: string) =>
  argumentsOf(declared, "parameter").find(({ key }) => key?.toLowerCase().startsWith(start));

const isSwitch = ({ attributes }: Declared): boolean =>
  attributes.some(({ name }) => typeName(name).startsWith("switch"));

/** Parameters take positions in their order, unless some state theirs. */
function parametersOf({ parameters }: ScriptBlock): Parameter[] {
  const statesPositions = parameters.some((declared) => setting(declared, "position"));
  return parameters.map((declared, index) => {
    const stated = setting(declared, "position");
    return {
      names: [declared.name.toLowerCase(), ...argumentsOf(declared, "alias").map(({ value }) => literal(value))],
      isSwitch: isSwitch(declared),
      position: stated ? Number(literal(stated.value)) : statesPositions || isSwitch(declared) ? undefined : index,
    };
  });
}

/** Sets the variables that a function or script starts with. */
export function bindParameters(
  block: ScriptBlock,
  args: readonly Argument[],
  input: Data | undefined,
  shell: Shell,
): void {
  const isAdvanced = block.parameters.some(({ attributes }) =>
    attributes.some(({ name }) => typeName(name) === "parameter"),
  );
  const { values, rest, uncertain } = bind(args, parametersOf(block), isAdvanced ? commonParameters() : []);
  const anything = derived(input, ...args.map(({ data }) => data));
  for (const declared of block.parameters) {
    const name = declared.name.toLowerCase();
    const fallback = () =>
      declared.initial ? evaluate(declared.initial, shell) : isSwitch(declared) ? FALSE : NOTHING;
    // Every effect counts, so a default is looked at even where it is not needed.
    const initial = values.has(name) ? shell.perhaps(fallback) : fallback();
    let data = values.get(name) ?? initial;
    if (setting(declared, "valuefromremaining")) data = joined([data, ...rest]);
    if (input && !values.has(name) && setting(declared, "valuefrompipeline"))
      data = oneOf([...input.items.map(single), ...(setting(declared, "valuefrompipelineby") ? [anything] : [])]);
    if (uncertain) data = oneOf([data, anything]);
    for (const attribute of declared.attributes)
      if (!attribute.args) data = shell.library.cast(attribute.name, data, shell);
    bindName(name, data, shell);
  }
  bindName("args", { ...joined(uncertain ? [derivedList(anything)] : rest), isArray: true }, shell);
  bindName("psboundparameters", single(newTable(uncertain ? [[undefined, anything]] : values)), shell);
  bindName("input", input ?? NOTHING, shell);
}
