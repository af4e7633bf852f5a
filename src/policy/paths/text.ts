/** Paths here are absolute and use forward slashes: `/work/shop`, or on Windows `C:/work/shop` and `//host/share`. */

export const hasDrive = (path: string): boolean => path[1] === ":" && /^[A-Za-z]:(?:[\\/]|$)/.test(path);

export const isAbsolute = (path: string): boolean => path[0] === "/" || (path[2] === "/" && hasDrive(path));

export const childOf = (directory: string, name: string): string =>
  directory.endsWith("/") ? directory + name : `${directory}/${name}`;

/** A root is its own parent. */
export function parentOf(path: string): string {
  const end = path.lastIndexOf("/");
  return end === 2 && hasDrive(path) ? path.slice(0, 3) : path.slice(0, Math.max(end, 0)) || "/";
}

export const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** Whether `path` is `root` or lies below it, by whole names: `/ws-evil` is not within `/ws`. */
export function isWithin(root: string, path: string): boolean {
  return path.startsWith(root) && (path.length === root.length || path[root.length] === "/" || root.endsWith("/"));
}

/** The path as its users write it: `C:\work\shop`. A POSIX path stays as it is. */
export const nativePath = (path: string): string =>
  hasDrive(path) || path.startsWith("//") ? path.replaceAll("/", "\\") : path;
