import * as promises from "../builtins/timers/promises.ts";
import { checkFunction } from "./arguments.ts";
import { bound } from "./async-context.ts";
import { now } from "./event-loop.ts";
import { dequeue, enqueue, type Task } from "./timer-queue.ts";

type Callback = (...args: never[]) => unknown;

const maxDelay = 2 ** 31 - 1;

/** Only timers that were turned into a number can be cleared by one. */
const byNumber = new Map<number, Timeout>();
let lastNumber = 0;

class Scheduled {
  #task: Task;
  #delay: number;
  #closed = false;

  constructor(callback: Callback, args: unknown[], delay: number, repeats = false) {
    checkFunction(callback, "callback");
    const run = (): void => {
      if (repeats) this.schedule();
      else this.expire();
      Reflect.apply(callback, this, args);
    };
    this.#task = { due: 0, referenced: true, run: bound(run) };
    this.#delay = delay;
    this.schedule();
  }

  ref(): this {
    this.#task.referenced = true;
    return this;
  }

  unref(): this {
    this.#task.referenced = false;
    return this;
  }

  hasRef(): boolean {
    return this.#task.referenced;
  }

  [Symbol.dispose](): void {
    this.#closed = true;
    dequeue(this.#task);
  }

  protected schedule(): void {
    if (!this.#closed) enqueue(this.#task, now() + this.#delay);
  }

  protected expire(): void {}
}

class Immediate extends Scheduled {}

let observe: ((timer: Timeout) => void) | undefined;

export function observeTimeouts(observer: typeof observe): void {
  observe = observer;
}

class Timeout extends Scheduled {
  #number = ++lastNumber;
  // Node's own fields, which packages read.
  _destroyed = false;
  _repeat: number | null;

  constructor(callback: Callback, args: unknown[], wanted: unknown, repeats: boolean) {
    const delay = Number(wanted) >= 1 && Number(wanted) <= maxDelay ? Math.trunc(Number(wanted)) : 1;
    super(callback, args, delay, repeats);
    this._repeat = repeats ? delay : null;
    observe?.(this);
  }

  refresh(): this {
    this.schedule();
    return this;
  }

  close(): this {
    this[Symbol.dispose]();
    return this;
  }

  override [Symbol.dispose](): void {
    this.expire();
    super[Symbol.dispose]();
  }

  protected override expire(): void {
    this._destroyed = true;
    byNumber.delete(this.#number);
  }

  [Symbol.toPrimitive](): number {
    byNumber.set(this.#number, this);
    return this.#number;
  }
}

export function setTimeout(callback: Callback, delay?: unknown, ...args: unknown[]): Timeout {
  return new Timeout(callback, args, delay, false);
}

export function setInterval(callback: Callback, delay?: unknown, ...args: unknown[]): Timeout {
  return new Timeout(callback, args, delay, true);
}

export function setImmediate(callback: Callback, ...args: unknown[]): Immediate {
  return new Immediate(callback, args, 0);
}

export function clearTimeout(timer: unknown): void {
  if (timer instanceof Timeout) timer.close();
  else if (typeof timer === "number" || typeof timer === "string") byNumber.get(Number(timer))?.close();
}

export function clearInterval(timer: unknown): void {
  clearTimeout(timer);
}

export function clearImmediate(immediate: unknown): void {
  if (immediate instanceof Immediate) immediate[Symbol.dispose]();
}

Object.defineProperty(setTimeout, Symbol.for("nodejs.util.promisify.custom"), { get: () => promises.setTimeout });
Object.defineProperty(setImmediate, Symbol.for("nodejs.util.promisify.custom"), { get: () => promises.setImmediate });
