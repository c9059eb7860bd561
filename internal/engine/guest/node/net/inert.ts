/** Adds methods that do nothing and return their object. Spaces separate the names. */
export function addInertMethods<Target extends object>(target: Target, names: string): Target {
  function value(this: object): object {
    return this;
  }
  for (const name of names.split(" ")) Object.defineProperty(target, name, { value, writable: true, configurable: true });
  return target;
}

/** Where the arguments of `connect` or `listen` lead: a port and a host, a socket's path, or options with those. */
export function targetOf([first, second]: unknown[], defaultHost: string): string {
  const isPath = typeof first === "string" && Number.isNaN(Number(first));
  const listed = isPath ? { path: first } : { port: typeof first === "function" ? 0 : first, host: typeof second === "string" ? second : undefined };
  const { path, host, address, port } = (typeof first === "object" && first ? first : listed) as Record<string, string | undefined>;
  return port == null && path ? path : `${host ?? address ?? defaultHost}:${port ?? 0}`;
}
