import { checkString } from "../arguments.ts";
import { cwd, isWindows } from "../machine.ts";
import { partsFor, route, sharedLength, simplified } from "./flavor.ts";

export const sep = "/";
export const delimiter = ":";

export const { basename, dirname, extname, parse, format } = partsFor({
  sep,
  isSeparator: (character) => character === "/",
  rootOf: (path) => (path.startsWith("/") ? "/" : ""),
  driveOf: () => "",
});

export function isAbsolute(path: string): boolean {
  checkString(path, "path");
  return path.startsWith("/");
}

export function normalize(path: string): string {
  const absolute = isAbsolute(path);
  const rest = simplified(path.split("/"), absolute).join("/");
  if (absolute && !rest) return "/";
  return (absolute ? "/" : "") + (rest || ".") + (path.endsWith("/") ? "/" : "");
}

export function join(...paths: string[]): string {
  for (const path of paths) checkString(path, "path");
  return normalize(paths.filter(Boolean).join("/"));
}

function resolvedSegments(paths: string[]): string[] {
  const start = paths.findLastIndex((path, index) => {
    checkString(path, `paths[${index}]`);
    return path.startsWith("/");
  });
  const rooted = start >= 0 ? paths.slice(start) : [isWindows ? cwd().replaceAll("\\", "/").replace(/^[^/]*/, "") : cwd(), ...paths];
  return simplified(rooted.join("/").split("/"), true);
}

export function resolve(...paths: string[]): string {
  return `/${resolvedSegments(paths).join("/")}`;
}

export function relative(from: string, to: string): string {
  checkString(from, "from");
  checkString(to, "to");
  const [start, end] = [resolvedSegments([from]), resolvedSegments([to])];
  return route(start, end, sharedLength(start, end)).join("/");
}

export function toNamespacedPath(path: string): string {
  return path;
}
