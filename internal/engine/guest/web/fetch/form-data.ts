import { Blob, File } from "../bytes/blob.ts";
import { usvString, webInterface } from "../classes.ts";

type Entry = [name: string, value: string | File];

function entryOf(name: unknown, value: unknown, filename?: string): Entry {
  if (!(value instanceof Blob)) return [usvString(name), usvString(value)];
  return [usvString(name), value instanceof File && filename === undefined ? value : new File([value], filename ?? "blob", { type: value.type })];
}

export class FormData {
  #entries: Entry[] = [];

  append(name: unknown, value: unknown, filename?: string): void {
    this.#entries.push(entryOf(name, value, filename));
  }

  set(name: unknown, value: unknown, filename?: string): void {
    const first = this.#entries.findIndex(([other]) => other === usvString(name));
    this.delete(name);
    this.#entries.splice(first < 0 ? Infinity : first, 0, entryOf(name, value, filename));
  }

  delete(name: unknown): void {
    this.#entries = this.#entries.filter(([other]) => other !== usvString(name));
  }

  getAll(name: unknown): Entry[1][] {
    return this.#entries.filter(([other]) => other === usvString(name)).map(([, value]) => value);
  }

  get(name: unknown): Entry[1] | null {
    return this.getAll(name)[0] ?? null;
  }

  has(name: unknown): boolean {
    return this.get(name) !== null;
  }

  entries(): IteratorObject<Entry> {
    return this.#entries.values().map(([name, value]): Entry => [name, value]);
  }

  keys(): IteratorObject<string> {
    return this.entries().map(([name]) => name);
  }

  values(): IteratorObject<Entry[1]> {
    return this.entries().map(([, value]) => value);
  }

  forEach(visit: (value: Entry[1], name: string, form: this) => void, receiver?: unknown): void {
    this.entries().forEach(([name, value]) => visit.call(receiver, value, name, this));
  }

  [Symbol.iterator](): IteratorObject<Entry> {
    return this.entries();
  }
}

webInterface(FormData);

/** The form as multipart/form-data. */
export function encodeForm(form: FormData): Blob {
  const boundary = `----formdata-${Math.random().toString(36).slice(2)}${Math.random().toString(36).slice(2)}`;
  const withCRLF = (text: string): string => text.replace(/\r\n?|\n/g, "\r\n");
  const quoted = (text: string): string => `"${text.replace(/[\r\n"]/g, encodeURIComponent)}"`;
  const parts = [...form].flatMap(([name, value]) => {
    const head = `--${boundary}\r\nContent-Disposition: form-data; name=${quoted(withCRLF(name))}`;
    if (typeof value === "string") return [`${head}\r\n\r\n${withCRLF(value)}\r\n`];
    return [`${head}; filename=${quoted(value.name)}\r\nContent-Type: ${value.type || "application/octet-stream"}\r\n\r\n`, value, "\r\n"];
  });
  return new Blob([...parts, `--${boundary}--\r\n`], { type: `multipart/form-data; boundary=${boundary}` });
}
