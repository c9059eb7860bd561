import { hostModule } from "../modules/registry.ts";

/** A value that Go can name: one that is held here or a module of ours, and the properties to follow from it. */
export interface Ref {
  held: number;
  module?: string;
  path?: string[];
}

const held = new Map<number, unknown>();
let count = 0;

export function hold(value: unknown): number {
  held.set(++count, value);
  return count;
}

export function release(ref: Ref): void {
  held.delete(ref.held);
}

export function follow({ held: number, module, path = [] }: Ref): unknown {
  return path.reduce((value, key) => (value as Record<string, unknown> | undefined)?.[key], module ? hostModule<unknown>(module) : held.get(number));
}
