import { checkFunction } from "../node/arguments.ts";
import { bound, current, enter, followPromises, within } from "../node/async-context.ts";
import { lackingFunction } from "../node/lacking.ts";

type Callback = (...args: unknown[]) => unknown;

export class AsyncResource {
  #context = current;

  static bind(callback: Callback, _type?: string, thisArg?: unknown): Callback {
    return new AsyncResource().bind(callback, thisArg);
  }

  runInAsyncScope(callback: Callback, thisArg?: unknown, ...args: unknown[]): unknown {
    return within(this.#context, callback, thisArg, args);
  }

  bind(callback: Callback, thisArg?: unknown): Callback {
    checkFunction(callback, "fn");
    const context = this.#context;
    function inScope(this: unknown, ...args: unknown[]): unknown {
      return within(context, callback, thisArg === undefined ? this : thisArg, args);
    }
    return Object.defineProperty(inScope, "length", { value: callback.length });
  }

  emitDestroy(): this {
    return this;
  }
}

for (const name of ["asyncId", "triggerAsyncId"]) Reflect.set(AsyncResource.prototype, name, lackingFunction(`node:async_hooks.AsyncResource's ${name}`));

export class AsyncLocalStorage {
  #defaultValue: unknown;
  #name: string;

  constructor(options?: { defaultValue?: unknown; name?: unknown }) {
    this.#defaultValue = options?.defaultValue;
    this.#name = String(options?.name ?? "");
  }

  static bind(callback: Callback): Callback {
    return AsyncResource.bind(callback);
  }

  static snapshot(): (callback: Callback, ...args: unknown[]) => unknown {
    return bound((callback: Callback, ...args: unknown[]) => callback(...args));
  }

  get name(): string {
    return this.#name;
  }

  getStore(): unknown {
    return current?.has(this) ? current.get(this) : this.#defaultValue;
  }

  /** As in Node, only this store is put back afterwards, and not even that if the callback got the one that held. */
  run(store: unknown, callback: Callback, ...args: unknown[]): unknown {
    const outer = this.getStore();
    if (Object.is(outer, store)) return Reflect.apply(callback, null, args);
    this.enterWith(store);
    try {
      return Reflect.apply(callback, null, args);
    } finally {
      this.enterWith(outer);
    }
  }

  exit(callback: Callback, ...args: unknown[]): unknown {
    return this.run(undefined, callback, ...args);
  }

  enterWith(store: unknown): void {
    followPromises();
    enter(new Map(current).set(this, store));
  }

  disable(): void {
    (current as Map<object, unknown> | undefined)?.delete(this);
  }
}
