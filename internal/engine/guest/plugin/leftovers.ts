// What loading leaves behind in the process, for later copies of the plugin and for short commands.
import { begin, pending } from "../live/timer-watch.ts";
import type { Fields } from "./metadata.ts";

const countGlobals = (): number => Reflect.ownKeys(globalThis).length + Reflect.ownKeys(Reflect.get(globalThis, "process") as object).length;

/** Returns a function that tells what has been added since. */
export function watchLeftovers(): () => Fields {
  const globals = countGlobals();
  begin();
  return () => ({
    globals: countGlobals() > globals,
    intervals: pending().filter((timer) => timer.repeats && timer.referenced),
  });
}
