interface NativeError {
  name?: string;
  code?: string;
  message: string;
  fields?: Record<string, unknown>;
}

// Kept from before any plugin runs, since some replace them.
const { parse, stringify } = JSON;

/** Performs an operation in Go. Both the request and the response travel as JSON. */
export function call<Response = void>(operation: string, request: unknown = null): Response {
  const { value, error } = parse(__openclawCall(operation, stringify(request))) as { value: Response; error?: NativeError };
  if (!error) return value;
  const errorClass = (Reflect.get(globalThis, error.name ?? "Error") ?? Error) as ErrorConstructor;
  throw Object.assign(new errorClass(error.message), error.code && { code: error.code }, error.fields);
}
