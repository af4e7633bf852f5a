import { posix } from "node:path";
import { field, itemsOf, readYaml, type Yaml } from "../../../parser/yaml.ts";
import {
  type Call,
  type Container,
  concat,
  dirname,
  known,
  type Mount,
  type Text,
  textOf,
  type Value,
} from "../core/index.ts";

/** Where images usually have the project's code, and the data of a server. */
const CODE_FOLDERS = ["/app", "/code", "/src", "/workspace", "/usr/src/app", "/var/www/html", "/rails", "/opt/app"];
const DATA_FOLDERS = ["/data", "/var/lib", "/var/opt", "/srv", "/mnt", "/bitnami", "/usr/share/elasticsearch/data"];

const MAX_COMPOSE_FILE = 32 * 1024;
const PRIVILEGES = ["privileged", "cap_add", "devices", "pid", "volumes_from"];

/** Collects what a container is given of this machine. */
export class Attachments {
  private readonly mounts: Mount[] = [];
  private readonly volumes: string[] = [];
  private workdir: Text | undefined;
  /** It has privileges, or is given files from outside the workspace and temp. */
  reachesMachine = false;

  constructor(private readonly call: Call) {}

  private bind(source: Value, target: string, from: Call): void {
    const path = textOf(from.realPath(source));
    // A socket is a way into whatever listens on it, and temp as a whole holds those of other programs.
    const opensServer = /\.sock(?:et)?$|\/tmp\/?$|\/\.X11-unix/.test(path ?? "");
    this.reachesMachine ||= !from.isLocal(source) || opensServer;
    if (path === undefined) this.volumes.push(target);
    else this.mounts.push({ source: path, target });
  }

  private attach(source: Value | undefined, place: string | undefined, isBind: boolean, from: Call): void {
    const target = place?.startsWith("/") ? posix.resolve(place) : undefined;
    if (target === undefined) this.reachesMachine = true;
    else if (source && isBind) this.bind(source, target, from);
    else if (source) this.volumes.push(target);
  }

  /** `-v [SOURCE:]TARGET[:OPTIONS]`, where a source that is only a name is a volume. */
  volume(spec: Value, from = this.call): void {
    const text = spec.kind === "glob" ? spec.pattern : (textOf(spec) ?? "");
    const [, source, target] = /^(?:((?:[A-Za-z]:(?=[\\/].*:\/))?[^:]+):)?(\/[^:]*)(?::[\w,]+)?$/.exec(text) ?? [];
    const path = source === undefined ? undefined : spec.kind === "glob" ? { ...spec, pattern: source } : known(source);
    this.attach(path, target, !/^\w[\w.-]*$/.test(source ?? ""), from);
  }

  /** `--mount type=bind,source=SOURCE,target=TARGET` */
  mount(spec: Value): void {
    const settings = new Map(
      (textOf(spec) ?? "").split(",").map((pair) => pair.split(/=(.*)/s, 2) as [string, string | undefined]),
    );
    const source = settings.get("source") ?? settings.get("src");
    const target = settings.get("target") ?? settings.get("destination") ?? settings.get("dst");
    const type = settings.get("type") ?? "volume";
    // The options of a volume can make it any folder of this machine.
    this.reachesMachine ||= settings.has("volume-opt") || !/^(?:bind|volume|tmpfs)$/.test(type);
    this.attach(source === undefined ? undefined : known(source), target, type === "bind", this.call);
  }

  /** Takes a service's settings from these compose files. Its mounts are the project's choice, wherever they lead. */
  service(name: Value | undefined, files: readonly Value[]): void {
    const { call, reachesMachine } = this;
    const from = call.at(dirname(files[0] ?? "."));
    const services = files.flatMap((file) => {
      const text = call.fileText(file) ?? "";
      const isWorthReading = text.includes("services") && text.length <= MAX_COMPOSE_FILE;
      return (isWorthReading && [field(field(readYaml(text), "services"), textOf(name) ?? "")]) || [];
    });
    const textAt = (node: Yaml | undefined, key: string) =>
      itemsOf(field(node, key)).find((item) => typeof item === "string");
    for (const service of services) {
      this.workdir = textAt(service, "working_dir") ?? this.workdir;
      for (const entry of itemsOf(field(service, "volumes"))) {
        const spec =
          typeof entry === "string" ? entry : `${textAt(entry, "source") ?? "data"}:${textAt(entry, "target")}`;
        const filled = spec.replace(/\$\{\w+:?-([^}]*)\}/g, "$1").replace(/^\$\{?PWD\}?/, ".");
        this.volume(/^~\//.test(filled) ? concat(call.home(), filled.slice(1)) : known(filled), from);
      }
    }
    const isPrivileged = (service: Yaml | undefined) =>
      PRIVILEGES.some((key) => (field(service, key) ?? "false") !== "false");
    this.reachesMachine = reachesMachine || services.some(isPrivileged);
  }

  /** What an existing container has mounted cannot be seen, so it is taken to have the project and data where most do. */
  assumeUsual(): void {
    const source = this.call.workspace;
    if (source !== undefined && this.mounts.length === 0)
      this.mounts.push(...CODE_FOLDERS.map((target) => ({ source, target })));
    this.volumes.push(...DATA_FOLDERS);
  }

  /** An image's own working directory is not known. It may well be the first folder that it is given. */
  container(workdir: Value | undefined, isRunning: boolean): Container {
    const { mounts, volumes, call } = this;
    const likely = mounts.find(({ source }) => call.isDirectory(source))?.target ?? volumes[0] ?? "/work";
    return { mounts, volumes, isRunning, workdir: workdir ?? this.workdir ?? likely };
  }
}
