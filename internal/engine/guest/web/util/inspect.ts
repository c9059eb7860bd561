import { defineMembers } from "../../node/members.ts";
import { customInspect } from "../classes.ts";
import { inColumns, layOut } from "./layout.ts";
import { className, type Outline, outlineOf } from "./outline.ts";
import { counted, quote, showPrimitive } from "./show-primitive.ts";
import { colors } from "./terminal.ts";

const defaultOptions = {
  showHidden: false,
  depth: 2 as number | null,
  colors: false,
  customInspect: true,
  maxArrayLength: 100 as number | null,
  maxStringLength: 10_000 as number | null,
  breakLength: 80,
  compact: 3 as number | boolean,
  sorted: false as boolean | ((a: string, b: string) => number),
};

export type InspectOptions = Partial<typeof defaultOptions>;

/** One call of `inspect`. It never colours its output. */
class Inspection {
  #options: typeof defaultOptions;
  #ancestors: object[] = [];
  #circular: object[] = [];
  /** The level of the object opened last, which tells how much is nested inside the one being closed. */
  #lastLevel = 0;

  constructor(options: typeof defaultOptions) {
    this.#options = options;
  }

  get #indent(): number {
    return this.#ancestors.length * 2;
  }

  show(value: unknown): string {
    if (typeof value === "string") return this.#showString(value);
    if (Object(value) !== value) return showPrimitive(value);
    const object = value as object;
    const depth = (this.#options.depth ?? Infinity) - this.#ancestors.length;
    const custom: unknown = this.#options.customInspect && Reflect.get(object, customInspect);
    if (typeof custom === "function" && custom !== inspect && object.constructor?.prototype !== object) {
      const shown: unknown = custom.call(object, depth, { ...this.#options, stylize: String }, inspect);
      if (shown !== object) return typeof shown === "string" ? this.#indented(shown) : this.show(shown);
    }
    if (!this.#ancestors.includes(object)) return this.#showObject(object, depth);
    if (!this.#circular.includes(object)) this.#circular.push(object);
    return `[Circular *${this.#circular.indexOf(object) + 1}]`;
  }

  #indented(text: string): string {
    return text.replaceAll("\n", `\n${" ".repeat(this.#indent)}`);
  }

  #showString(text: string): string {
    const { maxStringLength, breakLength, compact } = this.#options;
    const shown = text.slice(0, maxStringLength ?? Infinity);
    const more = shown.length < text.length ? `... ${counted(text.length - shown.length, "more character")}` : "";
    const long = compact !== true && shown.length > Math.max(16, breakLength - this.#indent - 4);
    return this.#indented((long ? shown.split(/(?<=\n)/) : [shown]).map(quote).join(" +\n  ")) + more;
  }

  #showObject(value: object, depth: number): string {
    const { breakLength, compact, sorted } = this.#options;
    const outline = outlineOf(value);
    const { list } = outline;
    const label = this.#indented(outline.label);
    const keys = this.#keysOf(value, outline);
    if (keys.length === 0 && outline.standsAlone) return label;
    if (depth < 0 && (keys.length > 0 || list?.length || outline.contents?.(() => "").length)) return `[${className(value) ?? "Object: null prototype"}]`;

    const level = this.#ancestors.length;
    if (keys.length > 0 || list?.length || outline.contents) this.#lastLevel = level;
    this.#ancestors.push(value);
    const [items, rest] = list ? this.#itemsOf(list) : [outline.contents?.((item) => this.show(item)) ?? [], []];
    const properties = keys.map((key) => this.#showProperty(value, key));
    this.#ancestors.pop();
    if (sorted) properties.sort(sorted === true ? undefined : sorted);

    const numeric = (): boolean => Array.prototype.every.call(list, (item) => typeof item === "number" || typeof item === "bigint");
    const rows = list && items.length > 6 && typeof compact === "number" ? inColumns(items, numeric(), this.#indent, breakLength) : undefined;
    const reference = this.#circular.includes(value) ? `<ref *${this.#circular.indexOf(value) + 1}>` : "";
    return layOut({
      opening: [reference, label, list ? "[" : "{"].filter(Boolean).join(" "),
      closing: list ? "]" : "}",
      entries: [...(rows ?? items), ...rest, ...properties],
      indent: this.#indent,
      breakLength,
      mayJoin: !rows && !label.includes("\n") && (compact === true || this.#lastLevel - level < Number(compact)),
    });
  }

  #keysOf(value: object, { list, hidden }: Outline): (string | symbol)[] {
    const indexed = list !== undefined || value instanceof String;
    const listed = (key: string | symbol): boolean => this.#options.showHidden || Object.prototype.propertyIsEnumerable.call(value, key);
    const keys = Reflect.ownKeys(value).filter((key) => listed(key) && !(indexed && typeof key === "string" && /^(0|[1-9]\d*)$/.test(key)));
    const inHeading = (key: string | symbol): boolean => value instanceof Error && (key === "name" || key === "message" || key === "stack");
    return [...keys.filter((key) => !inHeading(key)), ...(hidden ?? []).filter((key) => Object.hasOwn(value, key) && !listed(key))];
  }

  #itemsOf(list: ArrayLike<unknown>): [items: string[], rest: string[]] {
    const items: string[] = [];
    let at = 0;
    while (at < list.length && items.length < (this.#options.maxArrayLength ?? Infinity)) {
      const start = at;
      while (at < list.length && !(at in list)) at++;
      items.push(at > start ? `<${counted(at - start, "empty item")}>` : this.show(list[at++]));
    }
    return [items, at < list.length ? [`... ${counted(list.length - at, "more item")}`] : []];
  }

  #showProperty(owner: object, key: string | symbol): string {
    const { get, set, value, enumerable } = Object.getOwnPropertyDescriptor(owner, key) ?? {};
    const shown = get || set ? `[${[get && "Getter", set && "Setter"].filter(Boolean).join("/")}]` : this.show(value);
    const name = key === "__proto__" ? `[${quote(key)}]` : typeof key === "symbol" || /^[a-z_]\w*$/i.test(key) ? String(key) : quote(key);
    return `${enumerable ? name : `[${String(key)}]`}: ${shown}`;
  }
}

export function inspect(value: unknown, options?: InspectOptions | boolean | null, depth?: number | null): string {
  const given = Object.entries(typeof options === "object" && options ? options : { showHidden: options ?? undefined, depth });
  return new Inspection({ ...inspect.defaultOptions, ...Object.fromEntries(given.filter(([, option]) => option !== undefined)) }).show(value);
}

inspect.custom = customInspect;
inspect.defaultOptions = defaultOptions;
defineMembers(inspect, { colors: () => colors });
