export function installWebGlobals(): void {}
