import { checkFunction } from "../node/arguments.ts";
import { codedError, outOfRange } from "../node/errors.ts";
import { asFunction } from "./classes.ts";
import { inspect } from "./util/inspect.ts";

export type EventName = string | symbol;
export type Listener = ((...args: never[]) => unknown) & { listener?: Listener };

const errorMonitor = Symbol("events.errorMonitor");

/** Packages read `_events`, so it has Node's form: one listener stands alone, and several are an array. */
function listenersOf(emitter: EventEmitter, name: EventName): Listener[] {
  const stored = emitter._events?.[name] ?? [];
  return typeof stored === "function" ? [stored] : [...stored];
}

function unwrapped(listener: Listener): Listener {
  return listener.listener ?? listener;
}

function store(emitter: EventEmitter, name: EventName, listeners: Listener[]): void {
  const events = (emitter._events ??= Object.create(null) as Events);
  if (listeners.length === 0) delete events[name];
  else events[name] = listeners.length === 1 ? listeners[0] : listeners;
  emitter._eventsCount = Reflect.ownKeys(events).length;
}

function add<Emitter extends EventEmitter>(emitter: Emitter, name: EventName, listener: Listener, first: boolean): Emitter {
  checkFunction(listener, "listener");
  if (emitter._events?.newListener) emitter.emit("newListener", name, unwrapped(listener));
  store(emitter, name, first ? [listener, ...listenersOf(emitter, name)] : [...listenersOf(emitter, name), listener]);
  return emitter;
}

function onlyOnce(emitter: EventEmitter, name: EventName, listener: Listener): Listener {
  checkFunction(listener, "listener");
  let fired = false;
  const wrapper = (...args: never[]): unknown => {
    if (fired) return undefined;
    fired = true;
    emitter.removeListener(name, wrapper);
    return listener.apply(emitter, args);
  };
  return Object.assign(wrapper, { listener });
}

type Events = Record<EventName, Listener | Listener[] | undefined>;

const Modern = class EventEmitter {
  static defaultMaxListeners = 10;
  static errorMonitor = errorMonitor;

  declare _events?: Events;
  declare _eventsCount: number;
  declare _maxListeners?: number;
  declare addListener: this["on"];
  declare off: this["removeListener"];

  // oxlint-disable-next-line no-useless-constructor -- it declares the parameter that `initialize` takes.
  constructor(_options?: Record<string, unknown>) {}

  on(name: EventName, listener: Listener): this {
    return add(this, name, listener, false);
  }

  prependListener(name: EventName, listener: Listener): this {
    return add(this, name, listener, true);
  }

  once(name: EventName, listener: Listener): this {
    return this.on(name, onlyOnce(this, name, listener));
  }

  prependOnceListener(name: EventName, listener: Listener): this {
    return this.prependListener(name, onlyOnce(this, name, listener));
  }

  removeListener(name: EventName, listener: Listener): this {
    checkFunction(listener, "listener");
    const listeners = listenersOf(this, name);
    const at = listeners.findLastIndex((stored) => stored === listener || stored.listener === listener);
    if (at < 0) return this;
    store(this, name, listeners.toSpliced(at, 1));
    if (this._events?.removeListener) this.emit("removeListener", name, unwrapped(listener));
    return this;
  }

  removeAllListeners(only?: EventName): this {
    const names = only === undefined ? [...this.eventNames().filter((name) => name !== "removeListener"), "removeListener"] : [only];
    for (const name of names) for (const listener of listenersOf(this, name).reverse()) this.removeListener(name, listener);
    return this;
  }

  emit(name: EventName, ...args: unknown[]): boolean {
    if (name === "error" && this._events?.[errorMonitor]) this.emit(errorMonitor, ...args);
    const listeners = listenersOf(this, name);
    if (name === "error" && listeners.length === 0) {
      const [context] = args;
      throw context instanceof Error ? context : Object.assign(codedError("ERR_UNHANDLED_ERROR", `Unhandled error. (${inspect(context)})`, Error), { context });
    }
    for (const listener of listeners) {
      const result = listener.apply(this, args as never[]);
      if (result instanceof Promise && name !== "error" && capturing.has(this)) result.catch((error) => this.emit("error", error));
    }
    return listeners.length > 0;
  }

  listeners(name: EventName): Listener[] {
    return listenersOf(this, name).map(unwrapped);
  }

  rawListeners(name: EventName): Listener[] {
    return listenersOf(this, name);
  }

  listenerCount(name: EventName, listener?: Listener): number {
    return listenersOf(this, name).filter((stored) => !listener || stored === listener || stored.listener === listener).length;
  }

  eventNames(): EventName[] {
    return Reflect.ownKeys(this._events ?? {});
  }

  setMaxListeners(count: number): this {
    if (!(count >= 0)) throw outOfRange("setMaxListeners", ">= 0", count);
    this._maxListeners = count;
    return this;
  }

  getMaxListeners(): number {
    return this._maxListeners ?? defaultMaxListeners();
  }
};

const capturing = new WeakSet<object>();

function defaultMaxListeners(): number {
  return EventEmitter.defaultMaxListeners;
}

export function initializeEmitter(self: EventEmitter, options?: Record<string, unknown>): void {
  // With `Child.prototype = new EventEmitter()`, instances would share the prototype's listeners.
  if (!Object.hasOwn(self, "_events")) Object.assign(self, { _events: Object.create(null) as Events, _eventsCount: 0, _maxListeners: self._maxListeners });
  if (options?.captureRejections) capturing.add(self);
}

export type EventEmitter = InstanceType<typeof Modern>;
export const EventEmitter = asFunction(Modern, initializeEmitter);

Object.assign(Modern.prototype, { addListener: Modern.prototype.on, off: Modern.prototype.removeListener });
