import { deepEqual } from "../web/util/deep-equal.ts";
import { inspect } from "../web/util/inspect.ts";

type Message = string | Error | undefined;

interface Failure {
  message?: string;
  actual?: unknown;
  expected?: unknown;
  operator?: string;
}

/** Its generated messages are plainer than Node's, which show differences. */
class AssertionError extends Error {
  override name = "AssertionError";
  code = "ERR_ASSERTION";

  constructor({ message, actual, expected, operator }: Failure) {
    super(message ?? `${inspect(actual)} ${operator} ${inspect(expected)}`);
    Object.assign(this, { generatedMessage: message === undefined, actual, expected, operator });
  }
}

function failWith(message: Message, failure: Failure): never {
  throw message instanceof Error ? message : new AssertionError({ ...failure, message });
}

function comparing(operator: string, holds: (actual: never, expected: never) => boolean): (actual: unknown, expected: unknown, message?: Message) => void {
  return (actual, expected, message) => void (holds(actual as never, expected as never) || failWith(message, { actual, expected, operator }));
}

function matches(error: unknown, expected: unknown): boolean {
  if (expected instanceof RegExp) return expected.test(String(error));
  if (typeof expected === "function") {
    if (expected.prototype && error instanceof expected) return true;
    return expected !== Error && !(expected.prototype instanceof Error) && expected.call({}, error) === true;
  }
  const wanted = expected instanceof Error ? { ...expected, name: expected.name, message: expected.message } : (expected ?? {});
  return Object.entries(wanted).every(([key, value]) => {
    const found: unknown = Reflect.get(Object(error) as object, key);
    return value instanceof RegExp && typeof found === "string" ? value.test(found) : deepEqual(found, value, true);
  });
}

/** What a function or promise threw, in a list so that `undefined` can be thrown. */
type Thrown = [error?: unknown];

function judge(operator: string, wanted: boolean, thrown: Thrown, [expected, message]: [unknown?, Message?]): void {
  if (typeof expected === "string") [expected, message] = [undefined, expected];
  const matched = thrown.length > 0 && matches(thrown[0], expected);
  if (!wanted && thrown.length > 0 && !matched) throw thrown[0];
  if (matched !== wanted) failWith(message, { actual: thrown[0], expected, operator });
}

function throwing(operator: string, wanted: boolean): (run: () => unknown, ...rest: [unknown?, Message?]) => void {
  return (run, ...rest) => {
    const thrown: Thrown = [];
    try {
      run();
    } catch (error) {
      thrown.push(error);
    }
    judge(operator, wanted, thrown, rest);
  };
}

function rejecting(operator: string, wanted: boolean): (run: Promise<unknown> | (() => Promise<unknown>), ...rest: [unknown?, Message?]) => Promise<void> {
  return async (run, ...rest) => judge(operator, wanted, await (typeof run === "function" ? run() : run).then<Thrown, Thrown>(() => [], (error) => [error]), rest);
}

function asserting(): (value: unknown, message?: Message) => void {
  return function ok(value, message): void {
    if (!value) failWith(message, { actual: value, expected: true, operator: "==" });
  };
}

// oxlint-disable-next-line eqeqeq -- this is what makes it loose.
const looselyEqual = (a: unknown, b: unknown): boolean => a == b || Object.is(a, b);

const assert = asserting();
const strict = asserting();

const shared = {
  AssertionError,
  strict,
  ok: assert,
  fail: (message: Message = "Failed"): never => failWith(message, { operator: "fail" }),
  ifError: (value: unknown): void => void (value == null || failWith(undefined, { actual: value, expected: null, operator: "ifError" })),
  strictEqual: comparing("strictEqual", Object.is),
  notStrictEqual: comparing("notStrictEqual", (a, b) => !Object.is(a, b)),
  deepStrictEqual: comparing("deepStrictEqual", (a, b) => deepEqual(a, b, true)),
  notDeepStrictEqual: comparing("notDeepStrictEqual", (a, b) => !deepEqual(a, b, true)),
  match: comparing("match", (text: string, pattern: RegExp) => typeof text === "string" && pattern.test(text)),
  doesNotMatch: comparing("doesNotMatch", (text: string, pattern: RegExp) => typeof text === "string" && !pattern.test(text)),
  throws: throwing("throws", true),
  doesNotThrow: throwing("doesNotThrow", false),
  rejects: rejecting("rejects", true),
  doesNotReject: rejecting("doesNotReject", false),
};

Object.assign(strict, shared, { equal: shared.strictEqual, notEqual: shared.notStrictEqual, deepEqual: shared.deepStrictEqual, notDeepEqual: shared.notDeepStrictEqual });

export default Object.assign(assert, shared, {
  equal: comparing("==", looselyEqual),
  notEqual: comparing("!=", (a, b) => !looselyEqual(a, b)),
  deepEqual: comparing("deepEqual", (a, b) => deepEqual(a, b, false)),
  notDeepEqual: comparing("notDeepEqual", (a, b) => !deepEqual(a, b, false)),
});
