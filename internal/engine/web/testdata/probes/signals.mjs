import { once, EventEmitter } from "node:events";
import { callbackify, types } from "node:util";
import { all, each, table } from "./lib/table.mjs";

export default table({
  dispatch: () => {
    const log = [];
    const target = new (class extends EventTarget {})();
    const twice = (event) => log.push([event.type, event.detail, event.target === target, event.eventPhase]);
    target.addEventListener("a", twice);
    target.addEventListener("a", twice);
    target.addEventListener("a", { handleEvent: (event) => (event.preventDefault(), event.stopImmediatePropagation()) }, { once: true });
    target.addEventListener("a", () => log.push("last"));
    target.addEventListener("a", () => log.push("never"), { signal: AbortSignal.abort() });
    log.push(target.dispatchEvent(new CustomEvent("a", { detail: 1, cancelable: true })), target.dispatchEvent(new Event("a")));
    return log;
  },
  abort: () => {
    const log = [];
    const controller = new AbortController();
    const any = AbortSignal.any([controller.signal]);
    controller.signal.onabort = () => log.push(["source", any.aborted]);
    any.addEventListener("abort", () => log.push(any.reason.name));
    controller.abort();
    controller.abort("again");
    return [log, all(() => any.throwIfAborted(), () => new AbortSignal(), () => String(any))];
  },
  timeout: async () => {
    const signal = AbortSignal.timeout(1);
    await new Promise((resolve) => setTimeout(resolve, 20));
    return signal.reason.name;
  },
  abortedWait: () => once(new EventEmitter(), "a", { signal: AbortSignal.abort() }),
  callbackify: () => Promise.all([async () => 1, () => Promise.reject(null)].map((run) => new Promise((resolve) => callbackify(run)((error, value) => resolve(error?.code ?? value))))),
  proxies: () => each([new Proxy({}, {}), Proxy.revocable(() => {}, {}).proxy, {}, 1], types.isProxy),
});
