import { codedError, invalidType } from "../../node/errors.ts";
import { ambient, nextTick } from "../ambient.ts";
import { webInterface } from "../classes.ts";
import type { AbortSignal } from "./abort.ts";

type Handler = ((event: Event) => unknown) | { handleEvent(event: Event): unknown };

interface Registration {
  type: string;
  handler: Handler;
  capture: boolean;
  once: boolean;
}

interface EventInit {
  bubbles?: boolean;
  cancelable?: boolean;
  composed?: boolean;
}

interface EventState extends Required<EventInit> {
  type: string;
  timeStamp: number;
  target: EventTarget | null;
  dispatching?: boolean;
  prevented?: boolean;
  stopped?: "propagation" | "immediately";
}

const registrations = new WeakMap<EventTarget, Set<Registration>>();
let stateOf: (event: Event) => EventState;

export class Event {
  static NONE = 0;
  static CAPTURING_PHASE = 1;
  static AT_TARGET = 2;
  static BUBBLING_PHASE = 3;

  #state: EventState;

  static {
    stateOf = (event: Event): EventState => event.#state;
  }

  constructor(type: string, init?: EventInit | null) {
    if (type === undefined) throw codedError("ERR_MISSING_ARGS", 'The "type" argument must be specified');
    const { bubbles, cancelable, composed } = init ?? {};
    this.#state = { type: String(type), bubbles: !!bubbles, cancelable: !!cancelable, composed: !!composed, timeStamp: ambient.performance.now(), target: null };
  }

  get currentTarget(): EventTarget | null {
    return this.#state.dispatching ? this.#state.target : null;
  }

  get eventPhase(): number {
    return this.#state.dispatching ? Event.AT_TARGET : Event.NONE;
  }

  get defaultPrevented(): boolean {
    return this.#state.prevented === true;
  }

  get cancelBubble(): boolean {
    return this.#state.stopped !== undefined;
  }

  composedPath(): EventTarget[] {
    return this.currentTarget ? [this.currentTarget] : [];
  }

  preventDefault(): void {
    this.#state.prevented = this.#state.cancelable;
  }

  stopPropagation(): void {
    this.#state.stopped ??= "propagation";
  }

  stopImmediatePropagation(): void {
    this.#state.stopped = "immediately";
  }
}

for (const name of ["type", "bubbles", "cancelable", "composed", "timeStamp", "target"] as const) {
  Object.defineProperty(Event.prototype, name, {
    get(this: Event): unknown {
      return stateOf(this)[name];
    },
    configurable: true,
  });
}

export class CustomEvent extends Event {
  #detail: unknown;

  constructor(type: string, init?: EventInit & { detail?: unknown }) {
    super(type, init);
    this.#detail = init?.detail ?? null;
  }

  get detail(): unknown {
    return this.#detail;
  }
}

function registered(target: EventTarget, type: string): Registration[] {
  return [...(registrations.get(target) ?? [])].filter((registration) => registration.type === String(type));
}

export function listenersOn(target: EventTarget, type: string): Handler[] {
  return registered(target, type).map(({ handler }) => handler);
}

type ListenerOptions = boolean | { capture?: boolean; once?: boolean; signal?: AbortSignal } | null;

function expand(options?: ListenerOptions): { capture: boolean; once: boolean; signal?: AbortSignal } {
  return typeof options === "object" ? { capture: !!options?.capture, once: !!options?.once, signal: options?.signal } : { capture: !!options, once: false };
}

function find(target: EventTarget, type: string, handler: Handler, options?: ListenerOptions): Registration | undefined {
  return registered(target, type).find((known) => known.handler === handler && known.capture === expand(options).capture);
}

export class EventTarget {
  constructor() {
    registrations.set(this, new Set());
  }

  addEventListener(type: string, handler: Handler | null, options?: ListenerOptions): void {
    const { capture, once, signal } = expand(options);
    if (!handler || signal?.aborted || find(this, type, handler, options)) return;
    registrations.get(this)?.add({ type: String(type), handler, capture, once });
    signal?.addEventListener("abort", () => this.removeEventListener(type, handler, options));
  }

  removeEventListener(type: string, handler: Handler, options?: ListenerOptions): void {
    const registration = find(this, type, handler, options);
    if (registration) registrations.get(this)?.delete(registration);
  }

  dispatchEvent(event: Event): boolean {
    if (!(event instanceof Event)) throw invalidType("event", "an instance of Event", event);
    const state = Object.assign(stateOf(event), { target: this, dispatching: true });
    for (const registration of registered(this, state.type)) {
      const { handler, once } = registration;
      if (state.stopped === "immediately" || !registrations.get(this)?.has(registration)) continue;
      if (once) registrations.get(this)?.delete(registration);
      try {
        if (typeof handler === "function") handler.call(this, event);
        else handler.handleEvent(event);
      } catch (error) {
        // A listener's failure is an uncaught exception, and no concern of whoever dispatched.
        nextTick(() => {
          throw error;
        });
      }
    }
    state.dispatching = false;
    return !state.prevented;
  }
}

webInterface(Event, CustomEvent, EventTarget);
