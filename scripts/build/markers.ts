import { pathToFileURL } from "node:url";
import type { Plugin } from "rolldown";

const DEFERRED_IMPORT = /^import \/\* defer \*\/ \* as (\w+) from "([^"]+)";$/gm;

/**
 * Gives an import that is marked `defer` in a comment the meaning of JavaScript's `import defer`, which Node 20 lacks:
 * the module is a bundle of its own, and loads when a property of its namespace is first read.
 */
export const deferredImports = (nameOf: (path: string) => string): Plugin => ({
  name: "deferred-imports",
  transform: {
    filter: { code: "/* defer */" },
    async handler(source, importer) {
      let code = source;
      for (const [line, namespace, specifier = ""] of source.matchAll(DEFERRED_IMPORT)) {
        const { id } = (await this.resolve(specifier, importer)) ?? this.error(`Cannot find ${specifier}.`);
        const bundle = this.emitFile({ type: "chunk", id, name: nameOf(id), preserveSignature: "allow-extension" });
        const file = `require(import.meta.ROLLDOWN_FILE_URL_${bundle})`;
        // As in Node, the default export of a CommonJS library is all of its exports.
        const load = `${namespace} = { default: ${file}, ...${file} }`;
        code = code.replace(line, () => `let ${namespace} = new Proxy({}, { get: (_, key) => (${load})[key] });`);
      }
      if (/^import\b.*\/\* defer/m.test(code)) this.error('Write it as: import /* defer */ * as name from "path";');
      return code;
    },
  },
  resolveFileUrl: ({ relativePath }) => JSON.stringify(`./${relativePath}`),
});

/** The default export of a file named `*.computed.ts` is called now, and only the data that it returns is bundled. */
export const computedData: Plugin = {
  name: "computed-data",
  load: {
    filter: { id: /\.computed\.ts$/ },
    async handler(path) {
      const { default: compute } = await import(pathToFileURL(path).href);
      return `export default () => (${JSON.stringify(compute())});`;
    },
  },
};
