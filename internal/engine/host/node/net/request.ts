// An HTTP request that is never answered.
import { Writable } from "../../web/stream/writable.ts";
import { noteNetwork } from "../confinement.ts";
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

export function request(target?: string | Where): ClientRequest {
  return new ClientRequest(target);
}

export function secureRequest(target: string | Where = {}): ClientRequest {
  return new ClientRequest(originOf(target, "https:"));
}
