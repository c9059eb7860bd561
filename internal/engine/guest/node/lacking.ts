import { unsupported } from "./unsupported.ts";

/** A function or class that can be wrapped and extended, and fails when it is called or constructed. */
export function lackingFunction(name: string): () => never {
  function lacking(): never {
    throw unsupported(name);
  }
  return Object.defineProperty(lacking, "name", { value: name.split(/[.:]/).at(-1) });
}

/** An object that can be passed around, and fails when its contents are asked for. */
export function lackingObject(name: string): object {
  const refuse = (): never => {
    throw unsupported(name);
  };
  // Awaiting a value, and the helpers that join module formats, look for these on anything.
  const isProbe = (key: string | symbol): boolean => (typeof key === "symbol" ? key !== Symbol.iterator : ["then", "__esModule"].includes(key));
  return new Proxy({}, { get: (_, key) => (isProbe(key) ? undefined : refuse()), has: refuse, ownKeys: refuse });
}
