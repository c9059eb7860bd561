import { type IncomingMessage, type Socket, withoutTuning } from "./http-request.ts";
import { Buffer, type Bytes, type Done, Writable } from "./node-streams.ts";

type HeaderValue = string | number | string[];

/** A piece of a response. The first has the head. */
export interface Part {
  status?: number;
  headers?: Record<string, string[]>;
  body?: string;
  last?: boolean;
  broken?: boolean;
}

function failure(code: string, message: string, kind = Error): Error {
  return Object.assign(new kind(message), { code });
}

export class ServerResponse extends Writable {
  statusCode = 200;
  statusMessage?: string;
  headersSent = false;
  /** Set once Go has been given the last part. */
  handedOver = false;
  #headers = new Map<string, HeaderValue>();
  #head?: Part;
  #ending = false;
  #lastChunks: Bytes[] = [];
  #send: (part: Part) => Promise<void>;

  constructor(req: IncomingMessage, socket: Socket, send: (part: Part) => Promise<void>) {
    super();
    this.#send = send;
    Object.assign(this, { req, socket, connection: socket });
  }

  get finished(): boolean {
    return this.writableEnded;
  }

  setHeader(name: string, value: HeaderValue): this {
    this.#requireUnsent("set");
    if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name)) throw failure("ERR_INVALID_HTTP_TOKEN", `Header name must be a valid HTTP token ["${name}"]`, TypeError);
    if (value === undefined) throw failure("ERR_HTTP_INVALID_HEADER_VALUE", `Invalid value "undefined" for header "${name}"`, TypeError);
    if (/[^\t -~\u0080-\u00ff]/.test(String(value))) throw failure("ERR_INVALID_CHAR", `Invalid character in header content ["${name}"]`, TypeError);
    this.#headers.set(name.toLowerCase(), value);
    return this;
  }

  setHeaders(headers: Iterable<[string, HeaderValue]>): this {
    for (const [name, value] of headers) this.setHeader(name, value);
    return this;
  }

  appendHeader(name: string, value: HeaderValue): this {
    return this.setHeader(name, this.hasHeader(name) ? [this.getHeader(name), value].flat().map(String) : value);
  }

  removeHeader(name: string): void {
    this.#requireUnsent("remove");
    this.#headers.delete(name.toLowerCase());
  }

  getHeader(name: string): HeaderValue | undefined {
    return this.#headers.get(name.toLowerCase());
  }

  hasHeader(name: string): boolean {
    return this.#headers.has(name.toLowerCase());
  }

  getHeaderNames(): string[] {
    return [...this.#headers.keys()];
  }

  getHeaders(): Record<string, HeaderValue> {
    return Object.fromEntries(this.#headers);
  }

  writeHead(statusCode: number, ...rest: unknown[]): this {
    this.#requireUnsent("write");
    const status = Math.trunc(statusCode);
    if (!(status >= 100 && status <= 999)) throw failure("ERR_HTTP_INVALID_STATUS_CODE", `Invalid status code: ${statusCode}`, RangeError);
    const given = rest.find((argument) => typeof argument === "object") ?? {};
    if (Array.isArray(given)) {
      const flat = (Array.isArray(given[0]) ? given.flat() : given) as string[];
      for (let at = 0; at < flat.length; at += 2) this.appendHeader(flat[at], flat[at + 1]);
    } else {
      this.setHeaders(Object.entries(given));
    }
    const headers = Object.fromEntries([...this.#headers].map(([name, value]) => [name, [value].flat().map(String)]));
    Object.assign(this, { statusCode: status, headersSent: true });
    this.#head = { status, headers };
    return this;
  }

  flushHeaders(): void {
    if (!this.writableEnded) this.write("");
  }

  override write(chunk: unknown, ...rest: unknown[]): boolean {
    if (!this.headersSent) this.writeHead(this.statusCode);
    return super.write(chunk, ...rest);
  }

  override end(...args: unknown[]): this {
    if (this.writableEnded) return this;
    const [chunk] = args;
    if (chunk && typeof chunk !== "string" && typeof chunk !== "function" && !(chunk instanceof Uint8Array)) {
      throw failure("ERR_INVALID_ARG_TYPE", 'The "chunk" argument must be of type string or an instance of Buffer or Uint8Array', TypeError);
    }
    if (!this.headersSent) this.writeHead(this.statusCode);
    // What is still to be written goes out in one part, so that a whole response has a length.
    this.#ending = true;
    return super.end(...args);
  }

  _write(chunk: Bytes, _encoding: string, done: Done): void {
    if (!this.#ending) return this.#pass({ body: chunk.toString("base64") }, done);
    this.#lastChunks.push(chunk);
    done();
  }

  _final(done: Done): void {
    this.handedOver = true;
    this.#pass({ body: Buffer.concat(this.#lastChunks).toString("base64"), last: true }, done);
  }

  _destroy(error: Error | null, done: Done): void {
    if (!this.handedOver) void this.#send({ broken: true });
    done(this.listenerCount("error") > 0 ? error : null);
  }

  #pass(part: Part, done: Done): void {
    void this.#send({ ...this.#head, ...part }).then(() => done());
    this.#head = undefined;
  }

  #requireUnsent(verb: string): void {
    if (this.headersSent) throw failure("ERR_HTTP_HEADERS_SENT", `Cannot ${verb} headers after they are sent to the client`);
  }
}

withoutTuning(ServerResponse.prototype, "setTimeout", "writeContinue");
