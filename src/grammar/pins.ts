export interface Pin {
  /** The file inside its npm package, whose exact version is in package.json. */
  readonly source: string;
  readonly sha256: string;
}

/** The build copies each of these into `dist/wasm/` and refuses one whose checksum differs. */
export const PINS = {
  runtime: {
    source: "web-tree-sitter/web-tree-sitter.wasm",
    sha256: "488beeff7adb7fd7e21e97cc29a43dc6d031977755eda892d6d96c7f456cfdec",
  },
  bash: {
    source: "tree-sitter-bash/tree-sitter-bash.wasm",
    sha256: "8292919c88a0f7d3fb31d0cd0253ca5a9531bc1ede82b0537f2c63dd8abe6a7a",
  },
  powershell: {
    source: "tree-sitter-pwsh/tree-sitter-powershell.wasm",
    sha256: "a85c22589ca45d3e0ef3e1868fd8caab40f1fb05483cdd5828fc9d9ff41fdc55",
  },
  python: {
    source: "tree-sitter-python/tree-sitter-python.wasm",
    sha256: "16108b50df4ee9a30168794252ab55e7c93bfc5765d7fa0aa3e335752c515f47",
  },
  javascript: {
    source: "tree-sitter-javascript/tree-sitter-javascript.wasm",
    sha256: "5fb488d0cabb4775a594bab85682de5ad6ce83c0d6ac997a9f82dd084d571240",
  },
} as const satisfies Record<string, Pin>;

export type Grammar = Exclude<keyof typeof PINS, "runtime">;

/** This file and the bundles in `dist/lib/` both lie two folders below the package root. */
export const wasmUrl = (name: string): URL => new URL(`dist/wasm/${name}.wasm`, packageUrl());

/** The package that is running. This file and the bundles both lie two folders down. */
export const packageUrl = (): URL => new URL("../../", import.meta.url);
