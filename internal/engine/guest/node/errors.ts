export function codedError(code: string, message: string, errorClass: ErrorConstructor = TypeError): Error {
  return Object.assign(new errorClass(message), { code });
}

export function invalidType(name: string, expected: string, value: unknown): Error {
  return codedError("ERR_INVALID_ARG_TYPE", `The "${name}" argument must be ${expected}. Received ${received(value)}`);
}

export function outOfRange(name: string, expected: string, value: unknown): Error {
  return codedError("ERR_OUT_OF_RANGE", `The value of "${name}" is out of range. It must be ${expected}. Received ${String(value)}`, RangeError);
}

export function abortError(signal: { reason?: unknown }): Error {
  return Object.assign(new Error("The operation was aborted", { cause: signal.reason }), { name: "AbortError", code: "ABORT_ERR" });
}

function received(value: unknown): string {
  if (value == null) return String(value);
  if (typeof value === "function") return `function ${value.name}`;
  if (typeof value === "object") return `an instance of ${value.constructor?.name}`;
  return `type ${typeof value} (${typeof value === "string" ? `'${value}'` : String(value)})`;
}
