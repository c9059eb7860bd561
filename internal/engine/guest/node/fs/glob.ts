import { call } from "../../bridge.ts";
import { path as paths } from "../path/native.ts";
import { unsupported } from "../unsupported.ts";
import { entriesOf, existsSync, lstatSync } from "./lookups.ts";
import { type PathLike, pathOf } from "./native.ts";
import { Dirent } from "./stats.ts";

interface GlobOptions {
  cwd?: PathLike;
  withFileTypes?: boolean;
  exclude?: unknown;
}

/** Node's wildcards pass over names that start with a dot, and do not lead through links. */
function* expand(cwd: string, found: string, segments: string[]): Generator<string> {
  const [segment, ...rest] = segments;
  const here = paths.resolve(cwd, found);
  if (segment === undefined) {
    if (lstatSync(here, { throwIfNoEntry: false })) yield found;
  } else if (!existsSync(here + paths.sep)) {
    return;
  } else if (!/[*?[{]/.test(segment)) {
    yield* expand(cwd, paths.join(found, segment), rest);
  } else {
    if (segment === "**") yield* expand(cwd, found, rest);
    for (const entry of entriesOf(here)) {
      if ((entry.name.startsWith(".") && !segment.startsWith(".")) || (rest.length > 0 && !entry.isDirectory())) continue;
      const inner = paths.join(found, entry.name);
      if (segment === "**") yield* expand(cwd, inner, entry.isDirectory() ? segments : rest);
      else if (call<boolean>("glob.match", { pattern: segment, name: entry.name })) yield* expand(cwd, inner, rest);
    }
  }
}

export function globSync(patterns: string | string[], { cwd = ".", withFileTypes, exclude }: GlobOptions = {}): (string | Dirent)[] {
  if (exclude !== undefined) throw unsupported("node:fs.glob with exclude");
  const root = pathOf(cwd);
  const matches = [patterns].flat().flatMap((pattern) => {
    // Extended patterns, ranges, classes, escapes, and alternatives that hold a slash or a leading dot.
    if (/[?*+@!]\(|\{[^}]*(\/|\.\.)|(^|\/)\{([^}]*,)?\.|\[\[:|\\/.test(pattern)) throw unsupported(`node:fs.glob('${pattern}')`);
    const start = paths.parse(pattern).root;
    return [...expand(root, start || ".", pattern.slice(start.length).split("/"))];
  });
  return [...new Set(matches)].map((match) => {
    if (!withFileTypes) return match;
    const path = paths.resolve(root, match);
    return new Dirent(paths.basename(path), lstatSync(path)?.mode ?? 0, paths.dirname(path));
  });
}
