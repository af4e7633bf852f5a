import {
  type Arguments,
  applyProgram,
  byName,
  type Call,
  chdir,
  codeFile,
  type Family,
  flag,
  isOneOf,
  known,
  loose,
  onTempFile,
  type Program,
  program,
  runOperands,
  shellCode,
  splitAt,
  strict,
  textOf,
  unlessEmpty,
  type Value,
  wrapper,
  write,
  writeTree,
} from "../core/index.ts";
import { isInstall, runAllUnread, runUnread } from "./targets.ts";

/** Installs under `root`, or into the system's folders if there is none. */
function install(root: Value | undefined, call: Call): void {
  const destination = call.variable("DESTDIR") ?? root;
  if (destination) writeTree(destination, call);
  call.act(destination ? "run" : "change-machine");
}

/** The prefix that a CMake build folder was configured with, if that is in the workspace or temp. */
function configuredPrefix(call: Call): Value | undefined {
  const prefix = /^CMAKE_INSTALL_PREFIX:\w+=(.+)$/m.exec(call.fileText("CMakeCache.txt") ?? "")?.[1]?.trim();
  return prefix !== undefined && call.isLocal(prefix) ? known(prefix) : undefined;
}

function buildTargets(targets: readonly Value[], call: Call): void {
  if (targets.length === 0) runAllUnread(targets, call);
  for (const target of targets) {
    if (isInstall(textOf(target) ?? "")) install(configuredPrefix(call), call);
    else runUnread(target, call);
  }
}

/** `cmake -E` commands, as the programs that they stand in for. */
const PORTABLE_COMMANDS: Readonly<Record<string, string>> = {
  "copy copy_if_different": "cp",
  "copy_directory copy_directory_if_different": "cp -r",
  "remove rm": "rm",
  remove_directory: "rm -r",
  make_directory: "mkdir -p",
  rename: "mv",
  "touch touch_nocreate": "touch",
  create_symlink: "ln -s",
  create_hardlink: "ln",
  chdir: "env -C",
  environment: "env",
  compare_files: "cmp -s",
  "echo echo_append": "echo",
  "capabilities true false sleep": "true",
};

const cmakeBuild = (): Program =>
  program({
    unlisted: "run",
    inert: "-v --verbose --clean-first --config= --preset= -j=? --parallel=?",
    options: { "-t --target=": flag },
    refine(args, call) {
      const [directory, ...others] = args.operands.slice(0, args.beforeDashes);
      // More targets follow `--target`, and the native tool's own follow `--`.
      const words = [...others, ...args.operands.slice(args.beforeDashes ?? args.operands.length)];
      const more = words.filter((word) => /^[a-z][^=]*$/i.test(textOf(word) ?? ""));
      buildTargets([...args.values("--target"), ...more], call.at(directory ?? "."));
    },
  });

const cmakeInstall = (): Program =>
  program({
    inert: "-v --verbose --strip --config= --component= --default-directory-permissions= -j= --parallel=",
    options: { "--prefix=": flag },
    refine: (args, call) => install(args.value("--prefix") ?? configuredPrefix(call.at(args.operands[0] ?? ".")), call),
  });

const cmakeConfigure = (): Program =>
  program({
    unlisted: "run",
    inert: "-D= -U= -G= -T= -A= -S= -W* -L* --preset= --fresh --install-prefix= --toolchain= --log-level=",
    options: {
      "-B=": flag,
      "-P -C=": codeFile,
      "--graphviz --trace-redirect --profiling-output=": write,
      "-N --list-presets --system-information=?": flag,
      "--help*": flag,
    },
    refine(args, call) {
      if (args.has("-N", "--help*")) return;
      if (args.has("-B") || !call.isLocal(call.cwd)) writeTree(args.value("-B") ?? known("."), call);
      call.act("run");
    },
  });

function cmake(): Program {
  const [build, installs, configure] = [cmakeBuild(), cmakeInstall(), cmakeConfigure()];
  return {
    ...configure,
    handsTo: () => ({ "--build": build, "--install": installs }),
    parse(argv, call, usual) {
      const [mode, name] = argv.map(textOf);
      if (mode === "--build") applyProgram(build, argv.slice(1), call);
      else if (mode === "--install") applyProgram(installs, argv.slice(1), call);
      else if (mode !== "-E") usual(argv, call);
      else if (argv[1])
        call.run([...(byName(PORTABLE_COMMANDS, name ?? "")?.split(" ") ?? [argv[1]]), ...argv.slice(2)]);
    },
  };
}

const ctest = (): Program =>
  program({
    unlisted: "run",
    inert: `-V -VV -Q -F -j=? -C= -R= -E= -L= -LE= -I= --verbose --extra-verbose --quiet --parallel=? --build-config=
      --tests-regex= --exclude-regex= --label-regex= --label-exclude= --output-on-failure --stop-on-failure --progress
      --rerun-failed --repeat= --timeout= --schedule-random --no-tests= --preset= --no-label-summary --debug`,
    options: {
      "--test-dir=": chdir,
      "-N --show-only --print-labels --list-presets=?": flag,
      "-O --output-log --output-junit=": write,
      "-S -SP --script=": codeFile,
      "-D -T --dashboard --test-action=": flag,
    },
    refine(args, call) {
      const submits = args
        .values("-D")
        .some((step) => /^(?:Experimental|Nightly|Continuous)$|submit$/i.test(textOf(step) ?? "submit"));
      if (submits) call.act("change-remote");
      // Even a listing leaves a log.
      else if (args.has("-N")) call.write("Testing", { recursive: true, mode: "edit" });
      else runUnread(known(args.has("-O", "-S", "-D") ? "" : "test"), call);
    },
  });

const ninja = (): Program =>
  program({
    help: "-h",
    inert: "-v -f= -j= -k= -l= -d= -w= --verbose --quiet",
    options: { "-C=": chdir, "-n": flag, "-t=": flag },
    refine(args, call) {
      const tool = args.value("-t");
      if (tool && /^(?:clean|cleandead|recompact|restat|browse)$/.test(textOf(tool) ?? "clean")) runAllUnread([], call);
      else if (!tool && !args.has("-n")) buildTargets(args.operands, call);
    },
  });

const meson = (): Program => {
  const setup = loose({
    inert:
      "-D= --prefix= --buildtype= --backend= --libdir= --cross-file= --native-file= --default-library= --wrap-mode=",
    operands: [writeTree, flag],
    always: "run",
  });
  return {
    help: "-v -h",
    subcommands: {
      "setup configure": setup,
      "compile dist init wrap subprojects rewrite format": loose({
        options: { "-C=": chdir },
        refine: (_args, call) => runAllUnread([], call),
      }),
      test: loose({
        options: { "-C=": chdir, "--list": flag, "--wrapper=": onTempFile },
        refine: (args, call) => args.has("--list") || runUnread(known("test"), call),
      }),
      install: loose({
        options: { "--destdir=": flag, "-n --dry-run": flag },
        refine: (args, call) => args.has("--dry-run") || install(args.value("--destdir"), call),
      }),
      devenv: wrapper("-C= -w= --workdir="),
      "introspect help": "inspect",
    },
    otherSubcommand: setup,
  };
};

/** Runs a target such as `//deploy:prod.push`, whose name is all that says what it does. */
function runLabel({ operands: [label] }: Arguments<never>, call: Call): void {
  const name = textOf(label) ?? "";
  if (/[:._-](?:push|apply|delete|upload)$/.test(name)) call.act("change-remote");
  else runUnread(label && (label.kind !== "known" || /deploy|publish/.test(name)) ? label : known(""), call);
}

const bazel = (): Program => {
  const building = (action: "run" | "verify") =>
    loose({
      options: {
        "--run_under --workspace_status_command=": onTempFile,
        "--profile --build_event_json_file --build_event_text_file --execution_log_json_file --out=": write,
      },
      always: action,
    });
  return loose({
    inert: "--bazelrc= --isolation-dir= --host_jvm_args=",
    options: { "--output_base --output_user_root=": writeTree },
    subcommands: {
      "build coverage clean shutdown kill killall": building("run"),
      test: building("verify"),
      run: loose({ inert: "-c= --config=", options: { "--run_under=": onTempFile }, refine: runLabel }),
      "fetch sync vendor": "install",
      "install mobile-install": "change-machine",
      mod: loose({ refine: ({ operands }, call) => call.act(isOneOf(operands[0], "tidy") ? "install" : "inspect") }),
      "query cquery aquery uquery info version help dump targets audit root status log license": "inspect",
    },
  });
};

const scons = (): Program =>
  loose({
    help: "-h -H -v",
    inert: "-j= --jobs=",
    options: { "-C --directory=": chdir, "-f --file --sconstruct=": codeFile },
    refine: ({ operands }, call) =>
      runAllUnread(
        operands.filter((word) => !splitAt(word, "=")),
        call,
      ),
  });

const generates = (): Program =>
  loose({
    help: "-h -V",
    options: { "-o --output=": write, "--diff=?": unlessEmpty(shellCode) },
    refine: (_args, call) => runAllUnread([], call),
  });

export const buildSystems: Family = {
  "cmake ccmake": cmake,
  ctest,
  "ninja samu": ninja,
  meson,
  "bazel bazelisk buck buck2": () =>
    strict(
      `-c= -k -s --config= --compilation_mode= --keep_going --jobs= --define= --copt= --cxxopt= --platforms=
        --test_output= --test_filter= --test_arg= --test_env= --test_timeout= --test_tag_filters= --build_tag_filters=
        --runs_per_test= --cache_test_results=? --nocache_test_results --verbose_failures --sandbox_debug
        --subcommands --announce_rc --color= --curses= --noshow_progress --output= --noimplicit_deps --notool_deps
        --keep_state_after_build --expunge --async`,
      bazel(),
    ),
  "scons waf": scons,
  "autoreconf autoconf automake aclocal autoheader autoupdate autoscan libtoolize glibtoolize cpack qmake premake":
    generates,
  "bear compiledb": () =>
    program({
      inert: "-a --append --verbose",
      options: { "-o --output=": write },
      stopAfter: 1,
      always: "run",
      refine: runOperands,
    }),
};
