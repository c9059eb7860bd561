import EventEmitter from "../builtins/events.ts";
import { defineLazily } from "../lazy.ts";
import { makersFor } from "./members.ts";

const methods =
  "on once off emit addListener removeListener removeAllListeners prependListener prependOnceListener " +
  "listeners rawListeners listenerCount eventNames getMaxListeners setMaxListeners";

/** Makes an object an event emitter that loads `events` only when one of the methods is asked for. */
export function asEmitter<Target extends object>(target: Target): Target {
  const prototype = {};
  let initialised = false;
  const method = (name: string): unknown => {
    if (!initialised) {
      initialised = true;
      Object.setPrototypeOf(prototype, EventEmitter.prototype);
      Reflect.apply(EventEmitter, target, []);
    }
    return Reflect.get(EventEmitter.prototype, name);
  };
  defineLazily(prototype, makersFor(methods, method));
  return Object.setPrototypeOf(target, prototype) as Target;
}
