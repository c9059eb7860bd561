import { isLive } from "../../live/mode.ts";
import { fetch as liveFetch } from "../../web/fetch/fetch.ts";
import { never, noteNetwork } from "../confinement.ts";
import { unsupported } from "../unsupported.ts";

export function fetch(input: unknown, init: Parameters<typeof liveFetch>[1] = undefined): Promise<unknown> {
  if (isLive) return liveFetch(input, init);
  const url = String((input as { url?: unknown } | undefined)?.url ?? input);
  if (/^(data|blob):/i.test(url)) return Promise.reject(unsupported(`fetch of a ${url.slice(0, 5)} URL`));
  noteNetwork("fetch", url);
  return never();
}

const states = { CONNECTING: 0, OPEN: 1, CLOSING: 2, CLOSED: 3 };

/** A socket that stays in the connecting state. */
export class WebSocket {
  url: string;
  readyState = states.CONNECTING;

  constructor(url: unknown) {
    if (isLive) throw unsupported("WebSocket");
    this.url = String(url);
    noteNetwork("connect to", this.url);
  }

  addEventListener(): void {}
  removeEventListener(): void {}
  send(): void {}

  close(): void {
    this.readyState = states.CLOSED;
  }

  static {
    Object.assign(this, states);
    Object.assign(this.prototype, states);
  }
}
