import { asBuffer } from "../../web/bytes/buffer.ts";
import { Readable } from "../../web/stream/readable.ts";
import type { Exchange, Head } from "./exchange.ts";

export interface Requester {
  socket: object;
  setTimeout(milliseconds: number, listener?: () => void): unknown;
  /** Tells that bytes went by, which puts off the timeout. */
  touch(): void;
  destroy(): unknown;
}

/** The response to a request of node:http. */
export class ClientResponse extends Readable {
  httpVersion = "1.1";
  complete = false;
  aborted = false;
  headers: Record<string, string | string[]> = {};
  trailers = {};
  rawHeaders: string[];
  statusCode: number;
  statusMessage: string;
  socket: object;
  req: Requester;
  #exchange: Exchange;
  #empty: boolean;

  constructor(request: Requester, exchange: Exchange, head: Head) {
    super();
    [this.req, this.socket, this.#exchange, this.#empty] = [request, request.socket, exchange, head.empty];
    [this.statusCode, this.statusMessage, this.rawHeaders] = [head.status, head.statusText, head.headers.flat()];
    for (const [given, value] of head.headers) {
      const name = given.toLowerCase();
      const earlier = Object.hasOwn(this.headers, name) ? [this.headers[name]].flat() : [];
      this.headers[name] = name === "set-cookie" ? [...earlier, value] : [...earlier, value].join(", ");
    }
    exchange.closeWith(this);
  }

  setTimeout(milliseconds: number, listener?: () => void): this {
    this.req.setTimeout(milliseconds, listener);
    return this;
  }

  override _read(): void {
    const reading = this.#empty ? Promise.resolve({ bytes: new Uint8Array(), last: true }) : this.#exchange.read();
    reading.then(({ bytes, last }) => this.#receive(bytes, last), () => this.interrupt());
  }

  #receive(bytes: Uint8Array<ArrayBuffer>, last: boolean): void {
    if (this.aborted) return;
    this.req.touch();
    this.complete = this.#empty = last;
    if (bytes.length > 0) this.push(asBuffer(bytes));
    if (last) this.push(null);
  }

  /** As in Node, a response that is cut short fails only for those who listen. */
  interrupt(): void {
    if (this.complete || this.aborted) return;
    this.aborted = true;
    this.emit("aborted");
    this.destroy(this.listenerCount("error") > 0 ? Object.assign(new Error("aborted"), { code: "ECONNRESET" }) : undefined);
  }

  override _destroy(error: unknown, done: (error: unknown) => void): void {
    this.req.destroy();
    done(error);
  }
}
