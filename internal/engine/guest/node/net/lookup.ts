import { task } from "../../live/tasks.ts";

interface Address {
  address: string;
  family: number;
}

type Options = number | { family?: number | string; all?: boolean } | undefined;

export async function lookup(hostname: string, options?: Options): Promise<Address | Address[]> {
  const { family, all } = typeof options === "number" ? { family: options, all: false } : (options ?? {});
  const wanted = Number(String(family).replace("IPv", ""));
  const addresses = await task<string[]>("dns.lookup", hostname);
  const found = addresses.map((address) => ({ address, family: address.includes(":") ? 6 : 4 })).filter((one) => !wanted || one.family === wanted);
  if (found.length === 0) throw Object.assign(new Error(`getaddrinfo ENOTFOUND ${hostname}`), { code: "ENOTFOUND", syscall: "getaddrinfo", hostname });
  return all ? found : found[0];
}

export function lookupWithCallback(hostname: string, ...rest: unknown[]): void {
  const done = rest.pop() as (error: unknown, ...found: unknown[]) => void;
  lookup(hostname, rest[0] as Options).then((found) => (Array.isArray(found) ? done(null, found) : done(null, found.address, found.family)), done);
}
Object.defineProperty(lookupWithCallback, Symbol.for("nodejs.util.promisify.custom"), { value: lookup });
