export * from "../../node/path/win32.ts";
export { toNamespacedPath as _makeLong } from "../../node/path/win32.ts";
