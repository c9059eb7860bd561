type Options = string | { pluginId: string; errorMessage: string } | { key: string; errorMessage: string };

interface RuntimeStore {
  setRuntime(runtime: unknown): void;
  clearRuntime(): void;
  tryGetRuntime(): unknown;
  getRuntime(): unknown;
}

/** Stores that have the same name share their runtime, so that an entry and its sidecars agree. */
const runtimes = new Map<string | symbol, unknown>();

function keyOf(options: Options): string | symbol {
  if (typeof options === "string") return Symbol(options);
  if ("key" in options) return options.key;
  if (options.pluginId.trim() === "") throw new Error("createPluginRuntimeStore: pluginId must not be empty");
  return `plugin-runtime:${options.pluginId.trim()}`;
}

export function createPluginRuntimeStore(options: Options): RuntimeStore {
  const key = keyOf(options);
  const tryGetRuntime = (): unknown => runtimes.get(key) ?? null;
  return {
    setRuntime: (runtime): void => void runtimes.set(key, runtime),
    clearRuntime: (): void => void runtimes.delete(key),
    tryGetRuntime,
    getRuntime(): unknown {
      if (tryGetRuntime() === null) throw new Error(typeof options === "string" ? options : options.errorMessage);
      return tryGetRuntime();
    },
  };
}
