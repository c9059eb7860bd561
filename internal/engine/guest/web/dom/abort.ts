import { checkInteger } from "../../node/arguments.ts";
import { codedError } from "../../node/errors.ts";
import { ambient } from "../ambient.ts";
import { webInterface } from "../classes.ts";
import { Event, EventTarget } from "./events.ts";
import { DOMException } from "./exception.ts";

const permit = Symbol("permit");
const forgotten = new FinalizationRegistry<[Set<object>, object]>(([followers, reference]) => followers.delete(reference));
let abortSignal: (signal: AbortSignal, reason: unknown) => void;

export class AbortSignal extends EventTarget {
  #aborted = false;
  #reason: unknown;
  #onabort: ((event: Event) => unknown) | null = null;
  #callOnabort = (event: Event): unknown => this.#onabort?.call(this, event);
  /** A signal that lasts must not keep alive all that ever followed it, but only those to which something listens. */
  #followers = new Set<WeakRef<AbortSignal>>();
  #heardFollowers = new Set<AbortSignal>();
  #sources: AbortSignal[] = [];
  #listeners = new Set<unknown>();

  static {
    abortSignal = (signal: AbortSignal, reason: unknown = new DOMException("This operation was aborted", "AbortError")): void => {
      for (const aborted of signal.#mark(reason)) aborted.dispatchEvent(new Event("abort"));
    };
  }

  constructor(key?: symbol) {
    if (key !== permit) throw codedError("ERR_ILLEGAL_CONSTRUCTOR", "Illegal constructor");
    super();
  }

  static abort(reason?: unknown): AbortSignal {
    const signal = new AbortSignal(permit);
    abortSignal(signal, reason);
    return signal;
  }

  static timeout(delay: number): AbortSignal {
    checkInteger(delay, "delay", 0, 2 ** 32 - 1);
    const signal = new AbortSignal(permit);
    ambient.setTimeout(() => abortSignal(signal, new DOMException("The operation was aborted due to timeout", "TimeoutError")), delay).unref();
    return signal;
  }

  static any(signals: Iterable<AbortSignal>): AbortSignal {
    const follower = new AbortSignal(permit);
    const reference = new WeakRef(follower);
    for (const signal of signals) {
      if (signal.#aborted) follower.#mark(signal.#reason);
      else follower.#sources.push(...(signal.#sources.length > 0 ? signal.#sources : [signal]));
    }
    for (const source of follower.#sources) forgotten.register(follower, [source.#followers.add(reference), reference]);
    return follower;
  }

  override addEventListener(...args: Parameters<EventTarget["addEventListener"]>): void {
    super.addEventListener(...args);
    this.#listeners.add(args[1]);
    for (const source of this.#sources) source.#heardFollowers.add(this);
  }

  override removeEventListener(...args: Parameters<EventTarget["removeEventListener"]>): void {
    super.removeEventListener(...args);
    this.#listeners.delete(args[1]);
    if (this.#listeners.size === 0) for (const source of this.#sources) source.#heardFollowers.delete(this);
  }

  /** Every signal that follows is aborted before any listener runs. */
  #mark(reason: unknown): AbortSignal[] {
    if (this.#aborted) return [];
    this.#aborted = true;
    this.#reason = reason;
    for (const source of this.#sources) source.#heardFollowers.delete(this);
    const followers = [...this.#followers].flatMap((reference) => reference.deref() ?? []);
    return [this, ...followers.flatMap((follower) => follower.#mark(reason))];
  }

  get aborted(): boolean {
    return this.#aborted;
  }

  get reason(): unknown {
    return this.#reason;
  }

  get onabort(): ((event: Event) => unknown) | null {
    return this.#onabort;
  }

  set onabort(handler: ((event: Event) => unknown) | null) {
    this.#onabort = handler;
    this.addEventListener("abort", this.#callOnabort);
  }

  throwIfAborted(): void {
    if (this.#aborted) throw this.#reason;
  }
}

export class AbortController {
  #signal = new AbortSignal(permit);

  get signal(): AbortSignal {
    return this.#signal;
  }

  abort(reason?: unknown): void {
    abortSignal(this.#signal, reason);
  }
}

webInterface(AbortSignal, AbortController);
