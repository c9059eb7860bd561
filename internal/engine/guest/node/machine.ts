import { call } from "../bridge.ts";

interface Machine {
  platform: string;
  arch: string;
  execPath: string;
  pid: number;
  ppid: number;
  uid: number;
  gid: number;
  cpus: number;
}

export const machine = call<Machine>("process.describe");

export const isWindows = machine.platform === "win32";

export function cwd(): string {
  return call("process.cwd");
}
