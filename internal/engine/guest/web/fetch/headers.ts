import { webInterface } from "../classes.ts";

type Field = [name: string, value: string];

function checkedName(name: unknown): string {
  if (!/^[\w!#$%&'*+.^`|~-]+$/.test(String(name))) throw new TypeError(`"${String(name)}" is an invalid header name.`);
  return String(name).toLowerCase();
}

function checkedValue(value: unknown): string {
  const trimmed = String(value).replace(/^[\t\n\r ]+|[\t\n\r ]+$/g, "");
  if (/[\n\r\u0100-\uffff]/.test(trimmed) || trimmed.includes("\0")) throw new TypeError(`"${trimmed}" is an invalid header value.`);
  return trimmed;
}

export class Headers {
  #values = new Map<string, string[]>();

  constructor(init: Iterable<unknown[]> | Record<string, unknown> = []) {
    for (const field of Symbol.iterator in init ? (init as Iterable<unknown[]>) : Object.entries(init)) {
      if (field.length !== 2) throw new TypeError("A header must be a name and a value.");
      this.append(field[0], field[1]);
    }
  }

  append(name: unknown, value: unknown): void {
    const key = checkedName(name);
    this.#values.set(key, [...(this.#values.get(key) ?? []), checkedValue(value)]);
  }

  set(name: unknown, value: unknown): void {
    this.#values.set(checkedName(name), [checkedValue(value)]);
  }

  delete(name: unknown): void {
    this.#values.delete(checkedName(name));
  }

  has(name: unknown): boolean {
    return this.#values.has(checkedName(name));
  }

  get(name: unknown): string | null {
    const key = checkedName(name);
    return this.#values.get(key)?.join(key === "cookie" ? "; " : ", ") ?? null;
  }

  getSetCookie(): string[] {
    return [...(this.#values.get("set-cookie") ?? [])];
  }

  *entries(): Generator<Field> {
    for (const name of [...this.#values.keys()].sort()) {
      for (const value of name === "set-cookie" ? this.getSetCookie() : [this.get(name)]) if (value !== null) yield [name, value];
    }
  }

  keys(): IteratorObject<string> {
    return this.entries().map((field) => field[0]);
  }

  values(): IteratorObject<string> {
    return this.entries().map((field) => field[1]);
  }

  forEach(visit: (value: string, name: string, headers: this) => void, receiver?: unknown): void {
    this.entries().forEach(([name, value]) => visit.call(receiver, value, name, this));
  }

  [Symbol.iterator](): Generator<Field> {
    return this.entries();
  }
}

webInterface(Headers);
