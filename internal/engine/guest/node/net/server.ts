// A server that never listens.
import EventEmitter from "../../builtins/events.ts";
import { asFunction } from "../../web/classes.ts";
import { noteNetwork } from "../confinement.ts";
import { nextTick } from "../event-loop.ts";
import { addInertMethods, targetOf } from "./inert.ts";

const ModernServer = class Server extends EventEmitter {
  declare listening: boolean;

  listen(...args: unknown[]): this {
    noteNetwork("listen on", targetOf(args, "*"));
    return this;
  }

  address(): null {
    return null;
  }

  close(done?: () => void): this {
    if (done) nextTick(done);
    return this;
  }
};
addInertMethods(ModernServer.prototype, "ref unref setTimeout closeAllConnections closeIdleConnections");

export const Server = asFunction(ModernServer, (self) => {
  Reflect.apply(EventEmitter, self, []);
  self.listening = false;
});

/** A module's `createServer`, whose last argument listens for `event`. */
export function serverMaker(event: string): (...args: unknown[]) => object {
  return (...args) => (typeof args.at(-1) === "function" ? new Server().on(event, args.at(-1) as () => void) : new Server());
}
