import { inspect } from "node:util";
import { deserialize, serialize } from "node:v8";

const cycle = { shared: [] };
Object.assign(cycle, { itself: cycle, again: cycle.shared });
const error = Object.assign(new RangeError("far", { cause: 1 }), { stack: "a stack" });
const values = {
  primitives: [undefined, null, true, false, 0, -0, -1, 300, 2 ** 31, -(2 ** 31), 1.5, 0n, -5n, 2n ** 70n],
  text: ["", "é", "€", "a€", "\ud800", "x".repeat(200)],
  objects: [{ 2: "b", a: { n: 1 }, "-1": 0 }, JSON.parse('{"__proto__":1}'), cycle],
  arrays: [[], ["a", [1]], Object.assign([], { 3: "x" }), Object.assign(["a"], { named: 1 })],
  collections: [new Map([[["k"], ["v"]]]), new Set([1, "1"])],
  builtins: [new Date(5), /a.b/dgis, Object(1), Object("s"), Object(true), Object(2n)],
  bytes: [Buffer.from("hi"), Uint16Array.of(1, 2).subarray(1), BigInt64Array.of(-1n), Uint8Array.of(7).buffer],
};

function failure(run) {
  try {
    return run();
  } catch ({ message }) {
    return message;
  }
}

const both = (value) => [serialize(value).toString("hex"), inspect(deserialize(serialize(value)))];
const copy = deserialize(serialize(error));

export default {
  ...Object.fromEntries(Object.entries(values).map(([name, list]) => [name, list.map(both)])),
  error: [serialize(error).toString("hex"), copy instanceof RangeError, copy.message, copy.stack, copy.cause],
  uncloneable: [Symbol("s"), Promise.resolve(), new WeakMap()].map((value) => failure(() => serialize({ value }))),
  damaged: ["ff0f6f", "ff0f2205", "ff630a"].map((hex) => failure(() => deserialize(Buffer.from(hex, "hex")))),
};
