import { call, type Reply, unwrap } from "../bridge.ts";

interface Abortable {
  reason?: unknown;
  aborted: boolean;
  addEventListener(type: "abort", listener: () => void): void;
  removeEventListener(type: "abort", listener: () => void): void;
}

const waiting = new Map<number, (response: Reply<unknown>) => void>();
let count = 0;

/** Performs an operation on a goroutine of its own. Only a live session has such operations. */
export async function task<Response = void>(operation: string, request: unknown, signal?: Abortable): Promise<Response> {
  if (signal?.aborted) throw signal.reason;
  const token = ++count;
  const cancel = (): void => call("task.cancel", token);
  call("task.start", { token, operation, request });
  signal?.addEventListener("abort", cancel);
  const response = await new Promise<Reply<unknown>>((resolve) => waiting.set(token, resolve));
  signal?.removeEventListener("abort", cancel);
  if (signal?.aborted) throw signal.reason;
  return unwrap(response as Reply<Response>);
}

export function resume({ token, response }: { token: number; response: Reply<unknown> }): void {
  waiting.get(token)?.(response);
  waiting.delete(token);
}

export function hasTasks(): boolean {
  return waiting.size > 0;
}
