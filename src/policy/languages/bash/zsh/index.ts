import { ZSH_SYNTAX } from "../../../../parser/bash/zsh/index.ts";
import type { Zsh } from "../dialect.ts";
import { findBuiltin, keepsWildcards } from "./builtins.ts";
import { afterCall } from "./options.ts";
import { expansionOf } from "./parameters.ts";
import { afterTest, inspectFunction, runWithoutCommand, spelledOut } from "./statements.ts";
import { emptyValues, keptVariable, stored, storedName } from "./variables.ts";
import { fields, value } from "./words.ts";

export const ZSH: Zsh = {
  syntax: ZSH_SYNTAX,
  findBuiltin,
  fields,
  value,
  expansionOf,
  keepsWildcards,
  keptVariable,
  storedName,
  stored,
  emptyValues,
  afterCall,
  afterTest,
  spelledOut,
  runWithoutCommand,
  inspectFunction,
};
