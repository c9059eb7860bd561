import { lackingFunction } from "../../node/lacking.ts";
import { unsupported } from "../../node/unsupported.ts";
import { Blob, contentOf } from "../bytes/blob.ts";
import { type Bytes, isArrayBuffer, joinBytes } from "../bytes/encodings.ts";
import { TextDecoder } from "../bytes/text-coding.ts";
import { webInterface } from "../classes.ts";
import { AbortSignal } from "../dom/abort.ts";
import { URLSearchParams } from "../url/search-params.ts";
import { URL } from "../url/url.ts";
import { Headers } from "./headers.ts";
import { ReadableStream } from "./readable-stream.ts";

type HeadersInit = ConstructorParameters<typeof Headers>[0];

function contentTypeOf(body: unknown): string {
  if (body instanceof ReadableStream || ArrayBuffer.isView(body) || isArrayBuffer(body)) return "";
  if (body instanceof Blob) return body.type;
  if (Symbol.asyncIterator in Object(body)) throw unsupported("a body that is an async iterable");
  return body instanceof URLSearchParams ? "application/x-www-form-urlencoded;charset=UTF-8" : "text/plain;charset=UTF-8";
}

function streamOf(body: unknown): ReadableStream {
  if (body instanceof ReadableStream) return body;
  const bytes = contentOf(body).slice();
  return new ReadableStream({
    start(controller): void {
      if (bytes.length > 0) controller.enqueue(bytes);
      controller.close();
    },
  });
}

class Body {
  #headers: Headers;
  #stream: ReadableStream | null;
  #used = false;

  constructor(body: unknown, headers: HeadersInit) {
    this.#headers = new Headers(headers);
    const type = body == null ? "" : contentTypeOf(body);
    if (type && !this.#headers.has("content-type")) this.#headers.set("content-type", type);
    this.#stream = body == null ? null : streamOf(body);
  }

  get headers(): Headers {
    return this.#headers;
  }

  get body(): ReadableStream | null {
    return this.#stream;
  }

  get bodyUsed(): boolean {
    return this.#used;
  }

  async bytes(): Promise<Bytes> {
    if (this.#used) throw new TypeError("Body is unusable: Body has already been read");
    this.#used = this.#stream !== null;
    return joinBytes((await Array.fromAsync(this.#stream ?? [])) as Uint8Array[]);
  }

  async arrayBuffer(): Promise<ArrayBuffer> {
    return (await this.bytes()).buffer;
  }

  async text(): Promise<string> {
    return new TextDecoder().decode(await this.bytes());
  }

  async json(): Promise<unknown> {
    return JSON.parse(await this.text());
  }
}

for (const name of ["blob", "clone", "formData"]) Reflect.set(Body.prototype, name, lackingFunction(`${name} of a Request or Response`));

/** Defines getters, which the object's keys and its JSON leave out. */
function defineFixed(target: object, values: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(values)) Object.defineProperty(target, name, { get: () => value, configurable: true });
}

const requestDefaults = { cache: "default", credentials: "same-origin", integrity: "", keepalive: false, mode: "cors", redirect: "follow", referrerPolicy: "" };

export class Request extends Body {
  constructor(input: unknown, init: { method?: string; body?: unknown; headers?: HeadersInit; duplex?: string; signal?: AbortSignal } = {}) {
    if (input instanceof Request) throw unsupported("a Request made from another");
    const { method: given = "GET", body, headers, duplex, signal } = init;
    const method = /^(delete|get|head|options|post|put)$/i.test(given) ? given.toUpperCase() : given;
    const url = URL.parse(input);
    if (!url || url.username || url.password) throw new TypeError(`Failed to parse URL from ${String(input)}`);
    if (body != null && (method === "GET" || method === "HEAD")) throw new TypeError("Request with GET/HEAD method cannot have body.");
    if (body instanceof ReadableStream && !duplex) throw new TypeError("RequestInit: duplex option is required when sending a body.");
    super(body, headers);
    const settings = Object.entries(requestDefaults).map(([name, value]) => [name, Reflect.get(init, name) ?? value]);
    defineFixed(this, { ...Object.fromEntries(settings), method, url: url.href, duplex: "half", signal: AbortSignal.any(signal ? [signal] : []) });
  }
}

interface ResponseInit {
  status?: number;
  statusText?: string;
  headers?: HeadersInit;
}

export class Response extends Body {
  static error = lackingFunction("Response.error");
  static redirect = lackingFunction("Response.redirect");

  constructor(body?: unknown, { status = 200, statusText = "", headers }: ResponseInit = {}) {
    if (!(status >= 200 && status <= 599)) throw new RangeError("The status must be in the range of 200 to 599.");
    if (body != null && [204, 205, 304].includes(status)) throw new TypeError(`Invalid response status code ${status}`);
    super(body, headers);
    defineFixed(this, { status, statusText, ok: status < 300, type: "default", url: "", redirected: false });
  }

  static json(value: unknown, init?: ResponseInit): Response {
    return new Response(new Blob([JSON.stringify(value)], { type: "application/json" }), init);
  }
}

webInterface(Request, Response);
