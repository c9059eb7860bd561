import { noteNetwork } from "../node/confinement.ts";
import { addInertMethods } from "../node/net/inert.ts";
import { Socket } from "../node/net/socket.ts";
import EventEmitter from "./events.ts";

export { createServer as createSecureServer, createServer } from "./http.ts";

export function connect(authority: unknown): object {
  noteNetwork("connect to", String(authority));
  const session = Object.assign(new EventEmitter(), { connecting: true, request: (): object => addInertMethods(new Socket(), "close") });
  return addInertMethods(session, "close destroy ping ref unref setTimeout settings");
}
