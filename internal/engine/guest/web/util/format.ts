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

/** Whether an object turns into a string by anything but a method of the language's own classes. */
function hasOwnText(value: object): boolean {
  for (let at: object | null = value; at; at = Object.getPrototypeOf(at) as object | null) {
    if (["toString", Symbol.toPrimitive].some((key) => Object.hasOwn(at as object, key) && typeof Reflect.get(value, key) === "function")) {
      return at === value || !/^(Object|Array|Number|Boolean|String|Symbol|BigInt|Date|RegExp|Error)$/.test(at.constructor?.name);
    }
  }
  return false;
}

function asString(value: unknown, options: InspectOptions): string {
  if (typeof value === "number" || typeof value === "bigint") return showPrimitive(value);
  if (typeof value !== "object" || value === null) return String(value);
  return hasOwnText(value) ? String(value) : inspect(value, { ...options, depth: 0 });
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
