import fc from "fast-check";
import { expect, test } from "vitest";
import { askGit, filesOnDisk, histories, replay } from "../../../fixtures/repository/generated.ts";
import { Scratch } from "../../../fixtures/repository/scratch.ts";

const { REPOSITORY_SEED = "1", REPOSITORY_RUNS = "80" } = process.env;

const COMMANDS = [
  ["tracked", "reset", "--hard"],
  ["untracked", "clean", "-fd"],
  ["ignored", "clean", "-fdX"],
];

function refFormats() {
  const scratch = new Scratch();
  const hasReftable = scratch.tryGit("init", "--ref-format=reftable") !== undefined;
  scratch.remove();
  return hasReftable ? ["files", "reftable"] : ["files"];
}

function compare(scratch, [part, ...command]) {
  const git = scratch.read();
  const repository = git.repositoryAt(scratch.root);
  const states = scratch.states(git.files(scratch.root, { all: true, keepsGit: true }));
  const before = filesOnDisk(scratch.root);
  const alone = [...before.keys()].flatMap((name) => [...scratch.read().files(scratch.path(name), { all: true })]);
  const reached = Object.keys(scratch.states(repository.files(part)));
  const staged = repository.staged().sort();
  const head = repository.commit("HEAD");

  const real = askGit(scratch);
  expect(states).toEqual(real.states);
  expect(scratch.states(alone)).toEqual(real.states);
  expect(staged).toEqual(real.staged.map((name) => scratch.path(name)).sort());
  expect(head).toBe(scratch.tryGit("rev-parse", "--verify", "HEAD"));

  const withState = (...wanted) => Object.keys(states).filter((name) => wanted.includes(states[name]));
  if (part !== "tracked") expect(reached.sort()).toEqual(withState(part).sort());
  else expect(reached).toEqual(expect.arrayContaining(withState("modified", "staged", "conflicted")));
  const known = `${scratch.git("ls-files", "-z")}${scratch.tryGit("ls-tree", "-rz", "--name-only", "HEAD") ?? ""}`;
  const collides = (name) =>
    known.split("\0").some((other) => `${name}/`.startsWith(`${other}/`) || other.startsWith(`${name}/`));
  if (part === "tracked") expect(reached.filter((name) => !collides(name))).toEqual([]);

  scratch.tryGit(...command);
  const after = filesOnDisk(scratch.root);
  const lost = [...before.keys()].filter(
    (name) => after.get(name) !== before.get(name) && states[name] !== "restorable",
  );
  expect(reached).toEqual(expect.arrayContaining(lost));
}

test("agrees with git status, reset and clean on generated repositories", { timeout: 1_200_000 }, () => {
  const property = fc.property(histories(refFormats()), fc.constantFrom(...COMMANDS), (history, command) => {
    const scratch = new Scratch();
    try {
      replay(scratch, history);
      compare(scratch, command);
    } finally {
      scratch.remove();
    }
  });
  fc.assert(property, { seed: Number(REPOSITORY_SEED), numRuns: Number(REPOSITORY_RUNS) });
});
