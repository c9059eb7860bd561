let listener: (() => void) | undefined;

/** Resolves when nothing is left that would keep a Node process alive. */
export function idle(): Promise<void> {
  return new Promise((resolve) => (listener = resolve));
}

export function isIdleAwaited(): boolean {
  return listener !== undefined;
}

export function announceIdle(): void {
  listener?.();
  listener = undefined;
}
