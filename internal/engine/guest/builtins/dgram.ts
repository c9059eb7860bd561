import { noteNetwork } from "../node/confinement.ts";
import { addInertMethods, targetOf } from "../node/net/inert.ts";
import EventEmitter from "./events.ts";

export class Socket extends EventEmitter {
  bind(...args: unknown[]): this {
    noteNetwork("listen on", targetOf(args, "*"));
    return this;
  }

  connect(...args: unknown[]): void {
    noteNetwork("connect to", targetOf(args, "localhost"));
  }

  /** The port is the last number, as an offset and a length may come first. */
  send(_message: unknown, ...args: unknown[]): void {
    const port = args.findLastIndex((arg) => typeof arg === "number");
    if (port >= 0) noteNetwork("send to", targetOf(args.slice(port), "localhost"));
  }
}
addInertMethods(Socket.prototype, "addMembership close dropMembership ref unref setBroadcast setMulticastLoopback setMulticastTTL setTTL");

export const createSocket = (): Socket => new Socket();
