// The client of node:http and node:https, for a plugin that is running.
import { Buffer } from "../../builtins/buffer.ts";
import EventEmitter from "../../builtins/events.ts";
import { bytesOf, joinBytes } from "../../web/bytes/encodings.ts";
import { Stream } from "../../web/stream/stream.ts";
import { abortError, codedError } from "../errors.ts";
import { nextTick } from "../event-loop.ts";
import { clearTimeout, setTimeout } from "../timers.ts";
import { connectOptionsOf, type RequestOptions, readArguments } from "./client-options.ts";
import { Exchange, type Field } from "./exchange.ts";
import { validateHeaderValue } from "./header-checks.ts";
import { ClientResponse } from "./incoming.ts";
import { addInertMethods } from "./inert.ts";
import { routeTo } from "./route.ts";

type Listener = () => void;

export class LiveRequest extends Stream {
  method: string;
  path: string;
  host: string;
  protocol: string;
  writable = true;
  writableEnded = false;
  headersSent = false;
  destroyed = false;
  aborted = false;
  res?: ClientResponse;
  /** Go has the connection. This carries what clients do to a socket. */
  socket = Object.assign(addInertMethods(new EventEmitter(), "ref unref setNoDelay setKeepAlive"), {
    setTimeout: (milliseconds: number, listener?: Listener): unknown => this.setTimeout(milliseconds, listener),
    destroy: (error?: unknown): unknown => this.destroy(error),
  });
  #options: RequestOptions;
  #headers = new Map<string, [name: string, value: unknown]>();
  #exchange?: Exchange;
  /** What has been written and not yet handed over, and the work of handing it over. */
  #unsent: Uint8Array[] = [];
  #sending?: Promise<unknown>;
  #idle?: ReturnType<typeof setTimeout>;
  #abort = (): unknown => this.destroy(abortError(this.#options.signal ?? {}));

  constructor(protocol: string, args: unknown[]) {
    super();
    const { options, listener } = readArguments(protocol, args);
    this.#options = options;
    [this.method, this.path, this.host, this.protocol] = [options.method, options.path, options.hostname, protocol];
    for (const [name, value] of options.headers) this.setHeader(name, value);
    if (options.auth && !this.hasHeader("authorization")) this.setHeader("Authorization", `Basic ${Buffer.from(options.auth).toString("base64")}`);
    if (listener) this.once("response", listener);
    if (options.timeout) this.setTimeout(options.timeout);
    if (options.signal?.aborted) this.#abort();
    else options.signal?.addEventListener("abort", this.#abort);
    nextTick(() => this.destroyed || this.emit("socket", this.socket));
  }

  setHeader(name: string, value: unknown): this {
    if (this.headersSent) throw codedError("ERR_HTTP_HEADERS_SENT", "Cannot set headers after they are sent to the client", Error);
    validateHeaderValue(name, value);
    this.#headers.set(name.toLowerCase(), [name, value]);
    return this;
  }

  getHeader(name: string): unknown {
    return this.#headers.get(name.toLowerCase())?.[1];
  }

  getHeaders(): Record<string, unknown> {
    return Object.fromEntries(this.#headers.entries().map(([name, [, value]]) => [name, value]));
  }

  hasHeader(name: string): boolean {
    return this.#headers.has(name.toLowerCase());
  }

  removeHeader(name: string): void {
    this.#headers.delete(name.toLowerCase());
  }

  setTimeout(milliseconds: number, listener?: Listener): this {
    if (listener) this.once("timeout", listener);
    clearTimeout(this.#idle);
    const expire = (): void => [this.socket, this, this.res].forEach((emitter) => emitter?.emit("timeout"));
    this.#idle = milliseconds > 0 && !this.destroyed ? setTimeout(expire, milliseconds) : undefined;
    return this;
  }

  touch(): void {
    this.#idle?.refresh();
  }

  write(chunk: unknown, ...rest: unknown[]): boolean {
    this.#unsent.push(bytesOf(chunk, typeof rest[0] === "string" ? rest[0] : undefined).slice());
    this.flushHeaders();
    if (typeof rest.at(-1) === "function") nextTick(rest.at(-1) as Listener);
    return true;
  }

  end(...args: unknown[]): this {
    if (typeof args.at(-1) === "function") this.once("finish", args.pop() as Listener);
    if (this.writableEnded) return this;
    if (args[0] != null) this.write(args[0], args[1]);
    this.writableEnded = true;
    this.flushHeaders();
    nextTick(() => this.emit("finish"));
    return this;
  }

  flushHeaders(): void {
    this.headersSent = true;
    this.#sending = (this.#sending?.then(() => this.#upload()) ?? this.#open()).catch((error: unknown) => this.destroy(error));
  }

  /** A body that is complete by now goes in one piece, with its length. */
  async #open(): Promise<void> {
    const { origin, hostname } = this.#options;
    const route = await routeTo(hostname, connectOptionsOf(this.#options));
    if (this.destroyed) return;
    const streams = !this.writableEnded;
    const body = streams ? undefined : joinBytes(this.#unsent.splice(0));
    const exchange = new Exchange({ method: this.method, url: origin, target: this.path, headers: this.#fields(), body, streams, route });
    if (!streams) this.#upload = async (): Promise<void> => {};
    this.#exchange = exchange;
    exchange.send().then((head) => this.#respond(new ClientResponse(this, exchange, head)), (error: unknown) => this.destroy(error));
    await this.#upload();
  }

  #upload = async (): Promise<void> => {
    while (this.#unsent.length > 0) await this.#exchange?.write(joinBytes(this.#unsent.splice(0)));
    this.touch();
    if (this.writableEnded) await this.#exchange?.write();
  };

  #fields(): Field[] {
    // The engine's zlib could not undo the other encodings that clients offer.
    const decodable = (offered: string): string => offered.split(/\s*,\s*/).filter((coding) => !/^(br|zstd)\b/.test(coding)).join(", ");
    return [...this.#headers].flatMap(([key, [name, values]]) => [values].flat().map((value): Field => [name, key === "accept-encoding" ? decodable(String(value)) : String(value)]));
  }

  #respond(response: ClientResponse): void {
    if (this.destroyed) return;
    this.touch();
    this.res = response;
    if (!this.emit("response", response)) response.resume();
  }

  abort(): void {
    this.aborted = true;
    nextTick(() => this.emit("abort"));
    this.destroy();
  }

  destroy(error?: unknown): this {
    if (this.destroyed) return this;
    this.destroyed = true;
    clearTimeout(this.#idle);
    this.#exchange?.close();
    this.#options.signal?.removeEventListener("abort", this.#abort);
    const failure = error ?? (this.res ? undefined : codedError("ECONNRESET", "socket hang up", Error));
    nextTick(() => {
      if (failure) this.emit("error", failure);
      this.res?.interrupt();
      this.emit("close");
    });
    return this;
  }
}
addInertMethods(LiveRequest.prototype, "cork uncork setNoDelay setSocketKeepAlive");
