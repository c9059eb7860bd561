// A socket that never connects. It takes what it is given, and emits nothing.
import { asFunction } from "../../web/classes.ts";
import { Duplex } from "../../web/stream/duplex.ts";
import { noteNetwork } from "../confinement.ts";
import { addInertMethods, targetOf } from "./inert.ts";

const ModernSocket = class Socket extends Duplex {
  declare connecting: boolean;

  connect(...args: unknown[]): this {
    noteNetwork("connect to", targetOf(args, "localhost"));
    this.connecting = true;
    return this;
  }

  address(): object {
    return {};
  }

  override _read(): void {}

  _write(): void {}
};
addInertMethods(ModernSocket.prototype, "ref unref setTimeout setNoDelay setKeepAlive");

export const Socket = asFunction(ModernSocket, (self) => {
  Reflect.apply(Duplex, self, []);
  self.connecting = false;
});

export function connect(...args: unknown[]): object {
  return new Socket().connect(...args);
}
