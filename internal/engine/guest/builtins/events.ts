import { defineMembers } from "../node/members.ts";
import { listen, on, once } from "../web/awaiting-events.ts";
import type { AbortSignal } from "../web/dom/abort.ts";
import { type EventTarget, listenersOn } from "../web/dom/events.ts";
import { EventEmitter, type EventName } from "../web/emitter.ts";

type Source = EventEmitter | EventTarget;

const limits = new WeakMap<EventTarget, number>();

function setMaxListeners(count = EventEmitter.defaultMaxListeners, ...sources: Source[]): void {
  if (sources.length === 0) EventEmitter.defaultMaxListeners = count;
  for (const source of sources) {
    if ("on" in source) source.setMaxListeners(count);
    else limits.set(source, count);
  }
}

function getMaxListeners(source: Source): number {
  return "on" in source ? source.getMaxListeners() : (limits.get(source) ?? ("aborted" in source ? 0 : EventEmitter.defaultMaxListeners));
}

function getEventListeners(source: Source, name: EventName): unknown[] {
  return "on" in source ? source.listeners(name) : listenersOn(source, String(name));
}

function addAbortListener(signal: AbortSignal, listener: () => void): Disposable {
  if (signal.aborted) void Promise.resolve().then(listener);
  return { [Symbol.dispose]: listen(signal, "abort", listener) };
}

defineMembers(EventEmitter, { on: () => on, once: () => once });
Object.assign(EventEmitter, {
  EventEmitter,
  captureRejectionSymbol: Symbol.for("nodejs.rejection"),
  usingDomains: false,
  addAbortListener,
  getEventListeners,
  getMaxListeners,
  setMaxListeners,
  listenerCount: (source: Source, name: EventName): number => getEventListeners(source, name).length,
});

export default EventEmitter;
