import { call } from "../../bridge.ts";

export type DateMethod = "toLocaleString" | "toLocaleDateString" | "toLocaleTimeString";

// The library puts its work in the global Intl and on the prototypes, and answers every locale as en-US.
// So we take what it made, and put ours back.
const holders = [[globalThis, "Intl"], [Number.prototype, "toLocaleString"], [BigInt.prototype, "toLocaleString"]] as [object, string][];
holders.push(...["toLocaleString", "toLocaleDateString", "toLocaleTimeString"].map((name) => [Date.prototype, name] as [object, string]));
const ours = holders.map(([holder, name]) => Object.getOwnPropertyDescriptor(holder, name) ?? {});
Reflect.deleteProperty(globalThis, "Intl");
call("intl.install");

export const { DateTimeFormat: AmericanDates, NumberFormat: AmericanNumbers } = Intl;
const { toLocaleString, toLocaleDateString, toLocaleTimeString } = Date.prototype;
export const americanDateMethods = { toLocaleString, toLocaleDateString, toLocaleTimeString };

for (const [index, [holder, name]] of holders.entries()) Object.defineProperty(holder, name, ours[index]);
