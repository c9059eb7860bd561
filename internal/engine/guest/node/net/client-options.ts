import type { AbortSignal } from "../../web/dom/abort.ts";
import { URL } from "../../web/url/url.ts";
import { codedError } from "../errors.ts";
import { unsupported } from "../unsupported.ts";
import { Agent } from "./agent.ts";
import type { ConnectOptions } from "./route.ts";

interface Given extends ConnectOptions {
  protocol?: string;
  host?: string;
  hostname?: string;
  port?: string | number;
  method?: string;
  path?: string;
  auth?: string;
  headers?: object;
  timeout?: number;
  signal?: AbortSignal;
  agent?: { options?: ConnectOptions; addRequest?: unknown; createConnection?: unknown };
}

export interface RequestOptions extends Given {
  origin: string;
  hostname: string;
  method: string;
  path: string;
  headers: [name: string, value: unknown][];
}

function optionsOfURL(address: unknown): Given {
  const { protocol, hostname, port, pathname, search, username, password } = new URL(address) as URL & Record<string, string>;
  return { protocol, hostname, port, path: pathname + search, auth: username || password ? decodeURIComponent(`${username}:${password}`) : undefined };
}

/** Reads `(url, options, listener)`, of which any may be missing. */
export function readArguments(protocol: string, args: unknown[]): { options: RequestOptions; listener?: () => void } {
  const parts = args.filter((arg) => typeof arg !== "function").map((arg) => (typeof arg === "string" || arg instanceof URL ? optionsOfURL(arg) : arg));
  const given = Object.assign({}, ...parts) as Given;
  if (given.protocol && given.protocol !== protocol) throw codedError("ERR_INVALID_PROTOCOL", `Protocol "${given.protocol}" not supported. Expected "${protocol}"`);
  const path = given.path || "/";
  if (/[^!-\xff]/.test(path)) throw codedError("ERR_UNESCAPED_CHARACTERS", "Request path contains unescaped characters");
  const method = (given.method || "GET").toUpperCase();
  const headers = Object.entries(given.headers ?? {});
  if (method === "CONNECT" || headers.some(([name]) => name.toLowerCase() === "upgrade")) throw unsupported("a request that takes over its socket, as a WebSocket does");
  const hostname = (given.hostname || given.host || "localhost").replace(/^\[|\]$/g, "");
  const origin = `${protocol}//${hostname.includes(":") ? `[${hostname}]` : hostname}${given.port ? `:${given.port}` : ""}`;
  return { options: { ...given, origin, hostname, method, path, headers }, listener: args.find((arg) => typeof arg === "function") as () => void };
}

/** An agent that makes its own connections, as one for a proxy does, must not be passed over in silence. */
export function connectOptionsOf(options: RequestOptions): ConnectOptions {
  const { agent } = options;
  if (agent && agent.createConnection !== Agent.prototype.createConnection) throw unsupported("an agent that opens its own sockets");
  return { ...options, ...agent?.options };
}
