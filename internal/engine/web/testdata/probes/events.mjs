import EventEmitter, { getEventListeners, on, once } from "node:events";
import { inherits } from "node:util";
import { all, each, table } from "./lib/table.mjs";

const logged = (act) => {
  const log = [];
  act(new EventEmitter(), (entry) => () => log.push(entry), log);
  return log;
};

export default table({
  order: () => logged((emitter, note, log) => {
    emitter.on("a", note(1)).once("a", note(2)).prependListener("a", note(3)).prependOnceListener("a", note(4));
    log.push(emitter.emit("a"), emitter.emit("a"), emitter.emit("b"), emitter.listenerCount("a"), emitter.eventNames());
  }),
  removal: () => logged((emitter, note, log) => {
    const second = note(2);
    emitter.on("a", () => emitter.off("a", second)).once("a", second).emit("a");
    emitter.emit("a");
    log.push(emitter.removeAllListeners().eventNames());
  }),
  meta: () => logged((emitter, note, log) => {
    emitter.on("removeListener", (name) => log.push(`-${name}`)).on("newListener", (name) => log.push(`+${name}`));
    emitter.once("a", note(1)).on("b", note(2)).emit("a");
    emitter.removeAllListeners("b");
  }),
  errors: () => all(() => new EventEmitter().emit("error", new RangeError()), () => new EventEmitter().emit("error", 1), () => new EventEmitter().on("a"), () => new EventEmitter().setMaxListeners(-1)),
  oldStyles: () => {
    function Called() { EventEmitter.call(this); }
    inherits(Called, EventEmitter);
    function Uncalled() {}
    Uncalled.prototype = Object.create(EventEmitter.prototype);
    class Modern extends EventEmitter.EventEmitter { #own = 1; }
    return each([new Called(), new Uncalled(), new Modern(), Object.assign({}, EventEmitter.prototype)], (emitter) => [emitter.on("a", () => {}).emit("a"), emitter instanceof EventEmitter, emitter.constructor.name, emitter.getMaxListeners()]);
  },
  once: () => {
    const emitter = new EventEmitter();
    const waits = [once(emitter, "a"), once(emitter, "b")];
    emitter.emit("a", 1, 2);
    emitter.emit("error", new TypeError());
    return Promise.all(waits.map((wait) => wait.catch((error) => error.name)));
  },
  on: async () => {
    const emitter = new EventEmitter();
    const events = on(emitter, "a", { close: ["end"] });
    for (const name of ["a", "a", "end", "a"]) emitter.emit(name, name);
    const seen = [];
    for await (const args of events) seen.push(args);
    return [seen, getEventListeners(emitter, "a").length];
  },
  exception: () => each([new DOMException("m", "AbortError"), new DOMException(), new DOMException("m", { name: "X", cause: 1 })], (error) => [error.name, error.message, error.code, error.cause ?? 0, error instanceof Error, String(error)]),
});
