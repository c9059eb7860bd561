// What the POSIX and Windows forms of `path` have in common: all that follows a path's root.
import { checkString } from "../arguments.ts";
import { invalidType } from "../errors.ts";

export interface Parsed {
  root: string;
  dir: string;
  base: string;
  ext: string;
  name: string;
}

export interface Syntax {
  sep: string;
  isSeparator(character: string | undefined): boolean;
  rootOf(path: string): string;
  /** The start of a path that is no part of its base name, even when nothing follows. */
  driveOf(path: string): string;
}

/** Drops empty and "." segments, and resolves "..", which may stay at the start of a relative path. */
export function simplified(segments: string[], absolute: boolean): string[] {
  const kept: string[] = [];
  for (const segment of segments) {
    if (segment === "" || segment === ".") continue;
    if (segment !== "..") kept.push(segment);
    else if (kept.length > 0 && kept.at(-1) !== "..") kept.pop();
    else if (!absolute) kept.push(segment);
  }
  return kept;
}

/** The way from one list of segments to another, of which the first `shared` are the same. */
export function route(from: string[], to: string[], shared: number): string[] {
  return [...from.slice(shared).fill(".."), ...to.slice(shared)];
}

export function sharedLength(a: string[], b: string[]): number {
  const different = a.findIndex((segment, index) => segment !== b[index]);
  return different < 0 ? a.length : different;
}

function extensionOf(base: string): string {
  const dot = base.lastIndexOf(".");
  return dot > 0 && base !== ".." ? base.slice(dot) : "";
}

export interface Parts {
  basename(path: string, suffix?: string): string;
  dirname(path: string): string;
  extname(path: string): string;
  parse(path: string): Parsed;
  format(parts: Partial<Parsed>): string;
}

/** The functions that take a path apart or put it together, without normalising it. */
export function partsFor({ sep, isSeparator, rootOf, driveOf }: Syntax): Parts {
  function lastSegment(path: string, prefixOf: (path: string) => string): { prefix: string; start: number; base: string } {
    checkString(path, "path");
    const prefix = prefixOf(path);
    let end = path.length;
    while (end > prefix.length && isSeparator(path[end - 1])) end--;
    let start = end;
    while (start > prefix.length && !isSeparator(path[start - 1])) start--;
    return { prefix, start, base: path.slice(start, end) };
  }

  function parse(path: string): Parsed {
    const { prefix: root, start, base } = lastSegment(path, rootOf);
    // Node's one exception, which its extname does not share.
    const ext = sep === "/" && start === 1 && base === ".." ? "." : extensionOf(base);
    return { root, dir: start > root.length ? path.slice(0, start - 1) : root, base, ext, name: base.slice(0, base.length - ext.length) };
  }

  return {
    parse,
    dirname(path): string {
      const { dir, base } = parse(path);
      return dir === "/" && base && sep === "/" && path.startsWith("//") ? "//" : dir || ".";
    },
    basename(path, suffix = ""): string {
      checkString(suffix, "suffix");
      const { base, start } = lastSegment(path, driveOf);
      if (suffix === path) return "";
      // Node keeps the separators at the end if the name runs out while it matches the suffix.
      if (suffix.length <= path.length && suffix.length > base.length && suffix.endsWith(base)) return path.slice(start);
      return base !== suffix && base.endsWith(suffix) ? base.slice(0, base.length - suffix.length) : base;
    },
    extname: (path) => extensionOf(lastSegment(path, driveOf).base),
    format(parts): string {
      if (typeof parts !== "object" || parts === null) throw invalidType("pathObject", "of type object", parts);
      const { root, name, ext } = parts;
      const dir = parts.dir || root;
      const base = parts.base || `${name || ""}${ext && !ext.startsWith(".") ? "." : ""}${ext || ""}`;
      return !dir ? base : dir === root ? dir + base : dir + sep + base;
    },
  };
}
