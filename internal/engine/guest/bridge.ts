interface NativeError {
  name?: string;
  code?: string;
  message: string;
  fields?: Record<string, unknown>;
}

export interface Reply<Response> {
  value: Response;
  error?: NativeError;
}

// Kept from before any plugin runs, since some replace them.
const { parse, stringify } = JSON;

/** Performs an operation in Go. Both the request and the response travel as JSON. */
export function call<Response = void>(operation: string, request: unknown = null): Response {
  return unwrap(parse(__openclawCall(operation, stringify(request))) as Reply<Response>);
}

export function unwrap<Response>({ value, error }: Reply<Response>): Response {
  if (!error) return value;
  const errorClass = (Reflect.get(globalThis, error.name ?? "Error") ?? Error) as ErrorConstructor;
  throw Object.assign(new errorClass(error.message), error.code && { code: error.code }, error.fields);
}
