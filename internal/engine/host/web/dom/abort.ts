import { checkInteger } from "../../node/arguments.ts";
import { codedError } from "../../node/errors.ts";
import { ambient } from "../ambient.ts";
import { webInterface } from "../classes.ts";
import { Event, EventTarget } from "./events.ts";
import { DOMException } from "./exception.ts";

const permit = Symbol("permit");
let abortSignal: (signal: AbortSignal, reason: unknown) => void;

export class AbortSignal extends EventTarget {
  #aborted = false;
  #reason: unknown;
  #onabort: ((event: Event) => unknown) | null = null;
  #callOnabort = (event: Event): unknown => this.#onabort?.call(this, event);
  #followers: AbortSignal[] = [];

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
    for (const signal of signals) {
      if (signal.#aborted) follower.#mark(signal.#reason);
      else signal.#followers.push(follower);
    }
    return follower;
  }

  /** Every signal that follows is aborted before any listener runs. */
  #mark(reason: unknown): AbortSignal[] {
    if (this.#aborted) return [];
    this.#aborted = true;
    this.#reason = reason;
    return [this, ...this.#followers.flatMap((follower) => follower.#mark(reason))];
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
