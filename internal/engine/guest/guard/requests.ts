// Tells Go of each request that Node's fetch, the undici package or node:http makes.
import { call } from "../bridge.ts";
import { builtin, type Member, replace } from "./replace.ts";

type Field = [name: string, value: string];

interface Outgoing {
  method: unknown;
  url: string;
  headers: Field[];
}

type Message = Record<string, Member>;

const { now } = Date;
const decoders: Record<string, string> = { gzip: "gunzipSync", "x-gzip": "gunzipSync", deflate: "inflateSync", br: "brotliDecompressSync", zstd: "zstdDecompressSync" };
let count = 0;

export function base64Of(buffer: unknown): string {
  return (buffer as { toString(encoding: string): string }).toString("base64");
}

/** Takes names and values by turns, or an object. */
export function fieldsOf(headers: unknown): Field[] {
  const flat: unknown[] = Array.isArray(headers) ? headers : Object.entries(headers ?? {}).flat();
  return flat.flatMap((name, at) => (at % 2 ? [] : [flat[at + 1]].flat().map((value): Field => [String(name), String(value)])));
}

/** A proxy is given the whole URL as the target. */
export function urlOf(protocol: string, host: string, target: string): string {
  return /^https?:\/\//.test(target) ? target : `${protocol}//${host}${target}`;
}

class Watched {
  #id = ++count;
  #began = now();
  #describe: () => Outgoing;
  /** Go reports a mocked request as it answers it. */
  #isReal = !call<boolean>("hook.isMocking");
  #keepsBodies: boolean;
  #isReported = false;
  #encoding = "";
  #sent: unknown[] = [];
  #received: unknown[] = [];

  constructor(keepsBodies: boolean, describe: () => Outgoing) {
    this.#describe = describe;
    this.#keepsBodies = keepsBodies && this.#isReal;
    call("hook.pending", 1);
  }

  send(chunk: unknown, encoding?: unknown): void {
    if (this.#keepsBodies && (typeof chunk === "string" || chunk instanceof Uint8Array)) this.#sent.push(builtin("buffer").Buffer.from(chunk, encoding));
  }

  receive(chunk: unknown): void {
    if (this.#keepsBodies) this.#received.push(builtin("buffer").Buffer.from(chunk));
  }

  respond(status: unknown, responseHeaders: Field[]): void {
    if (Number(status) < 200 && status !== 101) return;
    this.#encoding = responseHeaders.find(([name]) => name.toLowerCase() === "content-encoding")?.[1].toLowerCase() ?? "";
    this.#report({ status, responseHeaders });
  }

  end(error?: unknown): void {
    this.#report({ failure: (error as Error | undefined)?.message || "the connection was closed" });
    if (!this.#keepsBodies) return;
    let body = builtin("buffer").Buffer.concat(this.#received.splice(0));
    try {
      if (Object.hasOwn(decoders, this.#encoding)) body = builtin("zlib")[decoders[this.#encoding]](body);
    } catch {
      // The plugin has met the same fault.
    }
    call("hook.received", { id: this.#id, bytes: base64Of(body) });
  }

  #report(outcome: object): void {
    if (this.#isReported) return;
    this.#isReported = true;
    if (this.#isReal) {
      const body = base64Of(builtin("buffer").Buffer.concat(this.#sent));
      call("hook.report", { id: this.#id, ...this.#describe(), body, ...outcome, milliseconds: now() - this.#began });
    }
    call("hook.pending", -1);
  }
}

export function watchRequests(keepsBodies: boolean): void {
  const all = new WeakMap<object, Watched>();
  const { subscribe } = builtin("diagnostics_channel");
  const on = (channel: string, listener: (watched: Watched, message: Message) => void): unknown =>
    subscribe(channel, (message: Message) => all.has(message.request) && listener(all.get(message.request) as Watched, message));

  subscribe("undici:request:create", ({ request }: Message) => {
    // Nothing tells of the answer to these.
    if (Reflect.get(request, "upgrade") || String(request.method) === "CONNECT") return;
    const [protocol, host] = String(request.origin).split(/\/+/);
    all.set(request, new Watched(keepsBodies, () => ({ method: request.method, url: urlOf(protocol, host, String(request.path)), headers: fieldsOf(request.headers) })));
  });
  on("undici:request:bodyChunkSent", (watched, { chunk }) => watched.send(chunk));
  on("undici:request:headers", (watched, { response }) => watched.respond(response.statusCode, fieldsOf(response.headers)));
  on("undici:request:bodyChunkReceived", (watched, { chunk }) => watched.receive(chunk));
  on("undici:request:trailers", (watched) => watched.end());
  on("undici:request:error", (watched, { error }) => watched.end(error));

  subscribe("http.client.request.created", ({ request }: Message) => {
    if (String(request.method) === "CONNECT") return;
    const url = urlOf(String(request.protocol), String(request.getHeader("host") ?? request.host), String(request.path));
    const watched = new Watched(keepsBodies, () => ({ method: request.method, url, headers: fieldsOf(request.getHeaders()) }));
    all.set(request, watched);
    for (const name of ["write", "end"]) {
      replace(request, name, (proceed, args) => {
        watched.send(args[0], args[1]);
        return proceed(args);
      });
    }
    request.once("close", () => watched.end());
  });
  on("http.client.request.error", (watched, { error }) => watched.end(error));
  on("http.client.response.finish", (watched, { response }) => {
    watched.respond(response.statusCode, fieldsOf(response.rawHeaders));
    replace(response, "push", (proceed, args) => {
      if (args[0] === null) watched.end();
      else watched.receive(args[0]);
      return proceed(args);
    });
  });
}
