import { codedError } from "../../node/errors.ts";
import { customInspect, usvString, webInterface } from "../classes.ts";
import { quote } from "../util/show-primitive.ts";
import { cut, percentDecode, percentEncode } from "./percent.ts";

type Pair = [name: string, value: string];

function parseQuery(query: string): Pair[] {
  const fields = query.replace(/^\?/, "").replaceAll("+", " ").split("&");
  return fields.filter(Boolean).map((field) => cut(field, "=").map(percentDecode) as Pair);
}

function encode(text: string): string {
  return percentEncode(encodeURIComponent(text), /[!'()~]/g).replaceAll("%20", "+");
}

function toPair(given: unknown): Pair {
  const pair = typeof given === "object" && given && Symbol.iterator in given ? [...(given as Iterable<unknown>)] : [];
  if (pair.length !== 2) throw codedError("ERR_INVALID_TUPLE", "Each query pair must be an iterable [name, value] tuple");
  return pair.map(usvString) as Pair;
}

/** Has the parameters report each change to the URL that owns them. */
export let attach: (params: URLSearchParams, changed: (query: string) => void) => URLSearchParams;
export let replaceQuery: (params: URLSearchParams, query: string) => void;

export class URLSearchParams {
  #pairs: Pair[];
  #changed?: (query: string) => void;

  static {
    attach = (params, changed): URLSearchParams => ((params.#changed = changed), params);
    replaceQuery = (params, query): void => void (params.#pairs = parseQuery(query));
  }

  constructor(init?: unknown) {
    if (typeof init !== "object" || init === null) this.#pairs = parseQuery(usvString(init ?? ""));
    else this.#pairs = (Symbol.iterator in init ? [...(init as Iterable<unknown>)] : Object.entries(init)).map(toPair);
  }

  #update(pairs: Pair[]): void {
    this.#pairs = pairs;
    this.#changed?.(this.toString());
  }

  #matching(name: unknown, value?: unknown): Pair[] {
    const [wantedName, wantedValue] = [usvString(name), usvString(value)];
    return this.#pairs.filter((pair) => pair[0] === wantedName && (value === undefined || pair[1] === wantedValue));
  }

  get size(): number {
    return this.#pairs.length;
  }

  append(name: unknown, value: unknown): void {
    this.#update([...this.#pairs, toPair([name, value])]);
  }

  delete(name: unknown, value?: unknown): void {
    const unwanted = this.#matching(name, value);
    this.#update(this.#pairs.filter((pair) => !unwanted.includes(pair)));
  }

  get(name: unknown): string | null {
    return this.#matching(name)[0]?.[1] ?? null;
  }

  getAll(name: unknown): string[] {
    return this.#matching(name).map(([, value]) => value);
  }

  has(name: unknown, value?: unknown): boolean {
    return this.#matching(name, value).length > 0;
  }

  set(name: unknown, value: unknown): void {
    const [first, ...others] = this.#matching(name);
    if (!first) return this.append(name, value);
    first[1] = usvString(value);
    this.#update(this.#pairs.filter((pair) => !others.includes(pair)));
  }

  sort(): void {
    this.#update(this.#pairs.toSorted(([a], [b]) => (a < b ? -1 : Number(a > b))));
  }

  forEach(visit: (value: string, name: string, params: this) => void, receiver?: unknown): void {
    for (const [name, value] of this.#entries()) visit.call(receiver, value, name, this);
  }

  entries(): Generator<Pair> {
    return this.#entries();
  }

  /** A subclass may build its `entries` on `keys`, as the headers of node-fetch do. */
  *#entries(): Generator<Pair> {
    for (let at = 0; at < this.#pairs.length; at++) yield [...this.#pairs[at]];
  }

  keys(): IteratorObject<string> {
    return this.#entries().map(([name]) => name);
  }

  values(): IteratorObject<string> {
    return this.#entries().map(([, value]) => value);
  }

  [Symbol.iterator](): Generator<Pair> {
    return this.#entries();
  }

  toString(): string {
    return this.#pairs.map((pair) => pair.map(encode).join("=")).join("&");
  }

  [customInspect](depth: number): string {
    if (depth < 0) return "[Object]";
    return `URLSearchParams {${this.#pairs.map((pair) => ` ${pair.map(quote).join(" => ")}`).join()}${this.size ? " " : ""}}`;
  }
}

webInterface(URLSearchParams);
