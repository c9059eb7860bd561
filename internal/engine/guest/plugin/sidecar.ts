import type { LoadEntry } from "./metadata.ts";

let load: LoadEntry | undefined;

/** Each engine has its own way to load a file, which the SDK's helpers reach through here. */
export function setSidecarLoader(loader: LoadEntry): void {
  load = loader;
}

export function loadSidecar(file: string): unknown {
  return load?.(file);
}
