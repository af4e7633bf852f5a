import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { bundleOf, loaderHead, spareBundleOf, written } from "../plugin-setup/index.ts";
import type { FileChange, Site } from "../setup/index.ts";

// DSH's settings name the bundle itself, unless it may go with its Node. Then they name a loader that knows the spare.

const loaderPath = ({ state }: Site): string => join(state, "dsh-loader.cjs");

const needsLoader = (site: Site): boolean => spareBundleOf("dsh", site) !== bundleOf("dsh", site);

export const pluginUrl = (site: Site): string =>
  pathToFileURL(needsLoader(site) ? loaderPath(site) : bundleOf("dsh", site)).href;

/** Like the spare copy, it stays after `uninstall`: a preset that the person has edited may still name it. */
export function loaderChanges(site: Site): FileChange[] {
  const text = `${loaderHead("dsh", site)}\nmodule.exports = loadWith(require("node:module").createRequire);\n`;
  return needsLoader(site) ? written({ [loaderPath(site)]: text }) : [];
}
