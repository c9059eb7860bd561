import { completed } from "../node/shape.ts";
import { unsupported } from "../node/unsupported.ts";

type Name = string | symbol;
type Subscriber = (message: unknown, name: Name) => void;
type Callback = (...args: unknown[]) => unknown;

const channels = new Map<Name, Channel>();

export class Channel {
  name: Name;
  #subscribers: Subscriber[] = [];

  constructor(name: Name) {
    this.name = name;
    channels.set(name, this);
  }

  get hasSubscribers(): boolean {
    return this.#subscribers.length > 0;
  }

  subscribe(subscriber: Subscriber): void {
    this.#subscribers = [...this.#subscribers, subscriber];
  }

  unsubscribe(subscriber: Subscriber): boolean {
    const index = this.#subscribers.indexOf(subscriber);
    if (index >= 0) this.#subscribers = this.#subscribers.toSpliced(index, 1);
    return index >= 0;
  }

  publish(message: unknown): void {
    for (const subscriber of this.#subscribers) subscriber(message, this.name);
  }

  runStores(message: unknown, callback: Callback, thisArg?: unknown, ...args: unknown[]): unknown {
    this.publish(message);
    return callback.apply(thisArg, args);
  }

  static {
    completed(this.prototype, { functions: "bindStore unbindStore" }, "node:diagnostics_channel.Channel");
  }
}

export const channel = (name: Name): Channel => channels.get(name) ?? new Channel(name);
export const hasSubscribers = (name: Name): boolean => channel(name).hasSubscribers;
export const subscribe = (name: Name, subscriber: Subscriber): void => channel(name).subscribe(subscriber);
export const unsubscribe = (name: Name, subscriber: Subscriber): boolean => channel(name).unsubscribe(subscriber);

/** Libraries trace their calls whether or not anyone listens. Tracing for a listener is what we lack. */
export function tracingChannel(name: string): object {
  const events = ["start", "end", "asyncStart", "asyncEnd", "error"].map((event) => [event, channel(`tracing:${name}:${event}`)] as const);
  const isHeard = (): boolean => events.some(([, each]) => each.hasSubscribers);
  const trace = (callback: Callback, _context?: object, thisArg?: unknown, ...args: unknown[]): unknown => {
    if (isHeard()) throw unsupported("node:diagnostics_channel.tracingChannel with subscribers");
    return callback.apply(thisArg, args);
  };
  return {
    ...Object.fromEntries(events),
    get hasSubscribers(): boolean {
      return isHeard();
    },
    subscribe: (handlers: Record<string, Subscriber>): void => events.forEach(([event, each]) => handlers[event] && each.subscribe(handlers[event])),
    unsubscribe: (handlers: Record<string, Subscriber>): boolean =>
      events.map(([event, each]) => !handlers[event] || each.unsubscribe(handlers[event])).every(Boolean),
    traceSync: trace,
    tracePromise: trace,
    traceCallback: (callback: Callback, _position?: number, ...rest: [object?, unknown?]): unknown => trace(callback, ...rest),
  };
}
