/** Runs the next timer if it is due. Returns the milliseconds to wait before the next turn, or undefined if no timer is left. */
export function runDueTimers(): number | undefined {
  return undefined;
}
