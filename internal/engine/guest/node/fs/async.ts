// The work is done at once, so that a warning has the caller's line. Only the answer waits for the event loop.
import { checkFunction } from "../arguments.ts";
import { setImmediate } from "../timers.ts";

export type Operation = (...args: never[]) => unknown;

/** Performs an operation and tells a Node-style callback later. A bad argument is thrown at once. */
export function answerLater(operation: () => unknown[], callback: unknown): void {
  checkFunction(callback, "cb");
  let answer: unknown[];
  try {
    answer = [null, ...operation()];
  } catch (error) {
    if (error instanceof TypeError) throw error;
    answer = [error];
  }
  setImmediate(callback as Operation, ...answer);
}

export function deferred<Result>(operation: () => Result): Promise<Result> {
  return new Promise((resolve, reject) => {
    answerLater(() => [operation()], (error: unknown, result: Result) => (error ? reject(error) : resolve(result)));
  });
}

export function withCallback(operation: Operation): (...args: unknown[]) => void {
  return (...args) => answerLater(() => [Reflect.apply(operation, undefined, args.slice(0, -1))].filter((result) => result !== undefined), args.at(-1));
}

export function withPromise(operation: Operation): (...args: unknown[]) => Promise<unknown> {
  return (...args) => deferred(() => Reflect.apply(operation, undefined, args));
}
