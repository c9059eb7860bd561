// While Go mocks requests, each connection that Node's clients open leads to a server in memory, which asks Go.
import { call } from "../bridge.ts";
import { refuseConnections, serverOf } from "./network.ts";
import { builtin, type Member, process, replace } from "./replace.ts";
import { base64Of, fieldsOf, urlOf } from "./requests.ts";

interface Answer {
  status: number;
  header: Record<string, string[]>;
  body: string | null;
}

interface Connection {
  client: Member;
  protocol: string;
  /** The host and port that the client asked for. */
  server: string;
}

type Class = new () => Member;

const connections = new WeakMap<object, Connection>();
let server: Member | undefined;

const isMocking = (): boolean => call("hook.isMocking");

export function mockNetwork(): void {
  refuseConnections(isMocking);
  const [net, { Agent }] = [builtin("net"), builtin("http")];
  const openers: [Member, string, string][] = [
    [net, "connect", "http:"],
    [net, "createConnection", "http:"],
    [Agent.prototype, "createConnection", "http:"],
    [builtin("tls"), "connect", "https:"],
  ];
  for (const [holder, name, protocol] of openers) replace(holder, name, (proceed, args) => (isMocking() ? connect(protocol, args) : proceed(args)));
  // A real connection that stayed open could carry a later request past the mocks.
  replace(Agent.prototype, "keepSocketAlive", () => false);
  builtin("diagnostics_channel").subscribe("undici:request:create", ({ request }: { request: { reset: boolean } }) => (request.reset = true));
  mockLookups();
}

function mockLookups(): void {
  const dns = builtin("dns");
  const found = ([hostname, options]: unknown[]): { address: string; family: number }[] | { address: string; family: number } => {
    const all = call<string[]>("hook.lookup", hostname).map((address) => ({ address, family: address.includes(":") ? 6 : 4 }));
    return (options as { all?: boolean } | undefined)?.all ? all : all[0];
  };
  replace(dns.promises, "lookup", (proceed, args) => (isMocking() ? Promise.resolve(found(args)) : proceed(args)));
  replace(dns, "lookup", (proceed, args) => {
    if (!isMocking()) return proceed(args);
    const result = found(args);
    return process.nextTick(args.at(-1), null, ...(Array.isArray(result) ? [result] : [result.address, result.family]));
  });
}

function connect(protocol: string, args: unknown[]): Member {
  const [client, end] = builtin("stream").duplexPair() as Member[];
  for (const name of ["ref", "unref", "setKeepAlive", "setNoDelay", "setTimeout"]) client[name] = (() => client) as Member;
  const isSecure = protocol === "https:";
  Object.assign(client, { connecting: true, address: (): object => ({}), getSession: (): void => {} }, isSecure && { encrypted: true, authorized: true });
  client.once("close", () => end.destroy());
  if (typeof args.at(-1) === "function") client.once(isSecure ? "secureConnect" : "connect", args.at(-1));
  connections.set(end, { client, protocol, server: serverOf(args) });
  (server ??= newServer()).emit("connection", end);
  builtin("timers").setImmediate(() => {
    if (Reflect.get(client, "destroyed")) return;
    Object.assign(client, { connecting: false });
    for (const event of ["connect", "ready", ...(isSecure ? ["secureConnect"] : [])]) client.emit(event);
  });
  return client;
}

function newServer(): Member {
  const made = new (builtin("http").Server as unknown as Class)();
  made.on("request", (request: Member, response: Member) => {
    const chunks: Uint8Array[] = [];
    request.on("data", (chunk: Uint8Array) => chunks.push(chunk));
    request.on("end", () => serve(request, response, chunks));
  });
  // The client asks a proxy for a tunnel.
  made.on("connect", (_: Member, end: Member) => {
    end.write("HTTP/1.1 200 OK\r\n\r\n");
    made.emit("connection", end);
  });
  // The client speaks something other than HTTP, which no mock can answer.
  made.on("clientError", (error: { code?: string }, end: Member) => {
    const connection = connections.get(end) as Connection;
    if (error.code?.startsWith("HPE_") && error.code !== "HPE_INVALID_EOF_STATE") ask(connection, { method: "CONNECT", url: `tcp://${connection.server}` });
    end.destroy();
  });
  return made;
}

function serve(request: Member, response: Member, chunks: Uint8Array[]): void {
  const { Buffer } = builtin("buffer");
  const connection = connections.get(request.socket) as Connection;
  const url = urlOf(connection.protocol, String(request.headers.host), String(request.url));
  const answer = ask(connection, { method: request.method, url, headers: fieldsOf(request.rawHeaders), body: base64Of(Buffer.concat(chunks)) });
  if (!answer) return;
  Object.assign(response, { sendDate: false, shouldKeepAlive: false });
  response.writeHead(answer.status, answer.header);
  response.end(Buffer.from(answer.body ?? "", "base64"));
}

/** Breaks the connection if no mock answers. */
function ask({ client }: Connection, request: object): Answer | undefined {
  try {
    return call<Answer>("hook.answer", request);
  } catch (error) {
    client.destroy(error);
    return undefined;
  }
}
