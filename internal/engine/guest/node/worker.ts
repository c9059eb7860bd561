import EventEmitter from "../builtins/events.ts";
import { warn } from "../findings.ts";
import { processFinding } from "./confinement.ts";
import { addInertMethods } from "./net/inert.ts";

/** A thread that never starts. */
export class Worker extends EventEmitter {
  constructor(script: unknown, options?: { eval?: boolean }) {
    super();
    const isCode = options?.eval || String(script).startsWith("data:");
    warn(processFinding("start a worker for", isCode ? "inline code" : String(script).replace(/^file:\/\//, "")));
  }

  terminate(): Promise<number> {
    return Promise.resolve(1);
  }
}
addInertMethods(Worker.prototype, "postMessage ref unref");
