// api.runtime.channel, from the installed SDK. Each member is loaded when it is first called.
import { call } from "../bridge.ts";
import { refusal } from "../findings.ts";
import { moduleAt } from "../modules/registry.ts";
import type { Fields } from "../plugin/metadata.ts";

let factoryFile: string | undefined;
let installed: Fields | undefined;

/** Throws if the installed SDK lacks a function of the seam. */
export function hasSdk(): boolean {
  return (factoryFile ??= call<string>("sdk.channelFactory")) !== "";
}

/** Calls the member at a path below api.runtime, such as "channel.text.chunkText". */
export function callChannel<Result = unknown>(path: string, ...args: unknown[]): Result {
  if (!hasSdk()) {
    const fix = "Install it with `npm install --save-dev openclaw`, or name it with --sdk.";
    throw refusal({ code: "runtime-unavailable", message: `api.runtime.${path} needs the openclaw package, which is not installed`, fix });
  }
  installed ??= { channel: (moduleAt(factoryFile ?? "").required() as { openclawChannelFactory(): Fields }).openclawChannelFactory() };
  const member = path.split(".").reduce<unknown>((parent, key) => (parent as Fields | undefined)?.[key], installed);
  if (typeof member !== "function") throw new TypeError(`api.runtime.${path} is not a function in the installed openclaw package`);
  return Reflect.apply(member, undefined, args) as Result;
}
