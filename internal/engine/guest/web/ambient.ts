// Node's globals, reached as a plugin reaches them, so that its replacements (fake timers, say) apply.

interface Ambient {
  process: {
    env: Record<string, string | undefined>;
    pid: number;
    platform: string;
    noDeprecation?: boolean;
    stdout: { isTTY?: boolean };
    stderr: { write(text: string): unknown };
    cwd(): string;
    nextTick(callback: () => void): void;
    emitWarning(warning: string, type: string, code?: string): void;
  };
  performance: { now(): number };
  setTimeout(callback: () => void, milliseconds: number): { unref(): unknown };
}

export const ambient = globalThis as unknown as Ambient;

export type Callback<Result = unknown> = (error?: unknown, result?: Result) => void;

export function nextTick(callback: () => void): void {
  ambient.process.nextTick(callback);
}
