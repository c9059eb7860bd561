// One HTTP request and its response, which Go carries. fetch and node:http are built on it.
import { call } from "../../bridge.ts";
import { task } from "../../live/tasks.ts";
import type { Bytes } from "../../web/bytes/encodings.ts";
import type { Route } from "./route.ts";

export type Field = [name: string, value: string];

export interface Outgoing {
  method: string;
  url: string;
  /** The path and query of the request line, which `url` leaves out. */
  target: string;
  headers: Field[];
  body?: Uint8Array;
  /** Whether the body follows through `write`. */
  streams?: boolean;
  /** Whether to undo the response's content encoding. */
  decodes?: boolean;
  route: Route;
}

export interface Head {
  status: number;
  statusText: string;
  headers: Field[];
  /** If set, the exchange is over. */
  empty: boolean;
}

let count = 0;

/** Frees the connection of a response that nothing can read any more. */
const abandoned = new FinalizationRegistry<number>((id) => call("http.close", id));

export class Exchange {
  #id = ++count;

  constructor(request: Outgoing) {
    call("http.open", { ...request, id: this.#id, body: request.body?.toBase64() });
  }

  closeWith(reader: object): void {
    abandoned.register(reader, this.#id);
  }

  send(): Promise<Head> {
    return task("http.send", { id: this.#id });
  }

  /** Without bytes, ends the body. It does not fail, since `send` tells what became of the request. */
  write(bytes?: Uint8Array): Promise<boolean> {
    return task("http.write", { id: this.#id, bytes: bytes?.toBase64(), last: !bytes }).then(() => true, () => false);
  }

  async read(): Promise<{ bytes: Bytes; last: boolean }> {
    const { bytes = "", last } = await task<{ bytes?: string; last: boolean }>("http.read", { id: this.#id });
    return { bytes: Uint8Array.fromBase64(bytes), last };
  }

  close(): void {
    call("http.close", this.#id);
  }
}
