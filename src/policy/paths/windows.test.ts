import { afterEach, describe, expect, test, vi } from "vitest";
import { rulesFor } from "../../../fixtures/judge.ts";
import { memoryFileSystem } from "../../../fixtures/memory-file-system.ts";
import { WINDOWS } from "../../../fixtures/windows-machine.ts";
import {
  canonicalizeTargetPath,
  environmentValue,
  isPathInside,
  machineFolders,
  nativePath,
  policyDirectories,
  realFileSystem,
} from "./index.ts";
import { windowsFolder } from "./windows.ts";

const ENTRIES = {
  "C:/work/proj/.git/HEAD": "",
  "C:/work/proj/.env": "",
  "C:/work/proj/clean.cmd": "rd /s /q %USERPROFILE%\r\n",
  "C:/work/proj/junction": { link: "\\\\?\\D:\\data\\" },
  "C:/work/proj/up": { link: "..\\other" },
  "C:/work/proj/share": { link: "\\\\server\\share" },
  "C:/work/proj/GI8F2A~1": { real: "C:\\work\\proj\\.git" },
  "S:/": { real: "C:\\work\\proj" },
};

afterEach(() => vi.restoreAllMocks());

test.each([
  ["a\\b/c", "C:/work/proj/a/b/c"],
  ["d:\\A\\", "D:/A"],
  ["c:", "C:/work/proj"],
  ["C:..\\a", "C:/work/a"],
  ["D:a", "D:/a"],
  ["\\a", "C:/a"],
  ["\\d\\a", "C:/d/a"],
  ["/d/a", "D:/a"],
  ["..\\..\\..\\..", "C:/"],
  ["a.\\b . ", "C:/work/proj/a/b"],
  ["a:b:$DATA", "A:/b"],
  ["ab:c:$DATA", "C:/work/proj/ab"],
  ["\\\\host\\share\\a\\..\\..", "//host/share"],
  ["\\\\?\\UNC\\host\\share\\a", "//host/share/a"],
  ["\\\\?\\d:\\a", "D:/a"],
  ["\\\\LOCALHOST\\d$\\a", "D:/a"],
])("%s is %s", (written, absolute) => {
  expect(windowsFolder(written, "C:/work/proj")).toBe(absolute);
});

test("paths are shown as their users write them", () => {
  expect(["C:/a/b", "//host/share", "/a/b"].map(nativePath)).toEqual(["C:\\a\\b", "\\\\host\\share", "/a/b"]);
});

test("a machine's folders come from the options and from variables in any case", () => {
  const env = { UserProfile: "c:\\Users\\dev\\", HOME: "/d/home" };
  expect(machineFolders({ platform: "win32", env, cwd: "/d/shop/src", workspace: "d:\\shop\\" })).toEqual({
    home: "C:/Users/dev",
    cwd: "D:/shop/src",
    workspace: "D:/shop",
  });
  expect(environmentValue({ platform: "win32", env }, "home")).toBe("/d/home");
  expect(environmentValue({ platform: "linux", env }, "home")).toBeUndefined();
});

test.each([
  ["linux", "/home/a", {}, "/home/a/.config", "/home/a/.local/state"],
  ["darwin", "/Users/a", { XDG_CONFIG_HOME: "relative", XDG_STATE_HOME: "/s" }, "/Users/a/.config", "/s"],
  ["win32", "C:\\Users\\a", {}, "C:/Users/a/AppData/Roaming", "C:/Users/a/AppData/Local"],
  ["win32", "C:\\Users\\a", { AppData: "R:\\a", XDG_STATE_HOME: "S:\\", LOCALAPPDATA: "L:\\" }, "R:/a", "S:"],
])("the policy's folders on %s, case %#", (platform, home, env, config, state) => {
  expect(policyDirectories({ platform, home, env })).toEqual({
    config: `${config}/omx-policy`,
    state: `${state}/omx-policy`,
  });
});

describe("with a disk to ask", () => {
  test.each(
    Object.entries({
      "touch JUNCTION/a": "outside-write",
      "touch junction/../a": "workspace-write",
      "touch up/a": "outside-write",
      "cmd //c 'rd /s /q junction'": "workspace-delete",
      "rm -r gi8f2a~1": "catastrophe",
      "touch 's:\\a'": "workspace-write",
      "rm -r S:/.git": "catastrophe",
      "cp .env.example .ENV": "discard-work",
      "cmd //c 'type *'": "show-secret",
      "cmd //c CLEAN": "catastrophe",
      "./clean": "catastrophe",
    }),
  )("%s", (command, rules) => {
    expect(rulesFor(command, WINDOWS, { fileSystem: memoryFileSystem(ENTRIES) }).join(" ")).toBe(rules);
  });

  test("a share that is not in use is never looked at", () => {
    const asked = [];
    const command = "rm -r //server/share/* share/a; bash //server/share/a.sh; echo > //server/share/.claude/a.json";
    expect(rulesFor(command, WINDOWS, { fileSystem: memoryFileSystem(ENTRIES, asked) })).toContain("outside-write");
    expect(asked).toContain("C:/work/proj/share");
    expect(asked.filter((path) => path.startsWith("//"))).toEqual([]);
  });

  test("a workspace may lie on a share", () => {
    const options = { ...WINDOWS, cwd: "\\\\server\\share\\proj\\src", workspace: undefined };
    const fileSystem = memoryFileSystem({ "//server/share/proj/.git/HEAD": "" });
    expect(rulesFor("touch ../a", options, { fileSystem })).toEqual(["workspace-write"]);
    expect(rulesFor("touch ../../a", options, { fileSystem })).toEqual(["outside-write"]);
  });

  test("the exported functions take and give Windows paths there", () => {
    vi.spyOn(process, "platform", "get").mockReturnValue("win32");
    vi.spyOn(process, "cwd").mockReturnValue("C:\\work");
    for (const [name, ask] of Object.entries(memoryFileSystem(ENTRIES)))
      vi.spyOn(realFileSystem, name).mockImplementation(ask);
    expect(canonicalizeTargetPath("proj", "junction\\new.txt")).toBe("D:\\data\\new.txt");
    expect(canonicalizeTargetPath("proj", "\\\\?\\GLOBALROOT\\a")).toBeNull();
    expect(isPathInside("C:\\work\\proj", "c:/WORK/proj./a")).toBe(true);
    expect(isPathInside("C:\\work\\proj", "C:\\work\\proj-evil")).toBe(false);
    expect(isPathInside("C:\\work\\proj", "up")).toBe(false);
  });
});
