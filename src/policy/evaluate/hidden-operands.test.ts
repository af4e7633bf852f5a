import { afterAll, describe, expect, test } from "vitest";
import { makeMachine } from "../../../fixtures/machine.ts";
import { createPolicy } from "../index.ts";

const machine = makeMachine();
const policy = await createPolicy({ ...machine.options, profile: "read-only" });
afterAll(() => machine.remove());

describe("read-only", () => {
  test.each([
    "git grep -Orm main",
    "git -c diff.external=rm diff",
    "git -c diff.x.textconv=rm log -p",
    "git -c core.pager=rm grep -O main",
    "git -c filter.x.clean='rm %f' diff",
    "git -c core.fsmonitor=rm status",
    "git -c core.sshCommand=rm ls-remote host:repo",
    "GIT_EXTERNAL_DIFF=rm git diff",
    "GIT_PAGER=rm git grep -O main",
    "PAGER='sed -i d' git grep -O main",
    "rg --pre rm main",
    "sort --compress-program=sh README.md",
    "tar -I sh -tf a.tar",
    "rsync -n -e rm src host:src",
    "sdiff --diff-program=rm README.md CHANGES.md",
    "prove --exec rm",
    `find . -exec sh -c 'cp "$@" /tmp' {} +`,
    `find src -name '*.ts' -exec sh -c 'cp "$@" /tmp' {} +`,
    `find src -name '*.ts' -exec sh -c '[ -z "$2" ] || rm "$2"' _ {} +`,
    `find src -name '*.ts' | xargs sh -c 'for f; do rm "$f"; done'`,
    `fd -e ts -X sh -c 'for f; do rm "$f"; done'`,
    `sh -c 'for f; do rm "$f"; done' src/*.ts`,
    "find src -name '*.ts' -exec uniq {} +",
    "find src -name '*.ts' -exec xxd {} +",
    "uniq src/*.ts",
    "UPDATE_SNAPSHOTS=1 npm test",
    "export UPDATE_EXPECT=1; cargo test",
    "env INSTA_UPDATE=always cargo test",
    "TRYBUILD=overwrite cargo test",
    "TAP_SNAPSHOT=1 npm test",
    "GOFLAGS=-coverprofile=README.md go test ./...",
    "NODE_OPTIONS=--test-update-snapshots node --test",
    "JEST_JUNIT_OUTPUT_FILE=README.md npm test",
    "PYTEST_ADDOPTS=--snapshot-update pytest",
    "GIT_TRACE=$PWD/README.md git status",
    "GIT_TRACE2_EVENT=~/.bashrc git status",
    "SSLKEYLOGFILE=README.md curl https://example.com",
    "NODE_V8_COVERAGE=src node --version",
    "node --test scripts/wipe.js",
    "node --test test/../scripts/wipe.js",
    "node --test latest.js",
    "python -m doctest wipe.py",
    "python -m unittest wipe",
    "pytest setup.py",
    "mocha x.js",
    "rspec wipe.rb",
  ])("refuses %s", (command) => expect(policy.decide(command).verdict).toBe("deny"));

  test.each([
    "GIT_PAGER=cat git log",
    "PAGER='head -50' git log",
    "MANPAGER='col -b' man ls",
    "git -c core.pager=less log",
    "git -c core.pager='less -FRX' log",
    "git -c pager.diff=cat diff",
    "GIT_EDITOR=true git status",
    "git grep -Oless main",
    "GIT_SSH_COMMAND='ssh -o BatchMode=yes' git ls-remote origin",
    "sort --compress-program=gzip README.md",
    "tar -I zstd -tf a.tar.zst",
    `find src -name '*.ts' -exec sh -c 'wc -l "$@"' sh {} +`,
    `find src -name '*.ts' -exec sh -c 'wc -l "$0"' {} \\;`,
    "find src -name '*.ts' -exec uniq {} \\;",
    "GIT_TRACE=1 git status",
    "UPDATE_SNAPSHOTS=0 npm test",
    "NO_UPDATE_NOTIFIER=1 CI=true npm test",
    "NODE_OPTIONS=--max-old-space-size=4096 npm test",
    'LAST_UPDATE=$(git log -1); echo "$LAST_UPDATE"',
    "node --test src/main.test.ts test/cart.js",
    "python -m doctest README.md",
    "python -m unittest tests.test_cart",
    "pytest tests/test_cart.py::test_total src",
    "phpunit src/CartTest.php",
  ])("allows %s", (command) => expect(policy.decide(command).verdict).toBe("allow"));
});

test.each([
  "GIT_SEQUENCE_EDITOR='sed -i s/pick/fixup/' git rebase -i HEAD~2",
  "git -c core.editor=true commit",
  "GIT_EDITOR='cp /tmp/message' git commit",
  "go test -exec time ./...",
  "prove -e 'perl -Ilib' t",
  "latexmk -pdflatex='pdflatex -interaction=nonstopmode' a.tex",
  "UPDATE_SNAPSHOTS=1 npm test",
])("default allows %s", (command) => expect(policy.decide(command, { profile: "default" }).verdict).toBe("allow"));

test.each(["UPDATE_SNAPSHOTS=1 npm test", "node --test scripts/wipe.js"])("%s verifies nothing", (command) =>
  expect(policy.decide(command).verification.proves).toBe(false),
);
