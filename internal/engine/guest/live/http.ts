// Gives a plugin's route Node's request and response, with Go at the other end of both.
import { type RequestData, connectionReset, IncomingMessage, Socket, withoutTuning } from "./http-request.ts";
import { type Part, ServerResponse } from "./http-response.ts";
import { Buffer, type Bytes, type Done, Duplex } from "./node-streams.ts";

interface Wire {
  send(part: Part): Promise<void>;
  /** Aborts when Go is done with the request. */
  over: { addEventListener(type: "abort", listener: () => void): void };
}

type Handler = (...args: unknown[]) => unknown;

/** Tells whether the handler took the request. */
export async function serve(handler: Handler, data: RequestData, { send, over }: Wire): Promise<boolean> {
  const socket = Object.assign(new Socket(), data.socket);
  const req = new IncomingMessage(data, socket);
  const res = new ServerResponse(req, socket, send);
  const closed = new Promise<void>((resolve) => res.once("close", resolve));
  socket.once("ending", () => res.end().once("close", () => socket.destroy()));
  socket.once("close", () => {
    req.abandon();
    res.destroy();
  });
  over.addEventListener("abort", () => {
    if (!res.handedOver) socket.destroy();
  });
  try {
    return (await handler(req, res)) !== false || res.headersSent;
  } catch (error) {
    // A response that was complete is sent all the same.
    if (res.writableEnded) await closed;
    throw error;
  }
}

/** The same for a request to change protocol, whose handler gets the connection itself. */
export async function upgrade(handler: Handler, data: RequestData, { send, over }: Wire): Promise<boolean> {
  const pass = (part: Part, done: Done): void => void send(part).then(() => done());
  const socket = new Duplex({
    read: (): void => void data.read().then((piece) => socket.push(piece ? Buffer.from(piece, "base64") : null)),
    write: (chunk: Bytes, _encoding: string, done: Done): void => pass({ body: chunk.toString("base64") }, done),
    final: (done: Done): void => pass({ last: true }, done),
    destroy: (error: Error | null, done: Done): void => pass({ last: true }, () => done(error)),
  });
  withoutTuning(Object.assign(socket, data.socket), "setTimeout", "setNoDelay", "setKeepAlive");
  let isTaken = true;
  over.addEventListener("abort", () => {
    if (isTaken) socket.destroy(socket.writableEnded || socket.listenerCount("error") === 0 ? undefined : connectionReset());
  });
  isTaken = (await handler(new IncomingMessage({ ...data, body: "" }, socket), socket, Buffer.concat([]))) !== false;
  return isTaken;
}
