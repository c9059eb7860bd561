// fetch, for a plugin that is running.
import { findingOf } from "../../findings.ts";
import { Exchange, type Head } from "../../node/net/exchange.ts";
import { bytesOf } from "../bytes/encodings.ts";
import { Buffer } from "../bytes/buffer.ts";
import type { AbortSignal } from "../dom/abort.ts";
import { URL } from "../url/url.ts";
import { routeThrough } from "./dispatchers.ts";
import { Headers } from "./headers.ts";
import { contentOfBody, fetchedResponse, Request, type RequestInit, type Response } from "./messages.ts";
import { ReadableStream } from "./readable-stream.ts";

const maxRedirects = 20;
const redirects = [301, 302, 303, 307, 308];
const defaultHeaders = { accept: "*/*", "accept-language": "*", "sec-fetch-mode": "cors", "user-agent": "node", "accept-encoding": "gzip, deflate" };
/** In chunks. A small body arrives whether or not it is read, which frees its connection. */
const readAhead = 4;

interface Hop {
  url: URL & Record<string, string>;
  method: string;
  headers: Headers;
  body: Uint8Array | ReadableStream | null;
}

export async function fetch(input: unknown, init?: RequestInit & { dispatcher?: unknown }): Promise<Response> {
  const request = new Request(input, init);
  const { signal } = request;
  signal.throwIfAborted();
  const aborted = Promise.withResolvers<never>();
  const abort = (): void => aborted.reject(signal.reason);
  signal.addEventListener("abort", abort);
  try {
    return await Promise.race([follow(request, init?.dispatcher), aborted.promise]);
  } catch (cause) {
    signal.throwIfAborted();
    throw findingOf(cause as object) ? cause : new TypeError("fetch failed", { cause });
  } finally {
    signal.removeEventListener("abort", abort);
  }
}

async function follow(request: Request, dispatcher: unknown): Promise<Response> {
  const hop: Hop = { url: new URL(request.url) as Hop["url"], method: request.method, headers: new Headers(request.headers), body: contentOfBody(request) };
  if (hop.url.protocol === "data:") return dataResponse(request.url);
  hop.headers.delete("host");
  for (const [name, value] of Object.entries(defaultHeaders)) if (!hop.headers.has(name)) hop.headers.set(name, value);
  for (let count = 0; ; count++) {
    const { exchange, head } = await send(hop, request.signal, dispatcher);
    const location = new Headers(head.headers).get("location");
    if (request.redirect === "manual" || !redirects.includes(head.status) || (location === null && request.redirect !== "error")) {
      const isBodiless = hop.method === "HEAD" || [204, 205, 304].includes(head.status);
      if (isBodiless) exchange.close();
      const body = isBodiless ? null : head.empty ? new Uint8Array() : bodyOf(exchange, request.signal);
      return fetchedResponse(body, head, { url: hop.url.href.replace(/#.*/s, ""), redirected: count > 0 });
    }
    exchange.close();
    if (request.redirect === "error") throw new Error("unexpected redirect");
    if (count === maxRedirects) throw new Error("redirect count exceeded");
    redirect(hop, head.status, new URL(location, hop.url) as Hop["url"]);
  }
}

function redirect(hop: Hop, status: number, next: Hop["url"]): void {
  if (status !== 303 && hop.body instanceof ReadableStream) throw new Error("a body that is a stream cannot be sent again after a redirect");
  if (status === 303 ? hop.method !== "HEAD" : status <= 302 && hop.method === "POST") {
    [hop.method, hop.body] = ["GET", null];
    for (const name of ["encoding", "language", "location", "type", "length"]) hop.headers.delete(`content-${name}`);
  }
  if (next.origin !== hop.url.origin) for (const name of ["authorization", "proxy-authorization", "cookie"]) hop.headers.delete(name);
  hop.url = next;
}

async function send({ url, method, headers, body }: Hop, signal: AbortSignal, dispatcher: unknown): Promise<{ exchange: Exchange; head: Head }> {
  if (url.protocol !== "http:" && url.protocol !== "https:") throw new Error("unknown scheme");
  const route = await routeThrough(dispatcher, url.hostname);
  signal.throwIfAborted();
  const content = body instanceof ReadableStream ? { streams: true } : { body: body ?? undefined };
  // `search` does not show a question mark that nothing follows.
  const target = url.pathname + (/^[^#?]*(\?[^#]*)/.exec(url.href)?.[1] ?? "");
  const exchange = new Exchange({ method, url: url.origin, target, headers: [...headers], ...content, decodes: true, route });
  const close = (): void => exchange.close();
  signal.addEventListener("abort", close);
  try {
    const answered = exchange.send();
    const head = await (body instanceof ReadableStream ? Promise.race([answered, upload(body, exchange).then(() => answered)]) : answered);
    return { exchange, head };
  } catch (error) {
    close();
    throw socketError(error);
  } finally {
    signal.removeEventListener("abort", close);
  }
}

async function upload(body: ReadableStream, exchange: Exchange): Promise<void> {
  for await (const chunk of body) if (!(await exchange.write(bytesOf(chunk)))) return;
  await exchange.write();
}

/** Node's fetch has a code of its own for a server that hangs up. */
function socketError(error: unknown): unknown {
  if ((error as { code?: string } | undefined)?.code !== "ECONNRESET") return error;
  return Object.assign(new Error("other side closed"), { name: "SocketError", code: "UND_ERR_SOCKET" });
}

function bodyOf(exchange: Exchange, signal: AbortSignal): ReadableStream {
  let isOver = false;
  const end = (): void => {
    isOver = true;
    exchange.close();
    signal.removeEventListener("abort", abort);
  };
  let abort = end;
  const stream = new ReadableStream(
    {
      start(controller): void {
        abort = (): void => {
          controller.error(signal.reason);
          end();
        };
        signal.addEventListener("abort", abort);
      },
      async pull(controller): Promise<void> {
        try {
          const { bytes, last } = await exchange.read();
          if (isOver) return;
          if (bytes.length > 0) controller.enqueue(bytes);
          if (!last) return;
          controller.close();
        } catch (cause) {
          if (!isOver) controller.error(new TypeError("terminated", { cause: socketError(cause) }));
        }
        end();
      },
      cancel: end,
    },
    { highWaterMark: readAhead },
  );
  exchange.closeWith(stream);
  return stream;
}

function dataResponse(url: string): Response {
  const [, type, base64, data] = /^data:([^,]*?)(;base64)?,([^#]*)/is.exec(url) ?? [];
  if (data === undefined) throw new Error("failed to fetch the data URL");
  const unescaped = data.replace(/%([\da-f]{2})/gi, (_, digits: string) => String.fromCharCode(parseInt(digits, 16)));
  const head: Head = { status: 200, statusText: "OK", headers: [["content-type", type || "text/plain;charset=US-ASCII"]], empty: false };
  return fetchedResponse(Buffer.from(unescaped, base64 ? "base64" : "latin1"), head, { url, redirected: false });
}
