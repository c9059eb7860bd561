// Node's own URL objects, from before the WHATWG's.
import { call } from "../../bridge.ts";
import { parse as parseQuery, stringify } from "../../builtins/querystring.ts";
import { checkString, refuseOptions } from "../../node/arguments.ts";
import { unsupported } from "../../node/unsupported.ts";
import { percentEncode } from "./percent.ts";
import { URL } from "./url.ts";

const schemeWithSlashes = /^(https?|ftp|gopher|file|wss?):$/;

export class Url {
  protocol: string | null = null;
  slashes: boolean | null = null;
  auth: string | null = null;
  host: string | null = null;
  port: string | null = null;
  hostname: string | null = null;
  hash: string | null = null;
  search: string | null = null;
  query: string | object | null = null;
  pathname: string | null = null;
  path: string | null = null;
  href: string | null = null;

  format(): string {
    return format(this);
  }
}

function readAuthority(url: Url, authority: string): void {
  const [whole, auth, hostname, port] = /^(?:(.*)@)?(\[[\da-f:.]+\]|[\w.+\-\P{ASCII}]*)(?::(\d*))?$/iv.exec(authority) ?? [];
  // Node mends such hosts in ways that follow no rule.
  if (whole === undefined) throw unsupported("node:url.parse of a malformed host");
  const name = /\P{ASCII}/u.test(hostname) ? domainToASCII(hostname) : hostname.toLowerCase();
  url.auth = auth === undefined ? null : decodeURIComponent(auth);
  url.host = port ? `${name}:${port}` : name;
  url.port = port || null;
  url.hostname = name.replace(/^\[|\]$/g, "");
}

export function parse(input: string | Url, withQueryObject = false, slashesDenoteHost = false): Url {
  if (input instanceof Url) return input;
  checkString(input, "url");
  const url = new Url();
  const escape = (text: string): string => percentEncode(text, /[\t\n\r "'<>\\^`{|}]/g);
  const [, protocol, hierarchy, search, hash] = /^([a-z\d.+-]+:)?([^?#]*)(\?[^#]*)?(#.*)?$/is.exec(input.trim()) as (string | undefined)[];
  if (/^javascript:$/i.test(protocol ?? "")) throw unsupported("node:url.parse of a javascript: URL");
  let path = hierarchy?.replaceAll("\\", "/") ?? "";
  url.protocol = protocol?.toLowerCase() ?? null;
  const needsSlashes = schemeWithSlashes.test(url.protocol ?? "");
  if (path.startsWith("//") && (protocol || slashesDenoteHost || /^\/\/[^@/]+@[^@/]+/.test(path))) [url.slashes, path] = [true, path.slice(2)];
  if (url.slashes || (protocol && !needsSlashes)) {
    const [authority] = path.split("/", 1);
    readAuthority(url, authority);
    path = path.slice(authority.length);
  }
  // A bare path is left as it was written.
  const bare = !protocol && !slashesDenoteHost && !hash && /^\/[^\s@]*$/.test(input.trim());
  const tidy = bare ? String : escape;
  url.hash = hash ? escape(hash) : null;
  url.search = search ? tidy(search) : null;
  url.query = withQueryObject ? parseQuery(url.search?.slice(1)) : (url.search?.slice(1) ?? null);
  url.pathname = tidy(path) || (needsSlashes && url.hostname ? "/" : null);
  url.path = (url.pathname ?? "") + (url.search ?? "") || null;
  url.href = format(url);
  return url;
}

function formatStandard(url: URL, options: { auth?: boolean; fragment?: boolean; search?: boolean } = {}): string {
  refuseOptions("node:url.format", options, ["unicode"]);
  const dropped = [!(options.auth ?? true) && { username: "", password: "" }, !(options.fragment ?? true) && { hash: "" }, !(options.search ?? true) && { search: "" }];
  return (Object.assign(new URL(url), ...dropped) as URL).href;
}

export function format(given: string | URL | Partial<Url>, options?: object): string {
  if (given instanceof URL) return formatStandard(given, options);
  const url = typeof given === "string" ? parse(given) : given;
  const startingWith = (mark: string, text?: string | null): string => (!text || text.startsWith(mark) ? (text ?? "") : mark + text);
  const protocol = url.protocol?.replace(/([^:])$/, "$1:") ?? "";
  const hostname = url.hostname?.replace(/^[^[].*:.*$|^:.*$/, "[$&]");
  const host = url.host || (hostname ? hostname + (url.port ? `:${url.port}` : "") : "");
  const authority = host && url.auth ? `${encodeURIComponent(url.auth).replaceAll("%3A", ":")}@${host}` : host;
  const slashes = url.slashes || (schemeWithSlashes.test(protocol) && (host || protocol === "file:"));
  const path = percentEncode(url.pathname ?? "", /[#?]/g);
  const search = url.search || (typeof url.query === "object" ? stringify(url.query) : "");
  const location = slashes ? `//${authority}${url.slashes || host ? startingWith("/", path) : path}` : authority + path;
  return protocol + location + startingWith("?", search.replaceAll("#", "%23")) + startingWith("#", url.hash);
}

export function resolve(from: string, to: string): string {
  // The two kinds of URL resolve alike only when nothing needs escaping or mending.
  const plain = /^(https?:\/\/[a-z][a-z\d.-]*(?::(?!80\b|443\b)\d+)?(?=[/?#]|$))?(?!\/\/)[\w./?#=&~+,;-]*$/;
  if (!from.startsWith("http") || !plain.test(from) || !plain.test(to) || !URL.canParse(from)) throw unsupported("node:url.resolve of anything but plain HTTP URLs");
  return new URL(to, from).href;
}

export function domainToASCII(domain: string): string {
  return URL.parse(`ws://${domain}`)?.hostname ?? "";
}

export function domainToUnicode(domain: string): string {
  return call("url.unicodeDomain", domainToASCII(domain));
}

export function urlToHttpOptions(url: URL): object {
  const { protocol, hostname, hash, search, pathname, href, port, username, password } = url;
  const auth = (username || password) && { auth: `${decodeURIComponent(username)}:${decodeURIComponent(password)}` };
  const options = { protocol, hostname: hostname.replace(/^\[|\]$/g, ""), hash, search, pathname, path: pathname + search, href };
  return Object.assign(Object.create(null) as object, options, port && { port: Number(port) }, auth);
}
