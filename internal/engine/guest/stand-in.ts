import { type Finding, warn } from "./findings.ts";

const standIns = new Map<string, unknown>();

/** Records that the plugin used something that only the real host can give, and returns something inert. */
export function useStandIn(finding: Finding & { standIn: string }): unknown {
  if (!standIns.has(finding.standIn)) {
    standIns.set(finding.standIn, inert());
    warn(finding);
  }
  return standIns.get(finding.standIn);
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
