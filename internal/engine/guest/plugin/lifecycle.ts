interface Controller {
  signal: unknown;
  abort(): void;
}

const disposers = new Set<() => unknown>();
let controller: Controller | undefined;

export let registrationOpen = true;

export function setRegistrationOpen(isOpen: boolean): void {
  registrationOpen = isOpen;
}

export function onDispose(disposer: () => unknown): () => void {
  disposers.add(disposer);
  return () => void disposers.delete(disposer);
}

export function signal(): unknown {
  controller ??= new (Reflect.get(globalThis, "AbortController") as new () => Controller)();
  return controller.signal;
}

/** Go calls this before it unloads the plugin. */
export async function dispose(): Promise<void> {
  controller?.abort();
  await Promise.all([...disposers].toReversed().map(async (disposer) => disposer()));
}
