// A plugin reads stacks with the lines of its source. Go is given the frames as the engine wrote them, and maps the few that it needs.
import { call } from "./bridge.ts";

/** The engine's own frames, for each error whose stack was read or written. */
export const framesOfError = new WeakMap<object, string>();

const mapped = new Map<string, string>();
let isMapping = false;
let isRawWanted = false;

/** The frames that Go can locate an error by. */
export function rawStack(error: object): string {
  if ("__openclawStack" in globalThis) {
    const accessor = Object.getOwnPropertyDescriptor(error, "stack")?.get;
    return framesOfError.get(error) ?? (accessor ? readFrames(accessor) : "");
  }
  const { stack } = error as Error;
  return framesOfError.get(error) ?? String(stack);
}

function readFrames(accessor: () => unknown): string {
  try {
    return String(accessor.call(undefined));
  } catch {
    // The plugin has put an accessor of its own there.
    return "";
  }
}

/** `rawStack` for the code that is running. */
export function currentStack(): string {
  isRawWanted = true;
  try {
    return rawStack(new Error());
  } finally {
    isRawWanted = false;
  }
}

/** Rewrites frames to the places in the source, and leaves out those in our own code. */
export function sourceFrames(frames: string[]): string[] {
  const shown = frames.filter((frame) => !/[ (]openclaw:(host|sdk)\//.test(frame));
  const unknown = shown.filter((frame) => !mapped.has(frame));
  if (unknown.length > 0 && !isRawWanted && !isMapping) {
    isMapping = true;
    try {
      for (const [index, frame] of call<string[]>("stack.map", unknown).entries()) mapped.set(unknown[index], frame);
    } finally {
      isMapping = false;
    }
  }
  return shown.map((frame) => mapped.get(frame) ?? frame).filter(Boolean);
}
