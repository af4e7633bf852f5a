import {
  codeFile,
  edit,
  type Family,
  flag,
  isOneOf,
  known,
  loose,
  mapPath,
  only,
  type Program,
  prefixOf,
  program,
  read,
  readTree,
  shellLine,
  strict,
  text,
  textOf,
  type Value,
  write,
  writeTree,
} from "../core/index.ts";
import {
  compiler,
  formatter,
  linter,
  printer,
  projectCode,
  runTask,
  runTasks,
  type TaskTable,
  testRunner,
  unprovenIf,
  unreadCode,
} from "../toolchain/index.ts";

const java = (): Program =>
  program({
    singleDash: true,
    inert: `-cp= -classpath= -class-path= -p= -module-path= -add-modules= -add-opens= -add-exports= -source= -D* -X* -ea*
      -da* -verbose* -server -enable-* -showversion`,
    options: {
      "-XX:ErrorFile=* -XX:HeapDumpPath=* -XX:LogFile=* -Xloggc:*": write,
      "-Xlog:*": (setting, call) => {
        const file = /^[^:]*:(?!std(?:out|err)\b)(?:file=)?"?([^:"]+)/.exec(textOf(setting) ?? "")?.[1];
        if (file) call.write(file);
      },
      "-XX:OnError=* -XX:OnOutOfMemoryError=*": shellLine,
      "-jar": flag,
      "-version -list-modules -h": flag,
    },
    unlisted: "run",
    stopAfter: 1,
    refine(args, call) {
      const [target] = args.operands;
      if (!target) return;
      const isFile = args.has("-jar") || target.kind !== "known" || target.text.endsWith(".java");
      if (isFile) call.runFile(target);
      else call.act("run");
    },
  });

function jar(): Program {
  const options = program({
    inert: "-v --verbose -0 -M --no-* -e= --main-class= -m= --manifest= --release= -d --describe-module -t --list",
    options: {
      "-c --create": flag,
      "-u --update": flag,
      "-i --generate-index=": edit,
      "-x --extract": flag,
      "-f --file=": text,
      "-C --dir=": text,
    },
    refine(args, call) {
      const archive = args.value("-f");
      const folder = args.value("-C");
      const adds = args.has("-c", "-u");
      if (archive) (adds ? (args.has("-c") ? write : edit) : read)(archive, call);
      if (args.has("-x")) writeTree(folder ?? known("."), call);
      for (const member of adds ? args.operands : []) readTree(member, folder ? call.at(folder) : call);
    },
  });
  // In `jar cfe app.jar Main`, each letter that takes a value takes the next word.
  return {
    ...options,
    parse(argv, call, usual) {
      const [, letters] = /^-?([a-zA-Z0]+)$/.exec(textOf(argv[0]) ?? "") ?? [];
      const rest = argv.slice(letters ? 1 : 0);
      const spelled = [...(letters ?? "")].flatMap((letter) => [
        known(`-${letter}`),
        ...("fmei".includes(letter) ? rest.splice(0, 1) : []),
      ]);
      usual([...spelled, ...rest], call);
    },
  };
}

const MAVEN_GOALS: TaskTable = [
  [/^(deploy|site-deploy)$|(^|:)(deploy|deploy-file|redeploy|undeploy|push|publish)$/, "change-remote"],
  [/(^|:)(release:(prepare|perform|rollback|stage)|jib:build|nexus-staging:\w+|scm:(checkin|tag))$/, "change-remote"],
  [/^(flyway|liquibase):(info|validate|status|history|diff|\w+SQL)$/, "fetch"],
  [/^(flyway|liquibase):/, "change-remote"],
  [/^(test|verify|validate|integration-test|surefire:test)$|:check$/, "verify"],
  [/^(dependency:(tree|list|analyze)|help:(describe|evaluate|effective-pom|active-profiles))$/, "inspect"],
  [/^versions:display-/, "fetch"],
];

/** `clean` before a check only empties the tool's own build folder. */
function withoutClean(tasks: readonly Value[]): readonly Value[] {
  const others = tasks.filter((task) => !/^(.*:)?clean(Test)?$/.test(textOf(task) ?? ""));
  return others.length > 0 ? others : tasks;
}

const maven = (): Program =>
  program({
    singleDash: true,
    inert: `-q -quiet -B -batch-mode -e -errors -X -debug -o -offline -U -update-snapshots -N -non-recursive -am -also-make
      -amd -pl= -projects= -rf= -resume-from= -P= -P* -T= -T* -threads= -s= -settings= -ntp -no-transfer-progress -V -fae
      -fail-at-end -ff -nsu -color=`,
    options: {
      "-D --define=": text,
      "-D*": text,
      "-f --file=": projectCode,
      "-l --log-file=": write,
      "-fn --fail-never": flag,
    },
    unlisted: "run",
    help: "-v -version -h",
    refine(args, call) {
      const properties = [...args.values("-D"), ...args.values("-D*")].map(prefixOf);
      const skips = properties.some((property) => /^(skipTests|maven\.test\.skip)(=true)?$/.test(property));
      const ignoresFailures = args.has("-fn") || properties.some((property) => /failure\.?ignore/i.test(property));
      unprovenIf(ignoresFailures, call, () => {
        runTasks(MAVEN_GOALS, withoutClean(args.operands), call, skips);
        // These phases come after the tests, and include them.
        if (!skips && args.operands.some((goal) => isOneOf(goal, "package install"))) call.act("verify");
      });
    },
  });

const GRADLE_TASKS: TaskTable = [
  [/^publish\w*ToMavenLocal$/, "run"],
  [/^(publish|upload|deploy|closeAndRelease|appDistributionUpload|artifactoryPublish|dockerPush)/, "change-remote"],
  [/^(release|jib|appengineDeploy|flyway(Migrate|Clean|Undo|Repair|Baseline)|dropAll|liquibase\w+)$/, "change-remote"],
  [/^(test|check|lint|detekt|checkstyle|pmd|spotbugs)(?!Fix|Format|Baseline|Classes)([A-Z]\w*)?$/, "verify"],
  [/^(?!compile|assemble|clean|generate)[a-z]\w*(Test|Check)$/, "verify"],
  [/^(tasks|help|projects|properties|dependencies|dependencyInsight|buildEnvironment|javaToolchains)$/, "inspect"],
];

const withoutProject = (task: Value): Value =>
  task.kind === "known" ? known(task.text.slice(task.text.lastIndexOf(":") + 1)) : task;

const gradle = (): Program =>
  program({
    inert: `-q --quiet -i --info -d --debug -w --warn -s --stacktrace -S --full-stacktrace --console= --warning-mode= --no-*
      --daemon --parallel --offline --continue --build-cache --configuration-cache --rerun --rerun-tasks --max-workers=
      --refresh-dependencies --tests= --fail-fast --all --configuration= --dependency= --task= --args= --status -P= -D=
      --gradle-version= --type= --dsl=`,
    options: {
      "-p --project-dir -b --build-file -I --init-script=": projectCode,
      "-x --exclude-task=": text,
      "-m --dry-run": flag,
      "-t --continuous --stop --write-locks": "run",
      "--scan": "change-remote",
    },
    unlisted: "run",
    help: "-v -h",
    refine(args, call) {
      const tasks = withoutClean(args.operands);
      if (args.has("-m")) return;
      const skips = args.has("-t", "-x");
      for (const task of tasks) call.task(task, () => runTasks(GRADLE_TASKS, [withoutProject(task)], call, skips));
      if (!skips && tasks.some((task) => isOneOf(withoutProject(task), "build"))) call.act("verify");
    },
  });

const SBT_TASKS: TaskTable = [
  [/^(publish|publishSigned|release|ci-release|sonatype\w+|flyway(Migrate|Clean)|deploy)$/, "change-remote"],
  [/^(test|testOnly|testQuick|scalafmtCheck\w*|scalafmtSbtCheck|scalastyle)$/, "verify"],
  [/^(about|projects|tasks|sbtVersion|dependencyTree|deps|classpath|version|help)$/, "inspect"],
];

/** Each sbt argument is one or more commands, such as `"clean; core/testOnly *Spec"`. */
function sbtTasks(word: Value): readonly Value[] {
  const commands = textOf(word)
    ?.split(";")
    .filter((command) => command.trim());
  const taskOf = (command: string) =>
    command
      .replace(/ ?\/ ?/g, "/")
      .trim()
      .split(" ")[0]
      ?.split(/[/:+]/)
      .at(-1);
  return commands?.map((command) => known(taskOf(command) ?? "")) ?? [word];
}

export const jvmTools: Family = {
  java,
  "javac kotlinc scalac groovyc javadoc": () =>
    compiler({
      singleDash: true,
      inert: `-cp= -classpath= -class-path= -sourcepath= -p= -module-path= -source= -target= -release= -encoding= -X* -g*
        -Werror -include-runtime -jvm-target= -verbose -deprecation -parameters`,
      outputFolders: "-d= -s= -h=",
      help: "-version",
    }),
  "javap jps jstack jstat": () => only(),
  jdeps: () =>
    loose({
      singleDash: true,
      options: { "-dotoutput -dot-output -generate-module-info -generate-open-module=": writeTree },
    }),
  jar,
  "kotlin scala groovy": () => ({
    singleDash: true,
    inert: "-cp= -classpath= -D* -J*",
    help: "-version -v",
    stopAfter: 1,
    operands: [codeFile, text],
  }),
  "mvn mvnw mvnd": maven,
  "gradle gradlew": gradle,
  "sbt sbtn": () =>
    program({
      singleDash: true,
      inert: "-D* -J* -batch -client -no-colors -color= -supershell= -timings -v -verbose -d -debug -mem= -java-home=",
      refine({ operands }, call) {
        for (const word of operands) call.task(word, () => runTasks(SBT_TASKS, withoutClean(sbtTasks(word)), call));
      },
    }),
  lein: () =>
    loose({
      refine({ operands }, call) {
        const chained = isOneOf(operands[0], "do with-profile");
        const words = chained ? operands.slice(isOneOf(operands[0], "do") ? 1 : 2) : operands.slice(0, 1);
        runTasks(
          SBT_TASKS,
          words.map((word) => mapPath(word, (name) => name.replace(/,$/, ""))),
          call,
        );
      },
    }),
  "clojure clj bb": () => ({
    singleDash: true,
    inert: "-A* -M* -X* -T* -J* -P -Sdeps= -Spath -Stree -m= -main= -cp=",
    options: { "-e -eval=": unreadCode },
    unlisted: "run",
    operands: [projectCode],
    always: "run",
  }),
  ant: () =>
    program({
      singleDash: true,
      inert: "-D* -q -quiet -v -verbose -d -debug -k -keep-going -noinput -emacs -lib=",
      options: { "-f -file -buildfile=": projectCode, "-l -logfile=": write, "-p -projecthelp": flag },
      help: "-version -h",
      refine(args, call) {
        if (args.has("-p")) return;
        for (const target of args.operands.length > 0 ? args.operands : [known("default")]) runTask(target, [], call);
      },
    }),
  "scala-cli": () => ({
    subcommands: {
      "run compile package": compiler({ outputs: "-o= --output=" }),
      test: testRunner(),
      fmt: formatter({ checks: "--check" }),
      publish: "change-remote",
    },
  }),
  sdk: () =>
    strict("", {
      subcommands: { "list ls current c version v home use u help": "inspect" },
      otherSubcommand: "change-machine",
    }),
  ktlint: () =>
    linter({ inert: "--reporter= --relative --color --editorconfig=", fixes: "-F --format", outputs: "--baseline=" }),
  "google-java-format": () =>
    printer({
      inert: "-a --aosp",
      checks: "--set-exit-if-changed",
      previews: "-n --dry-run",
      fixes: "-i -r --replace",
    }),
  scalafmt: () => formatter({ inert: "-c= --config= --non-interactive", checks: "--test --check --list" }),
};
