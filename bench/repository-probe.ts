// Lists the only copies at a path once, in a process that has done nothing else.
import { realFileSystem } from "../src/policy/paths/index.ts";
import { Git } from "../src/policy/repository/index.ts";

const start = performance.now();
let spent = 0;
const { platform, env, argv } = process;
const machine = { platform, env, home: env.HOME ?? "", cwd: process.cwd(), workspace: process.cwd() };
const git = new Git({ machine, fileSystem: realFileSystem, spend: (entries) => (spent += entries) });
const found = [...git.files(argv[2] ?? "", { keepsGit: true })].length;
const time = performance.now() - start;
console.log(JSON.stringify({ found, spent, time }));
