// The requests of node:http. While a plugin loads, one is never answered.
import { isLive } from "../../live/mode.ts";
import { Writable } from "../../web/stream/writable.ts";
import { noteNetwork } from "../confinement.ts";
import { LiveRequest } from "./client.ts";
import { addInertMethods } from "./inert.ts";

interface Where {
  protocol?: string;
  hostname?: string;
  host?: string;
  port?: string | number;
  socketPath?: string;
}

function originOf(target: string | Where, protocol = "http:"): string {
  if (typeof target === "string") return target;
  const port = target.port ? `:${target.port}` : "";
  return target.socketPath ?? `${target.protocol ?? protocol}//${target.hostname ?? target.host ?? "localhost"}${port}`;
}

export class ClientRequest extends Writable {
  constructor(target: string | Where = {}) {
    super();
    noteNetwork("request", originOf(target));
  }

  getHeader(): void {}

  override _write(): void {}
}
addInertMethods(ClientRequest.prototype, "abort flushHeaders removeHeader setHeader appendHeader setNoDelay setSocketKeepAlive setTimeout");

function start(protocol: string, args: unknown[]): ClientRequest | LiveRequest {
  return isLive ? new LiveRequest(protocol, args) : new ClientRequest(originOf((args[0] ?? {}) as Where, protocol));
}

export const request = (...args: unknown[]): object => start("http:", args);
export const get = (...args: unknown[]): object => start("http:", args).end();
export const secureRequest = (...args: unknown[]): object => start("https:", args);
export const secureGet = (...args: unknown[]): object => start("https:", args).end();
