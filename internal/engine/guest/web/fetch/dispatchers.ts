// The dispatchers of undici, the library behind Node's fetch. Here one only says how a request reaches its server.
import EventEmitter from "../../builtins/events.ts";
import { lackingFunction } from "../../node/lacking.ts";
import { type ConnectOptions, type Route, routeTo } from "../../node/net/route.ts";
import { unsupported } from "../../node/unsupported.ts";

interface Options {
  connect?: ConnectOptions;
  requestTls?: ConnectOptions;
  uri?: string;
  token?: string;
  httpProxy?: string;
  httpsProxy?: string;
}

const routers = new WeakMap<object, (hostname: string) => Promise<Route>>();

export class Dispatcher extends EventEmitter {
  async close(): Promise<void> {}
  async destroy(): Promise<void> {}
}
for (const name of ["compose", "connect", "dispatch", "pipeline", "request", "stream", "upgrade"]) Reflect.set(Dispatcher.prototype, name, lackingFunction(`Dispatcher.${name} of undici`));

export class Agent extends Dispatcher {
  constructor({ connect = {} }: Options = {}) {
    super();
    if (typeof connect !== "function") routers.set(this, (hostname) => routeTo(hostname, connect));
  }
}

export class ProxyAgent extends Dispatcher {
  constructor(options: string | Options) {
    super();
    const { uri = String(options), token, requestTls } = Object(options) as Options;
    if (!token) routers.set(this, async (hostname) => ({ ...(await routeTo(hostname, { ...requestTls, lookup: undefined })), proxy: uri }));
  }
}

export class EnvHttpProxyAgent extends Dispatcher {
  constructor({ connect, requestTls, httpProxy, httpsProxy }: Options = {}) {
    super();
    if (!httpProxy && !httpsProxy) routers.set(this, async (hostname) => ({ ...(await routeTo(hostname, { ...connect, ...requestTls })), proxyFromEnv: true }));
  }
}

let globalDispatcher: unknown;

export const getGlobalDispatcher = (): unknown => (globalDispatcher ??= new EnvHttpProxyAgent());
export const setGlobalDispatcher = (dispatcher: unknown): void => void (globalDispatcher = dispatcher);

export function routeThrough(dispatcher: unknown, hostname: string): Promise<Route> {
  const router = routers.get((dispatcher ?? getGlobalDispatcher()) as object);
  if (!router) throw unsupported("fetch through a dispatcher that opens its own sockets");
  return router(hostname);
}
