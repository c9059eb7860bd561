import { call } from "../../bridge.ts";
import { codedError } from "../../node/errors.ts";
import { customInspect, usvString, webInterface } from "../classes.ts";
import { inspect, type InspectOptions } from "../util/inspect.ts";
import { attach, replaceQuery, URLSearchParams } from "./search-params.ts";

const settable = ["protocol", "username", "password", "host", "hostname", "port", "pathname", "search", "hash"] as const;

type Parts = Record<(typeof settable)[number] | "href" | "origin", string>;

function parse(input: unknown, base?: unknown): Parts | null {
  return call("url.parse", { input: String(input), base: base === undefined ? null : String(base) });
}

function parseOrThrow(input: unknown, base?: unknown): Parts {
  const parts = parse(input, base);
  if (parts) return parts;
  throw Object.assign(codedError("ERR_INVALID_URL", "Invalid URL"), { input: String(input) }, base !== undefined && { base: String(base) });
}

export class URL {
  #parts: Parts;
  #searchParams?: URLSearchParams;

  declare protocol: string;
  declare username: string;
  declare password: string;
  declare host: string;
  declare hostname: string;
  declare port: string;
  declare pathname: string;
  declare search: string;
  declare hash: string;

  static {
    for (const part of settable) {
      Object.defineProperty(this.prototype, part, {
        get(this: URL): string {
          return this.#parts[part];
        },
        set(this: URL, value: unknown): void {
          this.#become(this.#with(part, usvString(value)));
        },
        configurable: true,
      });
    }
  }

  constructor(input: unknown, base?: unknown) {
    this.#parts = parseOrThrow(input, base);
  }

  static canParse(input: unknown, base?: unknown): boolean {
    return parse(input, base) !== null;
  }

  static parse(input: unknown, base?: unknown): URL | null {
    return parse(input, base) && new URL(input, base);
  }

  #with(part: string, value: string): Parts {
    return call("url.set", { href: this.#parts.href, part, value });
  }

  #become(parts: Parts): void {
    this.#parts = parts;
    if (this.#searchParams) replaceQuery(this.#searchParams, parts.search);
  }

  get href(): string {
    return this.#parts.href;
  }

  set href(value: unknown) {
    this.#become(parseOrThrow(value));
  }

  get origin(): string {
    return this.#parts.origin;
  }

  get searchParams(): URLSearchParams {
    return (this.#searchParams ??= attach(new URLSearchParams(this.search), (query) => (this.#parts = this.#with("search", query))));
  }

  toString(): string {
    return this.#parts.href;
  }

  toJSON(): string {
    return this.#parts.href;
  }

  [customInspect](_depth: number, options: InspectOptions): string {
    const { hash, ...before } = this.#parts;
    return `URL ${inspect({ ...before, searchParams: this.searchParams, hash }, options)}`;
  }
}

webInterface(URL);
