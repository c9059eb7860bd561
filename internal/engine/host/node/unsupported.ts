import { warnAndRefuse } from "../findings.ts";

/** The error for a part of Node that the embedded engine lacks. `name` is as in "node:zlib.gzipSync". */
export function unsupported(name: string): Error {
  return warnAndRefuse({ code: "unsupported-builtin", message: `the embedded engine does not provide ${name}`, standIn: name });
}
