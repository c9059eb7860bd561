// Arguments often hold secrets, so a warning names only the program.
import { warn, warnAndRefuse } from "../findings.ts";
import { processFinding } from "../node/confinement.ts";
import { addInertMethods } from "../node/net/inert.ts";
import { Socket } from "../node/net/socket.ts";
import EventEmitter from "./events.ts";

/** A process that never starts, and so never ends. */
export class ChildProcess extends EventEmitter {
  stdin = new Socket();
  stdout = new Socket();
  stderr = new Socket();
  stdio = [this.stdin, this.stdout, this.stderr];
  pid = undefined;
  exitCode = null;
  signalCode = null;
  killed = false;

  kill(): boolean {
    return false;
  }
}
addInertMethods(ChildProcess.prototype, "disconnect ref send unref");

/** The first word of a command line, after any variables that it sets. */
function programOf(command: unknown): string {
  return /^\s*(?:\w+=(?:"[^"]*"|'[^']*'|\S)*\s+)*("[^"]*"|'[^']*'|[^\s=]*)/.exec(String(command))?.[1] ?? "";
}

function named(file: unknown, rest: unknown[]): string {
  return rest.some((options) => (options as { shell?: unknown } | undefined)?.shell) ? programOf(file) : String(file);
}

export function spawn(file: unknown, ...rest: unknown[]): ChildProcess {
  warn(processFinding("run", named(file, rest)));
  return new ChildProcess();
}

export function spawnSync(file: unknown, ...rest: unknown[]): never {
  throw warnAndRefuse(processFinding("run", named(file, rest)));
}

export const exec = (command: unknown): ChildProcess => spawn(programOf(command));
export const execSync = (command: unknown): never => spawnSync(programOf(command));

export { spawn as execFile, spawn as fork, spawnSync as execFileSync };
