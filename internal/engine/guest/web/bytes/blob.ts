import { unsupported } from "../../node/unsupported.ts";
import { usvString, webInterface } from "../classes.ts";
import { ReadableStream } from "../fetch/readable-stream.ts";
import { type Bytes, isArrayBuffer, joinBytes, utf8, viewOf } from "./encodings.ts";
import { TextDecoder } from "./text-coding.ts";

const contents = new WeakMap<object, Bytes>();

/** The bytes of a Blob or of binary data, or else of the value as text. */
export function contentOf(part: unknown): Bytes {
  return contents.get(part as object) ?? (ArrayBuffer.isView(part) || isArrayBuffer(part) ? viewOf(part) : utf8.encode(usvString(part)));
}

export class Blob {
  #type: string;

  constructor(parts: Iterable<unknown> = [], { type = "", endings }: { type?: string; endings?: string } = {}) {
    if (endings === "native") throw unsupported("Blob with native line endings");
    contents.set(this, joinBytes([...parts].map(contentOf)));
    this.#type = /[^ -~]/.test(type) ? "" : type.toLowerCase();
  }

  get size(): number {
    return contentOf(this).length;
  }

  get type(): string {
    return this.#type;
  }

  slice(start?: number, end?: number, type?: string): Blob {
    return new Blob([contentOf(this).subarray(start, end)], { type });
  }

  async bytes(): Promise<Bytes> {
    return contentOf(this).slice();
  }

  async arrayBuffer(): Promise<ArrayBuffer> {
    return contentOf(this).slice().buffer;
  }

  async text(): Promise<string> {
    return new TextDecoder().decode(contentOf(this));
  }

  stream(): ReadableStream {
    return ReadableStream.from(this.size > 0 ? [contentOf(this).slice()] : []);
  }
}

export class File extends Blob {
  #name: string;
  #lastModified: number;

  constructor(parts: Iterable<unknown>, name: string, options: { type?: string; lastModified?: number } = {}) {
    super(parts, options);
    this.#name = usvString(name);
    this.#lastModified = Number(options.lastModified ?? Date.now());
  }

  get name(): string {
    return this.#name;
  }

  get lastModified(): number {
    return this.#lastModified;
  }
}

webInterface(Blob, File);
