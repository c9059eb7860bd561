import { all, table } from "./lib/table.mjs";

class Named extends Error {
  constructor(message) {
    super(message);
    this.name = "Named";
  }
}
const caught = (run) => { try { run(); } catch (error) { return error; } };
const heading = (error) => error.stack.split("\n    at ")[0];
const lines = (error) => [...error.stack.matchAll(/stack\.mjs:(\d+)/g)].slice(0, 2).map((found) => found[1]);
function hidden(target) {
  Error.captureStackTrace(target, hidden);
  return target;
}
function prepared(hook, read) {
  const before = Error.prepareStackTrace;
  Error.prepareStackTrace = hook;
  try { return read(); } finally { Error.prepareStackTrace = before; }
}

export default table({
  headings: () => [new Error("disk full"), new RangeError(), new Named("two\nlines"), new AggregateError([], "all"), new DOMException("gone", "AbortError"), hidden({ message: "plain" }), structuredClone(new TypeError("copy"))].map(heading),
  thrownByTheEngine: () => [() => null.x, () => JSON.parse("{"), () => new Array(-1), () => new RegExp("(")].map(caught).map((error) => heading(error) === String(error)),
  lines: () => all(
    () => lines(new Error("x"))[0],
    () => lines(new Named("x"))[0],
    () => lines(hidden(new Error("x")))[0],
    () => lines(caught(
      () => caught.missing.member,
    )),
  ),
  property() {
    const error = new Error("x"), first = error.stack;
    error.message = "changed";
    const kept = error.stack === first;
    error.stack = "mine";
    return [kept, error.stack, Object.keys(error), Reflect.ownKeys(error).sort(), delete error.stack, error.stack, Object.assign(error, { stack: "again" }).stack, Object.keys(error), heading(Object.freeze(new Error("cold")))];
  },
  hook: () => [prepared((error, sites) => `${error.message} ${sites[0].getLineNumber()}`, () => new TypeError("at").stack), prepared((_, sites) => sites, () => hidden({}).stack[0].getFileName().endsWith("stack.mjs"))],
  limit() {
    const before = Error.stackTraceLimit;
    Error.stackTraceLimit = 0;
    try { return new Error("bare").stack; } finally { Error.stackTraceLimit = before; }
  },
});
