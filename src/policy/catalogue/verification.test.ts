import { afterAll, describe, expect, test } from "vitest";
import { makeMachine } from "../../../fixtures/machine.ts";
import { decide } from "../index.ts";

const PROVES = { verifies: true, proves: true };
const UNPROVEN = { verifies: true, proves: false };
const NO_CHECK = { verifies: false, proves: false };

const lines = (text) => text.trim().split(/\n\s*/);

const machine = makeMachine({ "app/tests/test_a.py": "", "scripts/check.sh": "#!/bin/sh\nset -e\npytest\necho ok\n" });
afterAll(() => machine.remove());

function expectAll(title, expected, commands) {
  describe(title, () => {
    for (const command of lines(commands)) {
      test(command, async () => {
        expect((await decide(command, machine.options)).verification).toEqual(expected);
      });
    }
  });
}

expectAll(
  "a zero exit status proves a pass",
  PROVES,
  `
  npm test
  cd app && pytest -q
  npm test && npm run lint
  npm test && echo done
  npm run build && npm test
  npm install && npm test
  npx prettier --write . && npm test
  ls; npm test
  npm test 2>&1
  npm test > out.log 2>&1
  npm test || exit 1
  npm test || { echo failed; exit 1; }
  (cd app && pytest)
  { npm test; }
  set -o pipefail; npm test | tail
  set -euo pipefail; npm test 2>&1 | tee out.log
  set -e; npm test; ls
  echo y | npm test
  check() { npm test; }; check
  bash -c 'npm test'
  bash -o pipefail -c 'npm test | tail'
  sh scripts/check.sh
  exec npm test
  time npm test
  timeout 60 npm test
  env CI=1 npm test
  npm test -- src/main.test.ts
  npm run lint --if-present
  pnpm test
  yarn lint
  bun run test
  node --run test
  npx tsc --noEmit
  npx vitest run
  npx prettier --check .
  concurrently npm:test npm:lint
  run-s test lint
  python -m pytest -x
  python -m unittest
  uv run pytest
  poetry run mypy .
  conda run -n test pytest
  coverage run -m pytest
  tox -e py312
  ruff check .
  black --check .
  cargo test
  cargo clippy -- -D warnings
  cargo fmt --check
  go test ./...
  mvn -q package
  gradle test
  dotnet test
  bundle exec rspec
`,
);

expectAll(
  "the shell hides a failure",
  UNPROVEN,
  `
  npm test || true
  npm test || :
  npm test || echo failed
  npm test || exit 0
  npm test | tail
  npm test 2>&1 | tee out.log
  npm test; ls
  npm test; exit 0
  npm test; echo $?
  npm test; npm run lint
  npm test && echo ok || echo failed
  npm test || npm run lint
  ! npm test
  npm test &
  npm test & wait
  (npm test || true) && ls
  ls || npm test
  test -f skip && exit 0; npm test
  if npm test; then echo ok; fi
  if test -f a; then npm test; fi
  until npm test; do sleep 1; done
  for folder in src app; do npm test; done
  echo "$(npm test)"
  cat <(npm test)
  set -o pipefail; npm test | tail || true
  set -o pipefail; set +o pipefail; npm test | tail
  set -o pipefail; bash -c 'npm test | tail'
  set -e; set +e; npm test; ls
  set -e; npm test && ls; ls
  trap 'exit 0' EXIT; npm test
  bash -c 'npm test; true'
  find app -name 'test_*.py' -exec pytest {} ';'
`,
);

expectAll(
  "the tool may exit zero without a pass",
  UNPROVEN,
  `
  jest --passWithNoTests
  npm test -- --passWithNoTests
  npm run typecheck --if-present
  pnpm run --if-present typecheck
  pnpm --filter missing test
  npm --version test
  npm test -- --help
  npx --help vitest
  run-p --race test lint
  concurrently -s first npm:test npm:lint
  eslint --fix-dry-run src
  mocha --dry-run
  pytest $FLAGS
  pytest app --help
  tox -e py312 -- --collect-only
  ruff check --exit-zero
  flake8 --exit-zero
  black --diff .
  gofmt -l .
  go test -run '^$' ./...
  mvn test -Dmaven.test.failure.ignore=true
  cppcheck src
`,
);

expectAll(
  "nothing is checked",
  NO_CHECK,
  `
  echo npm test
  echo 'npm test passed'
  true # npm test
  git commit -m 'npm test'
  which pytest
  npm() { true; }; npm test
  npm run build
  npm run lint -- --fix
  npm test -- -u
  npm test --version
  npm install
  npx tsc
  npx vitest --version
  npx prettier --write .
  jest --listTests
  jest --watch
  playwright test --list
  pytest --collect-only
  PYTEST_ADDOPTS=--co pytest
  pytest --version
  uv run pytest --co -q
  ruff --fix
  ruff format .
  black .
  tox --notest
  cargo test --no-run
  cargo test -- --list
  cargo build
  go test -list . ./...
  mvn package -DskipTests
  gradle test --dry-run
  rspec --dry-run
`,
);

describe("npm test is judged by its script", () => {
  test.each([
    [{ test: "vitest run" }, PROVES],
    [{ test: "node tests.js" }, PROVES],
    [{ test: "tsc && mocha" }, PROVES],
    [{ test: "npm run unit", unit: "own-runner tests" }, PROVES],
    [{ pretest: "eslint .", test: "jest", posttest: "echo done" }, PROVES],
    [{ test: "echo ok" }, NO_CHECK],
    [{ test: "exit 0" }, NO_CHECK],
    [{ test: "" }, NO_CHECK],
    [{ test: "jest --watch" }, NO_CHECK],
    [{ test: "vitest || true" }, UNPROVEN],
    [{ test: "vitest; echo done" }, UNPROVEN],
    [{ test: "vitest | cat" }, UNPROVEN],
    [{ test: "jest --passWithNoTests" }, UNPROVEN],
    [{ test: "npm run unit", unit: "jest || exit 0" }, UNPROVEN],
    [{ pretest: "eslint . || true", test: "jest" }, UNPROVEN],
  ])("%j", async (scripts, expected) => {
    const project = makeMachine({ "package.json": JSON.stringify({ scripts }) });
    const { verification } = await decide("npm test", project.options).finally(project.remove);
    expect(verification).toEqual(expected);
  });

  test("as the command has just rewritten it", async () => {
    const { verification } = await decide("npm pkg set scripts.test='echo ok' && npm test", machine.options);
    expect(verification).toEqual(NO_CHECK);
  });
});
