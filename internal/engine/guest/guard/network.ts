// All of Node's clients, from fetch to TLS, connect through net.Socket.
import { call } from "../bridge.ts";
import { builtin, failCallback, type Member, refusal, replace } from "./replace.ts";

const unreachable = "ENETUNREACH";

export function refuseNetwork(): void {
  refuseConnections(() => true);
  replace(builtin("net").Server.prototype, "listen", () => {
    throw refusal("EACCES", "listen for connections");
  });
}

/** Refuses sockets and lookups whenever `applies` says so. */
export function refuseConnections(applies: () => boolean): void {
  const refuse = (holder: Member, name: string, fail: (args: unknown[], self: Member) => unknown): void =>
    replace(holder, name, (proceed, args, self) => (applies() ? fail(args, self) : proceed(args)));
  refuse(builtin("net").Socket.prototype, "connect", (args, socket) => {
    const error = refusal(unreachable, `connect to ${serverOf(args.flat())}`);
    // What is written meanwhile must wait, as it would for a real attempt.
    Object.assign(socket, { connecting: true });
    builtin("timers").setImmediate(() => socket.destroy(error));
    return socket;
  });
  for (const name of ["bind", "connect", "send"]) {
    refuse(builtin("dgram").Socket.prototype, name, (args) => failCallback(name === "send" ? args : [], refusal(unreachable, "use UDP")));
  }
  const dns = builtin("dns");
  const refuseLookup = ([name]: unknown[]): unknown => refusal(unreachable, `look up ${String(name)}`);
  for (const name of Object.keys(dns).filter((key) => /^(lookup|resolve|reverse)/.test(key))) {
    for (const holder of [dns, dns.Resolver.prototype]) refuse(holder, name, (args) => failCallback(args, refuseLookup(args)));
    for (const holder of [dns.promises, dns.promises.Resolver.prototype]) refuse(holder, name, (args) => Promise.reject(refuseLookup(args)));
  }
}

export function serverOf([first, second]: unknown[]): string {
  if (typeof first !== "object") return Number(first) >= 0 ? `${typeof second === "string" ? second : "localhost"}:${String(first)}` : String(first);
  const { host, port, path } = Object(first) as Record<string, string | undefined>;
  return path || `${host ?? "localhost"}:${port}`;
}

/** Tells Go of each server that cannot be reached, or that refuses the plugin's credentials. */
export function watchNetwork(): void {
  const { errorMonitor } = builtin("events");
  replace(builtin("net").Socket.prototype, "connect", (proceed, args, socket) => {
    const failed = (): void => call("guard.obstacle", `${serverOf(args.flat())} cannot be reached`);
    socket.once(errorMonitor, failed);
    socket.once("connect", () => socket.off(errorMonitor, failed));
    return proceed(args);
  });
  for (const channel of ["undici:request:headers", "http.client.response.finish"]) {
    builtin("diagnostics_channel").subscribe(channel, ({ response }: { response: { statusCode: number } }) => {
      if ([401, 403].includes(response.statusCode)) call("guard.obstacle", `a server answered with status ${response.statusCode}`);
    });
  }
}
