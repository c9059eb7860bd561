import { call } from "../bridge.ts";
import { env } from "../node/env.ts";
import { isWindows, machine as current } from "../node/machine.ts";
import { unsupported } from "../node/unsupported.ts";

interface User {
  Username: string;
  HomeDir: string;
}

export const EOL = isWindows ? "\r\n" : "\n";
export const devNull = isWindows ? "\\\\.\\nul" : "/dev/null";

export const platform = (): string => current.platform;
export const arch = (): string => current.arch;
export const availableParallelism = (): number => current.cpus;
export const hostname = (): string => call("os.hostname");
export const endianness = (): string => (new Uint8Array(Uint16Array.of(1).buffer)[0] === 1 ? "LE" : "BE");

function fromKernel(name: string): () => unknown {
  return () => {
    const value = call<Record<string, unknown>>("os.kernel")[name];
    if (value === undefined) throw unsupported(`node:os.${name}`);
    return value;
  };
}

export const [type, release, version, machine, totalmem] = ["type", "release", "version", "machine", "totalmem"].map(fromKernel);

export function homedir(): string {
  return (isWindows ? env.USERPROFILE : env.HOME) ?? call<User>("os.user").HomeDir;
}

export function tmpdir(): string {
  if (isWindows) return (env.TEMP || env.TMP || `${env.SystemRoot || env.windir}\\temp`).replace(/([^:])\\$/, "$1");
  return (env.TMPDIR || env.TMP || env.TEMP || "/tmp").replace(/(.)\/$/, "$1");
}

export function userInfo(): object {
  const { Username, HomeDir } = call<User>("os.user");
  return { uid: current.uid, gid: current.gid, username: Username.split("\\").at(-1), homedir: HomeDir, shell: isWindows ? null : (env.SHELL ?? null) };
}

/** Only the count is known. The rest is what Node gives for a processor that tells nothing. */
export function cpus(): object[] {
  return Array.from({ length: current.cpus }, () => ({ model: "unknown", speed: 0, times: { user: 0, nice: 0, sys: 0, idle: 0, irq: 0 } }));
}
