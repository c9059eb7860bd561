// QuickJS has no hooks on promises, so a store lasts for a synchronous call, and for what is bound during it.
import { warn } from "../findings.ts";

type Context = ReadonlyMap<object, unknown>;
type Callback = (...args: unknown[]) => unknown;

let current: Context = new Map();

function within(context: Context, callback: Callback, thisArg: unknown, args: unknown[]): unknown {
  const outer = current;
  current = context;
  try {
    return callback.apply(thisArg, args);
  } finally {
    current = outer;
  }
}

export class AsyncResource {
  #context = current;

  static bind(callback: Callback, _type?: string, thisArg?: unknown): Callback {
    return new AsyncResource().bind(callback, thisArg);
  }

  runInAsyncScope(callback: Callback, thisArg?: unknown, ...args: unknown[]): unknown {
    return within(this.#context, callback, thisArg, args);
  }

  bind(callback: Callback, thisArg?: unknown): Callback {
    const context = this.#context;
    return function (this: unknown, ...args) {
      return within(context, callback, thisArg ?? this, args);
    };
  }

  emitDestroy(): this {
    return this;
  }
}

export class AsyncLocalStorage {
  #defaultValue: unknown;
  /** Whether a callback went on after `run` had returned, and so without its store. */
  #outlived = false;

  constructor(options?: { defaultValue?: unknown }) {
    this.#defaultValue = options?.defaultValue;
  }

  static bind(callback: Callback): Callback {
    return AsyncResource.bind(callback);
  }

  static snapshot(): (callback: Callback, ...args: unknown[]) => unknown {
    const context = current;
    return (callback, ...args) => within(context, callback, undefined, args);
  }

  getStore(): unknown {
    if (current.has(this)) return current.get(this);
    if (this.#outlived) {
      const standIn = "node:async_hooks.AsyncLocalStorage";
      warn({ code: "unsupported-builtin", message: `the embedded engine does not carry the store of ${standIn} across an await`, standIn });
    }
    return this.#defaultValue;
  }

  run(store: unknown, callback: Callback, ...args: unknown[]): unknown {
    const result = within(new Map(current).set(this, store), callback, undefined, args);
    this.#outlived ||= result instanceof Promise;
    return result;
  }

  exit(callback: Callback, ...args: unknown[]): unknown {
    return this.run(undefined, callback, ...args);
  }

  enterWith(store: unknown): void {
    current = new Map(current).set(this, store);
  }

  disable(): void {
    this.enterWith(undefined);
  }
}
