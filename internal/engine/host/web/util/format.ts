import { inspect, type InspectOptions } from "./inspect.ts";
import { showPrimitive } from "./show-primitive.ts";

function asNumber(value: unknown, convert: (text: string) => number): string {
  return showPrimitive(typeof value === "symbol" ? NaN : convert(value as string));
}

function asJSON(value: unknown): string {
  try {
    return String(JSON.stringify(value));
  } catch (error) {
    if (error instanceof TypeError && error.message.includes("circular")) return "[Circular]";
    throw error;
  }
}

function asString(value: unknown, options: InspectOptions): string {
  if (typeof value === "number" || typeof value === "bigint") return showPrimitive(value);
  if (typeof value !== "object" || value === null) return String(value);
  const written = [value.toString, Reflect.get(value, Symbol.toPrimitive)].some((method) => method && !String(method).includes("[native code]"));
  return written ? String(value) : inspect(value, { ...options, depth: 0 });
}

const placeholders: Record<string, (value: unknown, options: InspectOptions) => string> = {
  s: asString,
  d: (value) => (typeof value === "bigint" ? showPrimitive(value) : asNumber(value, Number)),
  i: (value) => (typeof value === "bigint" ? showPrimitive(value) : asNumber(value, parseInt)),
  f: (value) => asNumber(value, parseFloat),
  j: asJSON,
  o: (value, options) => inspect(value, { ...options, showHidden: true, depth: 4 }),
  O: (value, options) => inspect(value, options),
  c: () => "",
};

export function formatWithOptions(options: InspectOptions, ...values: unknown[]): string {
  const [template] = values;
  if (typeof template === "string" && values.length > 1) {
    values[0] = template.replace(/%([sdifjoOc%])/g, (whole, letter: string) => {
      if (letter === "%") return letter;
      return values.length > 1 ? placeholders[letter](values.splice(1, 1)[0], options) : whole;
    });
  }
  return values.map((value) => (typeof value === "string" ? value : inspect(value, options))).join(" ");
}

export function format(...values: unknown[]): string {
  return formatWithOptions({}, ...values);
}
