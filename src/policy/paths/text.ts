/** Paths here are absolute and use forward slashes. */

export const isAbsolute = (path: string): boolean => path.startsWith("/");

export const childOf = (directory: string, name: string): string =>
  directory.endsWith("/") ? directory + name : `${directory}/${name}`;

export const parentOf = (path: string): string => path.slice(0, path.lastIndexOf("/")) || "/";

export const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** Whether `path` is `root` or lies below it, by whole names: `/ws-evil` is not within `/ws`. */
export function isWithin(root: string, path: string): boolean {
  return path.startsWith(root) && (path.length === root.length || path[root.length] === "/" || root.endsWith("/"));
}
