// Turns the options with which Node opens a connection into what Go needs to open it.
import { Buffer } from "../../builtins/buffer.ts";
import { ambient } from "../../web/ambient.ts";
import { unsupported } from "../unsupported.ts";
import { isIP } from "./address.ts";

export interface Route {
  proxyFromEnv?: boolean;
  proxy?: string;
  addresses?: string[];
  tls?: { insecure: boolean; ca: string; cert: string; key: string; serverName?: string };
}

type Found = string | { address: string }[];

export interface ConnectOptions {
  lookup?(hostname: string, options: object, done: (error: unknown, found: Found) => void): void;
  rejectUnauthorized?: boolean;
  servername?: string;
  ca?: unknown;
  cert?: unknown;
  key?: unknown;
}

const lacking = ["socketPath", "createConnection", "localAddress", "pfx", "passphrase", "secureContext", "checkServerIdentity"];

function pem(parts: unknown): string {
  return [parts ?? []].flat().map((part) => Buffer.from(part as string).toString()).join("\n");
}

export async function routeTo(hostname: string, options: ConnectOptions): Promise<Route> {
  const refused = lacking.find((name) => Reflect.get(options, name));
  if (refused) throw unsupported(`the ${refused} option of a request`);
  const { lookup, rejectUnauthorized = ambient.process.env.NODE_TLS_REJECT_UNAUTHORIZED !== "0", servername: serverName } = options;
  const tls = { insecure: rejectUnauthorized === false, ca: pem(options.ca), cert: pem(options.cert), key: pem(options.key), serverName };
  if (!lookup || isIP(hostname.replace(/^\[|\]$/g, ""))) return { tls };
  const found = await new Promise<Found>((resolve, reject) => lookup(hostname, { all: true }, (error, result) => (error ? reject(error) : resolve(result))));
  return { tls, addresses: typeof found === "string" ? [found] : found.map(({ address }) => address) };
}
