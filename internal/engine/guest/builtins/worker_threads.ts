export { Worker } from "../node/worker.ts";

const environmentData = new Map<unknown, unknown>();

export const getEnvironmentData = (key: unknown): unknown => environmentData.get(key);
export const setEnvironmentData = (key: unknown, value: unknown): void => void environmentData.set(key, value);

/** There is no other thread that a value could be sent to. */
export function markAsUntransferable(): void {}

export { markAsUntransferable as markAsUncloneable };
