import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "dart test --coverage=cov --coverage-path lcov.info": ["run", "write lcov.info"],
  "dart format -o none --set-exit-if-changed .": ["verify", "read ."],
  "dart fix --apply": ["edit -r ."],
  "dart pub publish": ["change-remote"],
  "flutter test --update-goldens": ["run"],
  "flutter analyze --write r.txt": ["run", "write r.txt"],
  "flutter doctor --android-licenses": ["change-machine"],
  "flutter run -d chrome --release": ["run"],
  "flutter run --pid-file pid": ["run", "unknown-option"],
};
