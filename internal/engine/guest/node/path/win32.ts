import { checkString } from "../arguments.ts";
import { cwd } from "../machine.ts";
import { partsFor, route, sharedLength, simplified } from "./flavor.ts";

export const sep = "\\";
export const delimiter = ";";

const isSeparator = (character: string | undefined): boolean => character === "/" || character === "\\";
const driveOf = (path: string): string => /^[a-z]:/i.exec(path)?.[0] ?? "";
const rootOf = (path: string): string => /^(?:[\\/]{2}[^\\/]+[\\/]+[^\\/]+[\\/]?|[a-z]:[\\/]?|[\\/])/i.exec(path)?.[0] ?? "";

export const { basename, dirname, extname, parse, format } = partsFor({ sep, isSeparator, rootOf, driveOf });

interface Split {
  /** A drive, a network share or a device namespace. */
  device: string;
  absolute: boolean;
  segments: string[];
}

function split(path: string): Split {
  const [share, server, name] = /^[\\/]{2}([^\\/]+)[\\/]+([^\\/]+)/.exec(path) ?? [];
  if (share) {
    const isNamespace = server === "." || server === "?";
    const segments = path.slice(isNamespace ? 3 : share.length).split(/[\\/]/);
    return { device: isNamespace ? `\\\\${server}` : `\\\\${server}\\${name}`, absolute: true, segments };
  }
  const device = driveOf(path);
  return { device, absolute: isSeparator(path[device.length]), segments: path.slice(device.length).split(/[\\/]/) };
}

export function isAbsolute(path: string): boolean {
  checkString(path, "path");
  return isSeparator(path[driveOf(path).length]);
}

export function normalize(path: string): string {
  checkString(path, "path");
  const { device, absolute, segments } = split(path);
  let rest = simplified(segments, absolute).join(sep) || (absolute ? "" : ".");
  if (rest && isSeparator(path.at(-1))) rest += sep;
  // A relative path must not come out looking like one with a drive.
  const looksLikeDrive = !device && !absolute && (driveOf(rest) !== "" || /:([\\/]|$)/.test(path));
  return (looksLikeDrive ? ".\\" : device) + (absolute ? sep : "") + rest;
}

export function join(...paths: string[]): string {
  for (const path of paths) checkString(path, "path");
  const parts = paths.filter(Boolean);
  // Only the first part can make the result a network path.
  return normalize(/^[\\/]{2}[^\\/]/.test(parts[0] ?? "") ? parts.join(sep) : parts.join(sep).replace(/^[\\/]{2,}/, sep));
}

export function resolve(...paths: string[]): string {
  const result: Split = { device: "", absolute: false, segments: [] };
  for (let index = paths.length - 1; index >= -1 && !(result.device && result.absolute); index--) {
    const path = index >= 0 ? paths[index] : cwd();
    checkString(path, `paths[${index}]`);
    const { device, absolute, segments } = split(path);
    if (device && result.device && device.toLowerCase() !== result.device.toLowerCase()) {
      result.absolute ||= index < 0;
      continue;
    }
    result.device ||= device;
    if (!result.absolute) Object.assign(result, { absolute, segments: [...segments, ...result.segments] });
  }
  return result.device + (result.absolute ? sep : "") + simplified(result.segments, result.absolute).join(sep) || ".";
}

export function relative(from: string, to: string): string {
  checkString(from, "from");
  checkString(to, "to");
  const segmentsOf = (path: string): string[] => path.split(sep).filter(Boolean);
  const target = resolve(to);
  const [start, end] = [segmentsOf(resolve(from).toLowerCase()), segmentsOf(target.toLowerCase())];
  const shared = sharedLength(start, end);
  return shared === 0 && start.length > 0 && end.length > 0 ? target : route(start, segmentsOf(target), shared).join(sep);
}

export function toNamespacedPath(path: string): string {
  if (typeof path !== "string" || path === "") return path;
  const resolved = resolve(path);
  if (resolved.length <= 2) return path;
  if (/^\\\\[^?.]/.test(resolved)) return `\\\\?\\UNC\\${resolved.slice(2)}`;
  return /^[a-z]:\\/i.test(resolved) ? `\\\\?\\${resolved}` : resolved;
}
