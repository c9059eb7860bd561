export function register(_request: object, _load: unknown): void {}
