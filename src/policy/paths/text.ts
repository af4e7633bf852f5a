/** Paths here are absolute and use forward slashes: `/work/shop`, or on Windows `C:/work/shop` and `//host/share`. */

export const hasDrive = (path: string): boolean => path[1] === ":" && /^[A-Za-z]:(?:[\\/]|$)/.test(path);

export const isAbsolute = (path: string): boolean => path[0] === "/" || (path[2] === "/" && hasDrive(path));

export const childOf = (directory: string, name: string): string =>
  directory[directory.length - 1] === "/" ? directory + name : `${directory}/${name}`;

/** A root is its own parent. */
export function parentOf(path: string): string {
  const end = path.lastIndexOf("/");
  return end === 2 && hasDrive(path) ? path.slice(0, 3) : path.slice(0, Math.max(end, 0)) || "/";
}

export const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** Whether `path` is `root` or lies below it, by whole names: `/ws-evil` is not within `/ws`. */
export function isWithin(root: string, path: string): boolean {
  const { length } = root;
  if (path.length <= length) return path === root;
  // V8 compares a slice several times faster than it runs `startsWith` on a long path.
  return (path[length] === "/" || root[length - 1] === "/") && path.slice(0, length) === root;
}

/** The path as its users write it: `C:\work\shop`. A POSIX path stays as it is. */
export const nativePath = (path: string): string =>
  hasDrive(path) || path.startsWith("//") ? path.replaceAll("/", "\\") : path;
