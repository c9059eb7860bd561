const running = new Set<Promise<unknown>>();

export async function runDetachedWebhookWork(run: () => unknown): Promise<unknown> {
  const work = Promise.resolve().then(run);
  running.add(work);
  try {
    return await work;
  } finally {
    running.delete(work);
  }
}

/** Go awaits this before it stops a plugin. Work may start more work. */
export async function finished(): Promise<void> {
  if (running.size > 0) await Promise.allSettled(running).then(finished);
}
