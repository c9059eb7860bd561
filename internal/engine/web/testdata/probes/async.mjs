import { AsyncLocalStorage, AsyncResource } from "node:async_hooks";
import { EventEmitter } from "node:events";
import fs from "node:fs";
import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { sample } from "./lib/seeded.mjs";
import { table } from "./lib/table.mjs";

const storage = new AsyncLocalStorage();

// Each way calls back later.
const jobs = {
  awaitValue: async (next) => (await null, next()),
  awaitPending: async (next) => (await Promise.resolve().then(() => {}), next()),
  awaitRejection: async (next) => { try { await Promise.reject(new Error("no")); } catch { next(); } },
  thenCall: (next) => Promise.resolve().then(next),
  finallyCall: (next) => Promise.resolve().finally(next),
  all: (next) => Promise.all([1, Promise.resolve()]).then(next),
  thenable: async (next) => await { then: (resolve) => resolve(next()) },
  returned: (next) => (async () => Promise.resolve())().then(next),
  generator: (next) => (async function* () { await null; next(); })().next(),
  forAwait: async (next) => { for await (const _ of (async function* () { yield 1; })()) next(); },
  microtask: (next) => queueMicrotask(next),
  tick: (next) => process.nextTick(next),
};
const waits = {
  ...jobs,
  timeout: (next) => setTimeout(next),
  immediate: (next) => setImmediate(next),
  sleep: (next) => sleep(1).then(next),
  stat: (next) => fs.stat(".", next),
  stream: (next) => Readable.from(["a"]).on("end", next).resume(),
  settledElsewhere: async (next) => (await new Promise((resolve) => storage.run("elsewhere", () => setTimeout(resolve))), next()),
};
const changes = { keep: (_, next) => next(), run: (name, next) => storage.run(name, next), enter: (name, next) => (storage.enterWith(name), next()), exit: (_, next) => storage.exit(next) };
const chains = (ways) => ({ list, pick }) => [0, 1, 2].map(() => list(4, () => `${pick(Object.keys(changes))} ${pick(Object.keys(ways))}`));

/** Runs chains of steps side by side, and notes the store after each step. */
async function follow(...chained) {
  const seen = [];
  await Promise.all(chained.map((steps, chain) => new Promise((done) => {
    const step = (index) => {
      if (index === steps.length) return done();
      const [change, wait] = steps[index].split(" ");
      changes[change](`${chain}.${index}`, () => waits[wait](() => void (seen.push(`${chain}:${index}=${storage.getStore()}`), step(index + 1))));
    };
    storage.run(`start${chain}`, step, 0);
  })));
  return seen;
}

export default table({
  async "entered before the first await"() {
    const own = new AsyncLocalStorage();
    return (async () => (own.enterWith("kept"), await null, own.getStore()))();
  },
  "side by side": () => Promise.all(["alice", "bob"].map(async (user) => (await null, storage.enterWith(user), await null, storage.getStore()))),
  timer: () => new Promise((resolve) => storage.run("alice", () => setTimeout(() => resolve(storage.getStore())))),
  async "a generator runs in its caller's"() {
    const stores = (async function* () { for (;;) yield (await null, storage.getStore()); })();
    return [await storage.run(1, () => stores.next()), await storage.run(2, () => stores.next()), await stores.next()];
  },
  bound() {
    const emitter = new EventEmitter(), seen = [], note = () => seen.push(storage.getStore());
    const snapshot = storage.run("added", () => (emitter.on("x", note).on("x", AsyncResource.bind(note)), AsyncLocalStorage.snapshot()));
    storage.run("emitted", () => (emitter.emit("x"), snapshot(note), storage.disable(), note()));
    return [seen, new AsyncLocalStorage({ defaultValue: 5 }).getStore()];
  },
  order: sample(40, chains(jobs), async (...chained) => (await follow(...chained)).join(" ")),
  stores: sample(41, chains(waits), async (...chained) => (await follow(...chained)).sort().join(" ")),
});
