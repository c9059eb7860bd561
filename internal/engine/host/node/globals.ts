export function installGlobals(): void {}
