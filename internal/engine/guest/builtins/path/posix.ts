export * from "../../node/path/posix.ts";
export { toNamespacedPath as _makeLong } from "../../node/path/posix.ts";
