// What a plugin looks for while it loads, which tells Go what else to try and what to blame.
import { call } from "../bridge.ts";
import { currentStack } from "../stack.ts";
import type { Fields } from "./metadata.ts";

const maxNames = 100;

const reads = { settings: false, hostConfig: false, variables: [] as string[], madeUp: [] as string[], members: [] as { name: string; stack: string }[] };
/** The members of the API that differ between modes, until they are first read. */
const modalMembers = new Set(["registrationMode", "runtime"]);
let reported = false;

function note(names: string[], name: string): void {
  if (names.length < maxNames && !names.includes(name)) names.push(name);
}

export function noteAbsentVariable(name: string | symbol): undefined {
  if (typeof name === "string") note(reads.variables, name);
}

/** Notes a read of the API's member, if it is a config, differs between modes or does not exist. */
export function noteMember(api: Fields, name: string): void {
  if (modalMembers.delete(name)) call("gateway.modalRead", name);
  if (reported) return;
  if (name === "pluginConfig") reads.settings = true;
  else if (!(name in api) && reads.members.length < maxNames) reads.members.push({ name, stack: currentStack() });
}

export function noteHostConfig(): void {
  reads.hostConfig = true;
}

/** Lets Go make up the settings that the plugin reads and its schema does not describe. */
export function withMadeUpSettings(config: Fields): Fields {
  return new Proxy(config, {
    get(target, key): unknown {
      if (typeof key === "symbol" || key in target) return target[key];
      const value = call<string>("gateway.makeUp", key);
      if (value) note(reads.madeUp, key);
      return value || undefined;
    },
  });
}

/** What a running plugin has looked for so far. */
export function currentReads(): object {
  return reads;
}

export function reportReads(): void {
  reported = true;
  call("gateway.reads", reads);
}
