import { codedError } from "../../node/errors.ts";
import { lackingFunction } from "../../node/lacking.ts";
import { Blob, contentOf } from "../bytes/blob.ts";
import { type Bytes, bytesOf, isArrayBuffer, joinBytes } from "../bytes/encodings.ts";
import { TextDecoder } from "../bytes/text-coding.ts";
import { webInterface } from "../classes.ts";
import { AbortSignal } from "../dom/abort.ts";
import { URLSearchParams } from "../url/search-params.ts";
import { URL } from "../url/url.ts";
import { encodeForm, FormData } from "./form-data.ts";
import { Headers } from "./headers.ts";
import { isDisturbed, ReadableStream } from "./readable-stream.ts";

type HeadersInit = ConstructorParameters<typeof Headers>[0];
type Content = Bytes | ReadableStream | null;

function isStream(body: unknown): body is AsyncIterable<unknown> {
  return Symbol.asyncIterator in Object(body);
}

function contentTypeOf(body: unknown): string {
  if (body == null || isStream(body) || ArrayBuffer.isView(body) || isArrayBuffer(body)) return "";
  if (body instanceof Blob) return body.type;
  return body instanceof URLSearchParams ? "application/x-www-form-urlencoded;charset=UTF-8" : "text/plain;charset=UTF-8";
}

/** Takes a message's content, which uses it up. */
export let contentOfBody: (message: Body) => Content;
let copyOfBody: (message: Body) => Content;

class Body {
  #headers: Headers;
  /** Bytes become a stream only when one is asked for. */
  #content: Content;
  #used = false;

  static {
    contentOfBody = (message): Content => {
      message.#checkUsable();
      message.#used = message.#content !== null;
      return message.#content;
    };
    copyOfBody = (message): Content => {
      message.#checkUsable();
      if (!(message.#content instanceof ReadableStream)) return message.#content;
      const [kept, copy] = message.#content.tee();
      message.#content = kept;
      return copy;
    };
  }

  constructor(given: unknown, headers: HeadersInit) {
    const body = given instanceof FormData ? encodeForm(given) : given;
    this.#headers = new Headers(headers);
    const type = contentTypeOf(body);
    if (type && !this.#headers.has("content-type")) this.#headers.set("content-type", type);
    if (isStream(body)) this.#content = body instanceof ReadableStream ? body : ReadableStream.from(body);
    else this.#content = body == null ? null : contentOf(body).slice();
  }

  #checkUsable(): void {
    if (this.bodyUsed) throw new TypeError("Body is unusable: Body has already been read");
  }

  get headers(): Headers {
    return this.#headers;
  }

  get body(): ReadableStream | null {
    if (this.#content instanceof Uint8Array) this.#content = new Blob([this.#content]).stream();
    return this.#content;
  }

  get bodyUsed(): boolean {
    return this.#used || (this.#content instanceof ReadableStream && isDisturbed(this.#content));
  }

  async bytes(): Promise<Bytes> {
    const content = contentOfBody(this) ?? new Uint8Array();
    return content instanceof Uint8Array ? content : joinBytes((await Array.fromAsync(content)).map((chunk) => bytesOf(chunk)));
  }

  async blob(): Promise<Blob> {
    return new Blob([await this.bytes()], { type: this.#headers.get("content-type")?.replaceAll("; ", ";") });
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

Reflect.set(Body.prototype, "formData", lackingFunction("formData of a Request or Response"));

/** Defines getters, which the object's keys and its JSON leave out. */
function defineFixed(target: object, values: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(values)) Object.defineProperty(target, name, { get: () => value, configurable: true });
}

const requestDefaults = { cache: "default", credentials: "same-origin", integrity: "", keepalive: false, mode: "cors", redirect: "follow", referrerPolicy: "" };

export interface RequestInit {
  method?: string;
  body?: unknown;
  headers?: HeadersInit;
  duplex?: string;
  signal?: AbortSignal;
}

export class Request extends Body {
  declare url: string;
  declare method: string;
  declare redirect: string;
  declare signal: AbortSignal;

  constructor(input: unknown, options?: RequestInit) {
    const init = options ?? {};
    const base = input instanceof Request ? input : undefined;
    const { method: given = base?.method ?? "GET", body = base && contentOfBody(base), headers = base?.headers, duplex = base && "half", signal = base?.signal } = init;
    const method = /^(delete|get|head|options|post|put)$/i.test(given) ? given.toUpperCase() : given;
    const url = URL.parse(base?.url ?? input);
    if (!url || url.username || url.password) throw new TypeError(`Failed to parse URL from ${String(input)}`, url ? {} : { cause: codedError("ERR_INVALID_URL", "Invalid URL") });
    if (body != null && (method === "GET" || method === "HEAD")) throw new TypeError("Request with GET/HEAD method cannot have body.");
    if (isStream(body) && !duplex) throw new TypeError("RequestInit: duplex option is required when sending a body.");
    super(body, headers);
    const settings = Object.entries(requestDefaults).map(([name, value]) => [name, Reflect.get(init, name) ?? Reflect.get(base ?? {}, name) ?? value]);
    defineFixed(this, { ...Object.fromEntries(settings), method, url: url.href, duplex: "half", signal: AbortSignal.any(signal ? [signal] : []) });
  }

  clone(): Request {
    return new Request(this, { method: this.method, body: copyOfBody(this) });
  }
}

interface ResponseInit {
  status?: number;
  statusText?: string;
  headers?: HeadersInit;
}

export class Response extends Body {
  declare status: number;
  declare statusText: string;
  declare type: string;
  declare url: string;
  declare redirected: boolean;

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

  clone(): Response {
    return fetchedResponse(copyOfBody(this), this, { url: this.url, redirected: this.redirected, type: this.type });
  }
}

/** A server may answer with a status that the constructor refuses. */
export function fetchedResponse(body: unknown, { status = 200, statusText, headers }: ResponseInit, source: { url: string; redirected: boolean; type?: string }): Response {
  const response = new Response(body, { statusText, headers });
  defineFixed(response, { status, ok: status >= 200 && status < 300, type: "basic", ...source });
  return response;
}

webInterface(Request, Response);
