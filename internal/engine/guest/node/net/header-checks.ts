import { codedError } from "../errors.ts";

export function validateHeaderName(name: unknown, label = "Header name"): void {
  if (typeof name !== "string" || !/^[\w!#$%&'*+.^`|~-]+$/.test(name)) throw codedError("ERR_INVALID_HTTP_TOKEN", `${label} must be a valid HTTP token ["${String(name)}"]`);
}

export function validateHeaderValue(name: string, value: unknown): void {
  if (value === undefined) throw codedError("ERR_HTTP_INVALID_HEADER_VALUE", `Invalid value "undefined" for header "${name}"`);
  if (/[^\t -~\x80-\xff]/.test(String(value))) throw codedError("ERR_INVALID_CHAR", `Invalid character in header content ["${name}"]`);
}
