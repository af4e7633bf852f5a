import type { Family } from "../core/index.ts";
import { appleTools } from "./apple.ts";
import { binaryTools } from "./binaries.ts";
import { cTools } from "./c.ts";
import { dartTools } from "./dart.ts";
import { dotnetTools } from "./dotnet.ts";
import { emulators } from "./emulators.ts";
import { dialogues } from "./expect.ts";
import { functionalTools } from "./functional.ts";
import { goTools } from "./go.ts";
import { jvmTools } from "./jvm.ts";
import { otherLanguages } from "./other.ts";
import { perlTools } from "./perl.ts";
import { phpTools } from "./php.ts";
import { projectTools } from "./project-tools.ts";
import { proofTools } from "./proofs.ts";
import { rubyTools } from "./ruby.ts";
import { rustTools } from "./rust.ts";

export const languagesFamilies: Readonly<Record<string, Family>> = {
  "C and C++": cTools,
  "Linkers and binary tools": binaryTools,
  Rust: rustTools,
  Go: goTools,
  "Java, Kotlin, Scala and Clojure": jvmTools,
  ".NET": dotnetTools,
  Ruby: rubyTools,
  PHP: phpTools,
  Perl: perlTools,
  "Swift and Xcode": appleTools,
  "Dart and Flutter": dartTools,
  "Elixir, Erlang, Haskell and OCaml": functionalTools,
  "Other languages": { ...otherLanguages, ...dialogues },
  "Emulators, simulators and WebAssembly": emulators,
  "Provers, solvers and Solidity": proofTools,
  "Schema tools, general linters and site generators": projectTools,
};
