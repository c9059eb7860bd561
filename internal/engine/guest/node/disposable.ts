type Cleanup = () => unknown;

export class SuppressedError extends Error {
  declare error: unknown;
  declare suppressed: unknown;

  constructor(error: unknown, suppressed: unknown, message?: string) {
    super(message);
    Object.defineProperties(this, { error: { value: error, writable: true }, suppressed: { value: suppressed, writable: true } });
  }

  static {
    this.prototype.name = "SuppressedError";
  }
}

function throwAll(errors: unknown[]): void {
  if (errors.length > 0) throw errors.reduce((earlier, later) => new SuppressedError(later, earlier, "An error was suppressed during disposal"));
}

abstract class Stack {
  #cleanups?: Cleanup[] = [];

  protected abstract disposerOf(resource: Partial<Disposable & AsyncDisposable>): Cleanup | undefined;

  get disposed(): boolean {
    return !this.#cleanups;
  }

  use<Resource extends object | null | undefined>(resource: Resource): Resource {
    if (resource != null) this.defer(this.disposerOf(resource)?.bind(resource));
    return resource;
  }

  adopt<Value>(value: Value, dispose: (value: Value) => unknown): Value {
    this.defer(() => dispose(value));
    return value;
  }

  defer(cleanup: Cleanup | undefined): void {
    if (typeof cleanup !== "function") throw new TypeError("The value cannot be disposed of");
    this.#pending().push(cleanup);
  }

  move(): this {
    const moved = new (this.constructor as new () => this)();
    moved.#cleanups = this.#pending();
    this.#cleanups = undefined;
    return moved;
  }

  /** Ends the stack, and returns its cleanups in the order in which they run. */
  protected take(): Cleanup[] {
    const cleanups = this.#cleanups ?? [];
    this.#cleanups = undefined;
    return cleanups.reverse();
  }

  #pending(): Cleanup[] {
    if (!this.#cleanups) throw new ReferenceError("The stack is already disposed");
    return this.#cleanups;
  }
}

export class DisposableStack extends Stack {
  protected disposerOf(resource: Partial<Disposable>): Cleanup | undefined {
    return resource[Symbol.dispose];
  }

  dispose(): void {
    const errors: unknown[] = [];
    for (const cleanup of this.take()) {
      try {
        cleanup();
      } catch (error) {
        errors.push(error);
      }
    }
    throwAll(errors);
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

export class AsyncDisposableStack extends Stack {
  protected disposerOf(resource: Partial<Disposable & AsyncDisposable>): Cleanup | undefined {
    return resource[Symbol.asyncDispose] ?? resource[Symbol.dispose];
  }

  async disposeAsync(): Promise<void> {
    const errors: unknown[] = [];
    for (const cleanup of this.take()) await Promise.try(cleanup).catch((error: unknown) => errors.push(error));
    throwAll(errors);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.disposeAsync();
  }
}
