import { wordsOf } from "../../../catalogue/core/index.ts";
import { qualified } from "../dialect.ts";

/** Node's own modules, which `node -e` also offers as globals. Loading one does nothing. */
export const builtInModules = (): Set<string> =>
  new Set(
    wordsOf(`assert buffer child_process crypto dns events fs http https module net os path perf_hooks process querystring
      readline stream timers tls url util v8 vm zlib`),
  );

export const globalNamespaces = (): string[] =>
  wordsOf(
    "Array Buffer console Intl JSON Math Object Promise performance process.stdout process.stderr process.stdin Bun Deno Deno.env",
  );

export const pureMembers = (): Set<string> =>
  qualified({
    ".": `BigInt Boolean Date Error TypeError RangeError SyntaxError Map Set WeakMap RegExp Symbol URLSearchParams TextEncoder
      TextDecoder Uint8Array Int32Array Float32Array Float64Array ArrayBuffer DataView NaN Infinity isNaN isFinite btoa
      encodeURI decodeURI encodeURIComponent decodeURIComponent structuredClone clearTimeout clearInterval setTimeout
      setInterval setImmediate queueMicrotask __filename`,
    Array: "isArray of",
    assert: "ok equal notEqual strictEqual notStrictEqual deepEqual deepStrictEqual match throws",
    Buffer: "alloc byteLength concat isBuffer compare",
    crypto: "createHash createHmac randomBytes randomUUID randomInt getHashes",
    fs: "existsSync statSync lstatSync accessSync realpathSync readlinkSync stat lstat access realpath readlink constants",
    Intl: "DateTimeFormat NumberFormat Collator RelativeTimeFormat",
    JSON: "parse",
    Number:
      "isInteger isFinite isNaN isSafeInteger parseFloat parseInt MAX_SAFE_INTEGER MIN_SAFE_INTEGER MAX_VALUE EPSILON",
    Object: "fromEntries freeze is hasOwn groupBy getOwnPropertyNames",
    os: `arch cpus freemem totalmem hostname platform release type uptime loadavg userInfo networkInterfaces version machine
      endianness availableParallelism EOL`,
    path: "extname relative parse isAbsolute delimiter",
    performance: "now",
    process:
      "version versions platform arch ppid uptime memoryUsage cpuUsage hrtime release config features execArgv getuid exit exitCode",
    "process.stdout process.stderr process.stdin": "isTTY columns rows setEncoding resume",
    Promise: "all allSettled race any reject",
    querystring: "parse stringify",
    String: "fromCharCode fromCodePoint",
    url: "parse format pathToFileURL",
    util: "isDeepStrictEqual",
    v8: "getHeapStatistics",
    zlib: "gunzipSync gzipSync inflateSync deflateSync brotliCompressSync brotliDecompressSync",
    "Bun Deno": "version",
  });

/** Methods that change nothing outside the process, on any object that harmless code can get hold of. */
export const pureMethods = (): Set<string> =>
  new Set(
    wordsOf(`at charAt charCodeAt codePointAt endsWith includes indexOf lastIndexOf localeCompare match matchAll normalize
      padEnd padStart repeat replace replaceAll search startsWith substr substring toLowerCase toUpperCase trimEnd trimStart
      test exec toFixed toPrecision toExponential toLocaleString flat reduce reduceRight keys values entries has get
      hasOwnProperty next now parse UTC getTime getFullYear getMonth getDate getDay getHours getMinutes getSeconds
      getTimezoneOffset toISOString toJSON toDateString toUTCString toLocaleDateString toLocaleTimeString format
      resolvedOptions update digest encode decode equals subarray readUInt8 readUInt16LE readUInt16BE readUInt32LE
      readUInt32BE isFile isDirectory isSymbolicLink json text arrayBuffer finally getAll bigint setEncoding resume`),
  );
