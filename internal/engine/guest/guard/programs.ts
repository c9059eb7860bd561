// Other programs, threads and addons would be outside the guards, so none is started.
import { builtin, process, refusal, replace } from "./replace.ts";

export function refusePrograms(): void {
  const refuse = (action: string): never => {
    throw refusal("EACCES", action);
  };
  // The rest of a command line may hold a secret.
  const refuseProgram = (command: unknown): never => refuse(`start ${String(command).trim().split(/\s/)[0]}`);
  const children = builtin("child_process");
  replace(children.ChildProcess.prototype, "spawn", (_, [options]) => refuseProgram((options as { file: string }).file));
  for (const name of ["execFileSync", "execSync", "spawnSync"]) replace(children, name, (_, [command]) => refuseProgram(command));
  replace(process, "execve", (_, [command]) => refuseProgram(command));
  replace(builtin("worker_threads"), "Worker", () => refuse("start a worker"));
  replace(process, "dlopen", (_, [, file]) => refuse(`load the native addon ${String(file)}`));
  replace(process, "kill", (proceed, args) => (args[0] === process.pid || args[1] === 0 ? proceed(args) : refuse("signal another process")));
}
