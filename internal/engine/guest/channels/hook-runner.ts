// The SDK's global hook runner. Go fires each hook, across all plugins.
import { callService } from "../live/services.ts";
import type { Fields } from "../plugin/metadata.ts";

const running = new Set<Promise<unknown>>();

export function hasGlobalHooks(hook: string): boolean {
  return callService("channels.hasHooks", hook) === true;
}

export async function fire(hook: string, event: unknown, context: unknown): Promise<Fields | undefined> {
  const fired = callService("channels.fire", hook, event, context) as Promise<Fields | null>;
  running.add(fired);
  try {
    return (await fired) ?? undefined;
  } finally {
    running.delete(fired);
  }
}

/** The SDK does not wait for message_sent, and the next reply's hooks must not overtake it. */
export async function hooksSettled(): Promise<void> {
  await Promise.allSettled(running);
}

/** runMessageSending fires message_sending, and so on. */
const runner = new Proxy({ hasHooks: hasGlobalHooks } as Fields, {
  get(members, key): unknown {
    if (typeof key !== "string" || !/^run[A-Z]/.test(key)) return Reflect.get(members, key);
    const hook = key.replaceAll(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`).slice("run_".length);
    return (event: unknown, context: unknown): unknown => fire(hook, event, context);
  },
});

export function getGlobalHookRunner(): Fields {
  return runner;
}
