/** What a plugin prints is collected, so it never has a terminal. */
export function isatty(): boolean {
  return false;
}
