// Lets Go see which timers a plugin leaves behind, on either engine.
import { call } from "../bridge.ts";
import { hostModule } from "../modules/registry.ts";
import { currentStack } from "../stack.ts";

interface Timer {
  _destroyed: boolean;
  _repeat: number | null;
  hasRef(): boolean;
}

interface AsyncHooks {
  createHook(callbacks: { init(id: number, type: string, trigger: number, resource: Timer): void }): { enable(): void };
}

declare const process: { getBuiltinModule(name: "async_hooks"): AsyncHooks };

const stacks = new Map<Timer, string>();

function note(timer: Timer): void {
  stacks.set(timer, currentStack());
}

export function begin(): void {
  if (call<string>("engine.adapter") === "embedded.ts") return hostModule<typeof import("../node/timers.ts")>("node/timers.ts").observeTimeouts(note);
  const init = (_id: number, type: string, _trigger: number, timer: Timer): void => (type === "Timeout" ? note(timer) : undefined);
  process.getBuiltinModule("async_hooks").createHook({ init }).enable();
}

/** Gives the stack that set each timer since `begin` that is still waiting. A later timer has a higher serial. */
export function pending(): { stack: string; serial: number; repeats: boolean; referenced: boolean }[] {
  return [...stacks].flatMap(([timer, stack], serial) => (timer._destroyed ? [] : [{ stack, serial, repeats: timer._repeat !== null, referenced: timer.hasRef() }]));
}
