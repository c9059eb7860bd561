type Listener = (event: unknown) => void;

const listeners = new Set<Listener>();

export function onAgentEvent(listener: Listener): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** Go calls this with each event that a plugin emits. */
export function deliver(event: unknown): void {
  for (const listener of listeners) listener(event);
}
