import { framesOfError, sourceFrames } from "../stack.ts";

type Prepare = (error: object, sites: unknown[]) => string;

/** Wraps Node's own way to write a stack, which knows the headings of Node's errors. */
export function mapStacks(): void {
  const prepare = Reflect.get(Error, "prepareStackTrace") as Prepare;
  const prepareStackTrace: Prepare = (error, sites) => {
    const frames = sites.map((site) => `    at ${String(site)}`);
    framesOfError.set(error, frames.join("\n"));
    return [prepare(error, []), ...sourceFrames(frames)].join("\n");
  };
  Object.assign(Error, { prepareStackTrace });
}
