import { cut, percentDecode } from "../web/url/percent.ts";

type Query = Record<string, string | string[] | undefined>;

export function escape(text: unknown): string {
  return encodeURIComponent(String(text));
}

export function unescape(text: unknown): string {
  return percentDecode(String(text));
}

export function parse(
  text: unknown,
  separator?: string | null,
  equals?: string | null,
  options?: { maxKeys?: number; decodeURIComponent?: (text: string) => string },
): Query {
  const query = Object.create(null) as Query;
  if (typeof text !== "string") return query;
  const { maxKeys = 1000, decodeURIComponent: decode = unescape } = options ?? {};
  for (const field of text.split(separator || "&", maxKeys > 0 && maxKeys < Infinity ? maxKeys : undefined).filter(Boolean)) {
    const [name, value] = cut(field, equals || "=").map((part) => decode(part.replaceAll("+", "%20")));
    const earlier = query[name];
    query[name] = earlier === undefined ? value : [earlier, value].flat();
  }
  return query;
}

export function stringify(query: unknown, separator?: string | null, equals?: string | null, options?: { encodeURIComponent?: (text: string) => string }): string {
  if (typeof query !== "object" || query === null) return "";
  const encode = options?.encodeURIComponent ?? escape;
  const asText = (value: unknown): string => (["string", "bigint", "boolean"].includes(typeof value) || Number.isFinite(value) ? String(value) : "");
  return Object.entries(query)
    .flatMap(([name, values]) => [values].flat().map((value) => encode(name) + (equals || "=") + encode(asText(value))))
    .join(separator || "&");
}

export { parse as decode, stringify as encode };
