import { Buffer, EventEmitter, Readable } from "./node-streams.ts";

/** A request as Go describes it. Bytes travel as base64. */
export interface RequestData {
  method: string;
  url: string;
  httpVersion: string;
  rawHeaders: string[];
  socket: object;
  /** The whole body, if it is small. */
  body?: string;
  /** Gives the next piece, "" at the end, and undefined once the client has gone. */
  read(): Promise<string | undefined>;
}

export function connectionReset(): Error {
  return Object.assign(new Error("aborted"), { code: "ECONNRESET" });
}

/** What a handler may ask of the connection, which itself stays in Go. */
export class Socket extends EventEmitter {
  destroyed = false;
  readable = true;
  writable = true;

  end(): void {
    this.emit("ending");
  }

  destroy(): void {
    if (this.destroyed) return;
    Object.assign(this, { destroyed: true, readable: false, writable: false });
    this.emit("close");
  }
}

/** Go looks after the connection's timing, so these do nothing. */
export function withoutTuning(prototype: object, ...names: string[]): void {
  for (const name of names) {
    Reflect.set(prototype, name, function (this: unknown): unknown {
      return this;
    });
  }
}

withoutTuning(Socket.prototype, "setTimeout", "setNoDelay", "setKeepAlive", "pause", "resume", "ref", "unref");

export class IncomingMessage extends Readable {
  headers: Record<string, string> = {};
  headersDistinct: Record<string, string[]> = Object.create(null) as Record<string, string[]>;
  complete = false;
  aborted = false;
  method: string;
  #data: RequestData;

  constructor(data: RequestData, socket: object) {
    super();
    const { url, httpVersion, rawHeaders } = (this.#data = data);
    this.method = data.method;
    Object.assign(this, { url, httpVersion, rawHeaders, socket, connection: socket, trailers: {} });
    for (let at = 0; at < rawHeaders.length; at += 2) (this.headersDistinct[rawHeaders[at].toLowerCase()] ??= []).push(rawHeaders[at + 1]);
    for (const [name, values] of Object.entries(this.headersDistinct)) this.headers[name] = values.join(name === "cookie" ? "; " : ", ");
  }

  _read(): void {
    const { body, read } = this.#data;
    if (body === undefined) return void read().then((piece) => this.#receive(piece));
    if (body !== "") this.#receive(body);
    this.#receive("");
  }

  #receive(piece: string | undefined): void {
    if (piece === undefined) return this.abandon();
    this.complete = piece === "";
    this.push(this.complete ? null : Buffer.from(piece, "base64"));
  }

  abandon(): void {
    if (this.destroyed) return;
    this.aborted = true;
    this.emit("aborted");
    this.destroy(this.listenerCount("error") > 0 ? connectionReset() : undefined);
  }
}

withoutTuning(IncomingMessage.prototype, "setTimeout");
