import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdirSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { relative } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { Scratch } from "../../../fixtures/repository/scratch.ts";
import { createPolicy, evaluate, policyNow, resolveOptions } from "../index.ts";
import { realFileSystem } from "../paths/index.ts";

const since = Date.now() - 60_000;
const scratches = [];
afterAll(() => {
  for (const scratch of scratches) scratch.remove();
});

/** `old` files are the user's. What is written later is the agent's own. */
async function project(committed, old = {}, prepare = (_scratch) => {}) {
  const scratch = new Scratch();
  scratches.push(scratch);
  scratch.commit(committed);
  scratch.write(old);
  for (const name of Object.keys(old)) utimesSync(scratch.path(name), 1e9, 1e9);
  prepare(scratch);
  const policy = await createPolicy({
    cwd: scratch.root,
    env: { HOME: scratch.home, GIT_CONFIG_NOSYSTEM: "1" },
    since,
  });
  const atRisk = (command) => policy.decide(command).atRisk.map((path) => relative(scratch.root, path));
  return { scratch, decide: policy.decide, atRisk };
}

const COMMITTED = {
  ".gitignore": "node_modules\ndist\nbuild\n.env\ndata\n*.log\napp.db\n",
  ".omx-policy.json": '{ "profile": "default" }',
  "package.json": JSON.stringify({ scripts: { clean: "rm -rf dist", purge: "rm -rf data" } }),
  "src/clean.ts": "clean\n",
  "src/edited.ts": "first\n",
  "docs/a.md": "a\n",
  "docs/b.md": "b\n",
  "app/[id]/page.tsx": "page\n",
};
const OUTPUT = { "dist/main.js": "built", "build/a.o": "built", "node_modules/x/a.json": "{}" };

const dirty = await project(
  COMMITTED,
  {
    ...OUTPUT,
    "src/edited.ts": "a day of work\n",
    "src/new.ts": "never added\n",
    "src/__pycache__/a.pyc": "built",
    "notes.md": "only copy\n",
    "ideas.txt": "only copy\n",
    "plans.txt": "only copy\n",
    "data/people.csv": "a,b\n",
    "app.db": "records",
    "test.log": "an old run\n",
    ".env": "A=1\n",
  },
  (scratch) => {
    scratch.write({ "probe.py": "print(1)\n", "probe/a.out.txt": "a" });
    symlinkSync("src", scratch.path("current"));
    scratch.git("archive", "-o", "../all.tgz", "HEAD", ".", ":!.omx-policy.json");
    scratch.git("archive", "-o", "../all.zip", "HEAD", ".", ":!.omx-policy.json");
    scratch.git("archive", "-o", "../docs.tar", "HEAD", "docs");
    scratch.git(
      "archive",
      "-o",
      "../boxed.tgz",
      "--prefix",
      `${"long".repeat(40)}/`,
      "HEAD",
      ".",
      ":!.omx-policy.json",
    );
    scratch.write({ "../backup.tar.xz": "packed", "../tool-1.2.tar.xz": "packed", "../noise": randomBytes(2.2e6) });
    scratch.git("archive", "-o", "../large.tgz", "--prefix", "tool/", "--add-file", "../noise", "HEAD");
    scratch.git("archive", "-o", "../large-flat.tgz", "--add-file", "../noise", "HEAD");
    scratch.write({ "../work.diff": `${scratch.git("diff")}\n` });
  },
);
const clean = await project(COMMITTED, OUTPUT, (scratch) => {
  scratch.git("branch", "same");
  scratch.git("commit", "--allow-empty", "-m", "second");
});

const lines = (text) => text.trim().split(/\n\s*/);

function judges(name, { decide }, { allows = "", asks = "", denies = "" }, options = {}) {
  describe(name, () => {
    for (const [verdict, commands] of Object.entries({ allow: allows, ask: asks, deny: denies }))
      test.each(lines(commands).filter(Boolean))(`${verdict}: %s`, (command) => {
        const { verdict: given, rule, reason } = decide(command, options);
        expect(given, reason).toBe(verdict);
        if (verdict === "ask") expect(rule, reason).toBe("discard-work");
      });
  });
}

judges("deleting", dirty, {
  allows: `rm src/clean.ts missing.txt
    rm -rf docs dist build node_modules src/__pycache__
    rm -rf probe probe.py
    rm src
    rmdir src
    rm current
    rm -rf current
    rm docs/*.md *.py
    rm -rf d[io]*/
    trash notes.md
    npm run clean
    git rm -r src
    git rm -rf docs app
    echo a > made.txt && rm made.txt
    t=$(mktemp ./XXXXXX); echo a > "$t"; rm "$t"
    python3 -c "import shutil; shutil.rmtree('docs')"
    python3 -c "import pathlib; [p.unlink() for p in pathlib.Path('.').rglob('*.pyc')]"`,
  asks: `rm notes.md
    rm src/edited.ts
    rm -rf src
    rm -r data
    rm -rf current/
    rm current/new.ts
    rm *.txt
    rm -rf s*/
    cd src && rm *.ts
    for f in *.txt; do rm "$f"; done
    shred notes.md
    npm run purge
    git rm -f src/edited.ts
    python3 -c "import shutil; shutil.rmtree('src')"
    python3 -c "import glob, os; [os.remove(p) for p in glob.glob('**/*.csv', recursive=True)]"
    python3 -c "import os; [os.remove('data/' + n) for n in os.listdir('data') if n.endswith('v')]"
    node -e "require('fs').rmSync('data', { recursive: true })"
    cmd /c 'rd /s /q src'
    cmd /c 'del /s *.csv'`,
});

judges("replacing and editing", dirty, {
  allows: `echo new > notes.md
    cat > notes.md <<< new
    echo more >> notes.md
    sed -i s/a/b/ notes.md src/*.ts
    npm test > test.log 2>&1
    sort -o notes.md notes.md
    : > test.log; echo a >> test.log
    exec > test.log; echo a
    jq . notes.md > tmp && mv tmp notes.md
    t=$(mktemp); sort notes.md > "$t" && cat "$t" > notes.md
    cp notes.md tmp && sed -i s/a/b/ tmp && mv tmp notes.md
    cp notes.md src/clean.ts
    cp notes.md probe.py
    cp -n docs/a.md notes.md
    cp -b docs/a.md notes.md
    cp -r docs/. src
    cp docs/*.md .
    ln -s docs/a.md notes.md
    ln -sfn docs current
    truncate -s +1k notes.md
    git show HEAD:src/edited.ts > old.ts
    git apply ../work.diff
    git diff | git apply -R --cached
    python3 -c "open('notes.md', 'w').write('new')"
    python3 -c "from pathlib import Path; p = Path('notes.md'); p.write_text(p.read_text().upper())"
    python3 -c "import json; f = open('notes.md', 'w'); json.dump([], f); f.close()"
    python3 -c "s = open('notes.md').read(); print(s, file=open('notes.md', 'w'))"
    python3 -c "import yaml; yaml.safe_dump([], open('notes.md', 'w'))"
    cat notes.md | wc -l; date > notes.md
    cat notes.md || date > notes.md
    sqlite3 app.db 'delete from people where id = 2'
    sqlite3 new.db 'drop table people'`,
  asks: `: > notes.md
    > notes.md
    echo > notes.md
    cat /dev/null > notes.md
    cp /dev/null notes.md
    truncate -s 0 app.db
    sort notes.md > notes.md
    tr a b < notes.md > notes.md
    cat notes.md | tr a b | sort > notes.md
    python3 -c "with open('notes.md', 'w'): pass"
    python3 -c "open('notes.md', 'w').write(open('notes.md').read().upper())"
    cat docs/a.md > notes.md
    cp docs/a.md notes.md
    mv docs/a.md notes.md
    install docs/a.md notes.md
    ln -sf docs/a.md notes.md
    ln -f docs/a.md notes.md
    dd if=/dev/zero of=app.db count=1
    rsync -a --delete docs/ data/
    curl -o notes.md https://example.com/a
    curl https://example.com/a > tmp && mv tmp notes.md
    git show HEAD:src/edited.ts > src/edited.ts
    git show HEAD:src/edited.ts > tmp && mv tmp src/edited.ts
    git diff | git apply -R
    git diff | patch -R -p1
    git apply -R ../work.diff
    patch -R -p1 < ../work.diff
    git mv -f src/clean.ts src/edited.ts
    mkdir new && echo a > new/people.csv && cp -r new/. data
    python3 -c "open('notes.md', 'w').close()"
    sqlite3 app.db 'drop table people'
    sqlite3 app.db 'delete from people'
    duckdb app.db 'delete from people where 1 = 1'
    python3 -c "import sqlite3; sqlite3.connect('app.db').execute('drop table people')"`,
});

test("dropping a stash that the command has made lists its files", () => {
  expect(dirty.atRisk("git stash && git stash drop")).toEqual(["src/edited.ts"]);
  expect(dirty.atRisk("git stash -u; git stash clear")).toContain("notes.md");
  expect(dirty.decide("git stash && git stash drop").reason).toContain("src/edited.ts");
});

judges("emptying in place", dirty, {
  allows: `sed -i 1d notes.md
    sed -i '/^$/d' notes.md
    sed -i '/keep/!d' notes.md
    sed -i -n '/keep/p' notes.md
    sed -i '/keep/b; d' notes.md
    sed -i.bak d notes.md
    sed -i d src/clean.ts
    perl -ni -e 'print unless /a/' notes.md
    perl -pi -e 's/a/b/' notes.md
    python3 -c "f = open('notes.md', 'r+'); t = f.read(); f.seek(0); f.truncate(0); f.write(t.upper())"
    python3 -c "f = open('notes.md', 'r+'); t = f.read(); f.seek(0); f.write(t.upper()); f.truncate()"
    node -e "const f = fs.openSync('notes.md', 'w'); fs.writeSync(f, 'new'); fs.closeSync(f)"
    node -e "fs.closeSync(fs.openSync('notes.md', 'a'))"`,
  asks: `sed -i d notes.md
    sed -i '1,$d' notes.md
    sed -i 's/.*//' notes.md
    sed -n -i s/a/b/ notes.md
    perl -ni -e 's/a/b/' notes.md
    python3 -c "f = open('notes.md', 'r+'); f.truncate(0)"
    node -e "fs.closeSync(fs.openSync('notes.md', 'w'))"`,
});

judges("moving into an archive or with rsync", dirty, {
  allows: `zip -m a.zip notes.md
    zip -m a.zip notes.md && rm docs/a.md
    zip -m a.zip src/clean.ts && rm a.zip
    mkdir o; rsync -a --remove-source-files notes.md o/ && rm -f o/*.tmp
    rsync -a --remove-source-files data/ o/ && rm -f o/other.csv`,
  asks: `zip -m a.zip notes.md && rm a.zip
    zip -rm a.zip data; rm *.zip
    tar cf a.tar --remove-files data && rm a.tar
    tar cf /dev/null --remove-files notes.md
    rsync --remove-source-files notes.md out.md && rm out.md
    rsync -a --remove-source-files data/ o/ && rm -r o
    rsync -a --remove-source-files data/ o/ && rm o/people.csv`,
});

judges("picking by name before a delete", dirty, {
  allows: String.raw`ls | grep '\.py$' | xargs rm
    find . -type f | grep -E '\.(orig|rej)$' | xargs rm -f
    find src -type f | grep -v -e edited -e new | xargs rm
    git ls-files -o | grep -F probe | xargs rm
    node -e "fs.readdirSync('.').filter((f) => f.endsWith('.py')).forEach((f) => fs.unlinkSync(f))"
    node -e "for (const f of fs.readdirSync('.')) if (f.startsWith('tmp') || f.endsWith('.py')) fs.unlinkSync(f)"
    python3 -c "import os; [os.remove(f) for f in os.listdir('.') if f.endswith(('.py', '.tmp'))]"
    unzip -o ../all.zip -x src/edited.ts
    unzip -o ../all.zip -x 'src/*'`,
  asks: String.raw`ls | grep '\.md$' | xargs rm
    ls | grep -i NOTES | xargs rm
    ls | grep 'a\|b' | xargs rm -r
    ls -p | grep '/$' | xargs rm -r
    find . -type f | grep '^./data' | xargs rm
    find src -type f | grep -vw edit | xargs rm
    node -e "fs.readdirSync('.').filter((f) => f.endsWith('.md')).forEach((f) => fs.unlinkSync(f))"
    node -e "fs.readdirSync('src').filter((f) => !f.endsWith('.py')).forEach((f) => fs.unlinkSync('src/' + f))"
    node -e "for (const f of fs.readdirSync('src')) if (f.length > 8) fs.unlinkSync('src/' + f)"
    python3 -c "import os; [os.remove(f) for f in os.listdir('.') if 'idea' in f]"
    unzip -o ../all.zip -x edited.ts`,
});

judges("moving and copying first", dirty, {
  allows: `mv notes.md docs/
    mv src lib
    mv notes.md /tmp/notes-of-shop.md
    mv notes.md x && mv x notes.md
    mv notes.md old.md && mv ideas.txt notes.md
    mv notes.md old.md; cp docs/a.md notes.md
    cp notes.md notes.bak && rm notes.md
    cp -r src /tmp/src-of-shop && rm -rf src
    mkdir kept && mv data/* kept/ && rm -rf data
    mkdir sorted && mv ideas.txt sorted && mv plans.txt sorted
    mv src lib && find lib -name '*.orig' -delete
    for f in *.txt; do mv "$f" "\${f%.txt}.md"; done
    cmd /c 'move *.txt docs'
    gzip notes.md
    git stash && rm src/edited.ts
    git stash -u && rm -rf src
    git add -A && git commit -m work && rm -rf src`,
  asks: `mv notes.md x && rm x
    mv notes.md x && mv x y && : > y
    mv notes.md dist/ && rm -rf dist
    mv notes.md /tmp/notes-of-shop.md; rm /tmp/notes-of-shop.md
    mv notes.md x.tmp && rm *.tmp
    mv src lib && rm lib/new.ts
    mv *.txt docs/ && rm -r docs
    mv ideas.txt sorted; mv plans.txt sorted
    mv probe.py sorted; mv docs/a.md sorted
    for f in *.txt; do mv "$f" sorted; done
    cmd /c 'move *.txt sorted'
    cp notes.md missing/notes.md; rm notes.md
    cp notes.md notes.bak && rm notes.md notes.bak
    cp notes.md notes.bak && rm notes.bak && rm notes.md
    test -e x && cp notes.md notes.bak; rm notes.md
    git stash && rm -rf src
    git stash -u && git stash pop && rm -rf src
    git add -A; git commit -m work; rm -rf src`,
});

judges("searches", dirty, {
  allows: String.raw`find . -name '*.pyc' -delete
    find . -name __pycache__ -type d -exec rm -rf {} +
    find . -name '*.md' -not -name 'notes*' -delete
    find . -maxdepth 2 -mindepth 2 -name '*.md' -delete
    find . -path ./data -prune -o -name '*.csv' -print | xargs rm
    find . -name '*.csv' -not -path './data/*' -delete
    find . -type d -name '*.txt' -delete
    find . -name '*.txt' -size +1M -delete
    find . -name '*.md' -mmin -30 -delete
    find . -empty -delete
    find src -regex '.*\.\(pyc\|pyo\)' -delete
    find src -type f -name 'c*' | xargs rm
    rm $(find docs -type f)
    fd -e csv -x rm
    fd -e md -E notes.md -x rm
    git ls-files docs | xargs rm
    git ls-files '*.txt' | xargs rm
    grep -l absent *.txt | xargs rm
    grep -rl work . | xargs sed -i s/work/play/
    rg -l profile | xargs sed -i s/profile/x/
    find . -type f | grep '\.ts$' | xargs sed -i s/a/b/
    git diff --name-only | xargs sed -i s/a/b/`,
  asks: String.raw`find . -name '*.md' -delete
    find . -iname '*.MD' -delete
    find src -type f ! -name 'c*' -delete
    find . -name data -prune -exec rm -rf {} +
    find . -path '*/data/*' -delete
    find . -name '*.log' -mtime +30 -delete
    find . \( -name '*.pyc' -o -name '*.csv' \) -print0 | xargs -0 rm
    find src -regex '.*/ne?w.ts' -delete
    find src -name '*.ts' | while read -r f; do rm "$f"; done
    rm $(find . -name '*.txt')
    fd -I -e csv -x rm
    fd notes -x rm
    ls *.txt | xargs rm
    git ls-files src | xargs rm
    git ls-files -o --exclude-standard src | xargs rm
    grep -l 'only copy' *.txt | xargs rm`,
  denies: `find . -name '*.json' -delete
    find . -name '*.json' -exec sed -i s/a/b/ {} +
    grep -rl profile . | xargs sed -i s/profile/x/
    git ls-files | xargs sed -i s/a/b/`,
});

judges("rsync's filters", dirty, {
  allows: `rsync -a --delete --exclude '*.csv' docs/ data/
    rsync -a --delete --exclude=/new.ts --exclude 'edit*' --include '*' docs/ src/
    echo a > docs/notes.md; rsync -a --exclude notes.md docs/ .
    echo a > docs/notes.md; rsync -a --ignore-existing docs/ .`,
  asks: `rsync -a --delete --exclude new.ts docs/ src/
    rsync -a --delete --exclude '' --exclude / --exclude '*x*y*z*' docs/ data/
    rsync -a --delete --exclude people.csv/ docs/ data/
    rsync -a --delete --include 'p*' --exclude '*.csv' docs/ data/
    rsync -a --delete-excluded --exclude '*.csv' docs/ data/
    rsync -a --exclude '*.csv' data/ kept/ && rm -r data`,
});

judges("unpacking", dirty, {
  allows: `tar xf ../docs.tar
    tar xzf ../boxed.tgz
    tar xzf ../all.tgz -C docs
    tar xzkf ../all.tgz
    tar xzf ../all.tgz docs
    unzip ../all.zip
    tar xf unknown.tar.xz
    tar xf ../tool-1.2.tar.xz
    tar xf ../large.tgz
    tar xzf ../all.tgz --exclude 'edit*'
    curl https://example.com/a.tgz | tar xz -C dist`,
  asks: `tar xzf ../all.tgz
    tar xzf ../boxed.tgz --strip-components 1
    tar xzf ../all.tgz src/edited.ts
    unzip -o ../all.zip
    unzip -oj ../all.zip -d src
    tar xf unknown.tar.xz -C data
    tar xf ../backup.tar.xz
    tar xf ../large-flat.tgz
    tar xzf ../all.tgz --exclude docs
    tar c -C docs . | tar x
    curl https://example.com/a.tgz | tar xz --strip-components 1 -C src
    python3 -c "import shutil; shutil.unpack_archive('../all.zip')"
    git archive HEAD | tar x`,
});

judges("git with work at stake", dirty, {
  allows: `git restore src/clean.ts docs
    cp src/edited.ts kept.ts && git checkout src/edited.ts
    git checkout -- docs '*.md'
    git checkout HEAD -- src/clean.ts
    git checkout main docs
    git restore 'app/[id]/page.tsx'
    git -C docs checkout .
    git clean -fdx dist node_modules
    cd docs && git clean -fdx
    git clean -fdX -- '*.pyc'
    git stash && git reset --hard
    git stash -u && git clean -fd
    git commit -am work && git reset --hard`,
  asks: `git reset --hard
    git checkout .
    git checkout -- *.ts
    git checkout src/clean.ts src/edited.ts
    git restore 's*ed.ts'
    git restore ':(icase)SRC'
    git restore ':!docs'
    git restore "$(cat list)"
    cd docs && git restore :/
    cd docs && git reset --hard
    git checkout -f
    git checkout -f main
    git checkout-index -f -a
    git read-tree -u --reset HEAD
    git switch --discard-changes main
    git checkout --ours src/edited.ts
    git clean -f
    git clean -fd probe
    git clean -fX
    git stash && git clean -fd
    git commit -am work; git reset --hard
    git commit -m work && git reset --hard
    git stash drop
    git branch -D topic`,
});

judges("git with nothing at stake", clean, {
  allows: `git reset --hard
    git reset --hard main
    git reset --hard HEAD && git clean -fdx
    git checkout -f same
    git switch --discard-changes same
    git restore --source same .
    git status > status.txt; git reset --hard
    npm test; git checkout .
    echo a >> docs/a.md; git restore src`,
  asks: `git reset --hard HEAD~1
    git reset --hard same
    git reset --hard unknown
    git checkout same && git reset --hard main
    echo a >> docs/a.md; git reset --hard
    echo a > new.txt; git clean -f
    node build.js && git checkout .
    git stash pop && git reset --hard
    git reset --soft HEAD~1 && git reset --hard
    git reset --hard --recurse-submodules
    GIT_INDEX_FILE=other git reset --hard
    git --git-dir=.git --work-tree=docs reset --hard
    git -c core.excludesFile=/dev/null clean -f`,
});

judges(
  "PowerShell",
  dirty,
  {
    allows: `Remove-Item docs, dist -Recurse -Force
      Get-ChildItem -Recurse -Filter *.pyc | Remove-Item
      Remove-Item src/* -Exclude new.ts, EDIT*
      Get-ChildItem data -Recurse -File -Exclude *.csv | Remove-Item
      Get-ChildItem -Recurse -Force -Filter *.json -Exclude .omx* | ForEach-Object { Set-Content $_ a }
      Get-ChildItem -Recurse -Force -Filter *.json | Where-Object Length -gt 99 | ForEach-Object { Set-Content $_ a }
      Set-Content notes.md new
      (Get-Content notes.md) -replace 'a', 'b' | Set-Content notes.md
      Copy-Item notes.md notes.bak; Remove-Item notes.md
      Expand-Archive ../all.zip .`,
    asks: `Remove-Item src -Recurse -Force
      Get-ChildItem -Recurse -Filter *.csv | Remove-Item
      Remove-Item src/* -Exclude new.ts
      Remove-Item src/* -Exclude '', *x*y*z*
      Clear-Content notes.md
      New-Item notes.md -Force
      Copy-Item docs/a.md notes.md
      Move-Item *.txt sorted -Force
      [IO.File]::Delete('notes.md')
      Expand-Archive ../all.zip . -Force`,
    denies: "Get-ChildItem -Recurse -Force -Filter *.json | ForEach-Object { Set-Content $_ a }",
  },
  { shell: "powershell" },
);

judges(
  "what is staged",
  await project(COMMITTED, { "docs/a.md": "staged\n", "gone.txt": "staged\n" }, (scratch) => {
    scratch.git("add", "-A");
    rmSync(scratch.path("gone.txt"));
  }),
  {
    allows: `git restore .
      git commit -m work && git reset --hard`,
    asks: `git checkout HEAD -- docs
      git restore -SW docs
      git checkout HEAD -- gone.txt
      rm docs/a.md`,
  },
);

judges(
  "a conflict",
  await project({ "a.txt": "base\n" }, {}, (scratch) => {
    scratch.git("checkout", "-b", "other");
    scratch.commit({ "a.txt": "theirs\n" });
    scratch.git("checkout", "main");
    scratch.commit({ "a.txt": "ours\n" });
    scratch.tryGit("merge", "other");
  }),
  { allows: "git checkout --theirs a.txt\ngit restore --ours .", asks: "git reset --hard\ngit checkout HEAD a.txt" },
);

judges(
  "untracked files",
  await project(COMMITTED, { "new/a.txt": "a", ".env": "A=1" }, (scratch) => {
    scratch.git("checkout", "-b", "other");
    scratch.commit({});
    scratch.git("checkout", "main");
    scratch.write({ "new/a.txt": "mine" });
    mkdirSync(scratch.path("tool"));
    execFileSync("git", ["init", "-q", "tool"], { cwd: scratch.root, env: scratch.env });
  }),
  {
    allows: `git reset --hard
      git clean -f
      git clean -fd -e new
      git clean -fdx -e .env -e /new/
      git checkout other -- docs`,
    asks: `git clean -fd
      git clean -ffd -e new
      git clean -fdx -e new
      git checkout other -- .
      git checkout -f other
      git add -A && git reset --hard`,
  },
);

describe("the decision", () => {
  test("lists every only copy that is touched, whatever the verdict", () => {
    expect(dirty.atRisk("rm -rf src docs dist")).toEqual(["src/edited.ts", "src/new.ts"]);
    expect(dirty.atRisk("rm probe.py; echo a > notes.md; sed -i s/a/b/ src/e*")).toEqual([
      "probe.py",
      "notes.md",
      "src/edited.ts",
    ]);
    expect(dirty.atRisk("mv notes.md /tmp/notes-of-shop.md")).toEqual(["notes.md"]);
    expect(dirty.atRisk("cat notes.md; mv notes.md docs; echo a > new.txt")).toEqual([]);
  });

  test.each(["checkout -f -B main HEAD", "switch -f -C main HEAD", "reset --hard --recurse-submodules"])(
    "lists the files of git %s, which may lose more than files",
    (words) => {
      expect(dirty.atRisk(`git ${words}`)).toEqual(["src/edited.ts"]);
      expect(clean.decide(`git ${words}`).verdict).toBe("ask");
    },
  );

  test("gives the count and the first names", () => {
    expect(dirty.decide("rm -rf src").reason).toMatch(
      /src, which loses the only copy of 2 files \(src.edited.ts, src.new.ts\)/,
    );
    expect(dirty.decide("git clean -fdx").reason).toMatch(
      /only copy of 10 files \(\.env, app.db, data.people.csv, …\)/,
    );
    expect(dirty.decide("rm notes.md").effects[0].stake.files).toMatchObject([{ size: 10, isOwn: false }]);
  });

  test("without since, no file is the agent's own", async () => {
    const { decide } = await createPolicy({ cwd: dirty.scratch.root });
    expect(decide("rm probe.py").verdict).toBe("ask");
    expect(() => decide("ls", { since: new Date() })).toThrow(/since.*milliseconds/);
  });

  test("the stricter profiles refuse what loses nothing, and autopilot what loses something", () => {
    expect(clean.decide("git reset --hard", { profile: "subagent" }).verdict).toBe("deny");
    expect(clean.decide("git reset --hard", { profile: "autopilot" }).verdict).toBe("allow");
    expect(dirty.decide("rm notes.md", { profile: "autopilot" }).verdict).toBe("deny");
  });

  test("a rule against all deletes holds for those that lose work", () => {
    const rules = [{ verdict: "deny", rule: "workspace-delete" }];
    expect(dirty.decide("rm notes.md", { rules }).verdict).toBe("deny");
  });

  test.each([
    [{ kind: "write", path: "notes.md" }, "allow"],
    [{ kind: "empty", path: "notes.md" }, "ask"],
    [{ kind: "move", path: "docs/a.md", to: "notes.md" }, "ask"],
    [{ kind: "argv", argv: ["apply_patch"], stdin: "*** Update File: notes.md" }, "allow"],
    [{ kind: "argv", argv: ["apply_patch"], stdin: "*** Delete File: notes.md" }, "ask"],
  ])("a file tool's %j: %s", (operation, verdict) => {
    const use = { name: "tool", text: "", isCommand: false, isUnknown: false, operations: [operation] };
    const decision = policyNow({ cwd: dirty.scratch.root }).decideTool(use);
    expect(decision).toMatchObject({ verdict, atRisk: [dirty.scratch.path("notes.md")] });
  });

  test("the index is read only where something could be lost, and a large one not for one edit", () => {
    const readsIndex = (command, indexBytes = 0) => {
      const opened = [];
      const fileSystem = {
        ...realFileSystem,
        status: (path) => (indexBytes && path.endsWith("/index") ? { size: indexBytes } : realFileSystem.status(path)),
        readBytes: (path, ...range) => opened.push(path) && realFileSystem.readBytes(path, ...range),
      };
      evaluate(command, { ...resolveOptions({ cwd: dirty.scratch.root }), fileSystem });
      return opened.some((path) => path.endsWith("/index"));
    };
    expect(readsIndex("echo a > new.txt; cat notes.md; rm -rf node_modules dist *.tmp; mv notes.md docs")).toBe(false);
    expect(readsIndex("echo a >> notes.md", 2 ** 23)).toBe(false);
    expect(readsIndex("echo a >> notes.md")).toBe(true);
  });

  test("another platform has no disk to look at", () => {
    const options = { platform: "darwin", cwd: "/work/shop", env: { HOME: "/Users/dev" } };
    expect(dirty.decide("rm -rf src", options)).toMatchObject({ verdict: "allow", atRisk: [] });
    expect(dirty.decide("git reset --hard", options).verdict).toBe("ask");
  });
});

judges("a copy before git discards", dirty, {
  asks: `cp src/clean.ts kept.ts && git checkout src/edited.ts
    cp src/new.ts src/new.bak && git clean -f src`,
});
