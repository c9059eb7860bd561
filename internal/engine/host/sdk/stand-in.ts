import { warn } from "../findings.ts";

const standIns = new Map<string, unknown>();

/** Records that the plugin used a name that only the real SDK can give, and returns something inert. */
export function readStandIn(subpath: string, name: string): unknown {
  const standIn = `openclaw/plugin-sdk/${subpath}#${name}`;
  if (!standIns.has(standIn)) {
    standIns.set(standIn, inert());
    warn({
      code: "sdk-stand-in",
      message: `${name} from openclaw/plugin-sdk/${subpath} is not in the built-in SDK, so a stand-in was used`,
      fix: "Install the real one with `npm install --save-dev openclaw`, or name it with --sdk.",
      standIn,
    });
  }
  return standIns.get(standIn);
}

/** Can be called, constructed, extended, iterated and read to any depth. */
function inert(): unknown {
  const members = new Map<PropertyKey, unknown>([
    ["then", undefined],
    ["toJSON", (): null => null],
    [Symbol.toPrimitive, (): string => ""],
    [Symbol.iterator, (): Iterator<never> => [].values()],
  ]);
  return new Proxy(function (): void {}, {
    get(target, key): unknown {
      if (key === "prototype") return target.prototype as unknown;
      if (typeof key === "string" && !members.has(key)) members.set(key, inert());
      return members.get(key);
    },
    apply: inert,
    construct: (target, args, newTarget): object =>
      newTarget.prototype === target.prototype ? (inert() as object) : (Reflect.construct(target, args, newTarget) as object),
  });
}
