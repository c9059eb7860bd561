import { warnAndRefuse } from "../findings.ts";
import { isLive } from "../live/mode.ts";

/** The error for a part of Node that the embedded engine lacks. `name` is as in "node:zlib.gzipSync". */
export function unsupported(name: string): Error {
  // A running plugin may pass on the message alone.
  const remedy = isLive ? "; use --engine node" : "";
  return warnAndRefuse({ code: "unsupported-builtin", message: `the embedded engine does not provide ${name}${remedy}`, standIn: name });
}
