import querystring from "node:querystring";
import url, { fileURLToPath, pathToFileURL } from "node:url";
import { all, each, table } from "./lib/table.mjs";

const parts = ["href", "origin", "protocol", "username", "password", "host", "hostname", "port", "pathname", "search", "hash"];
const inputs = ["HTTPS://u:p@Example.COM:443/a/../b c?q=é '#h `", "http://[::1]:81", "http://0x7f.1", "https://bücher.example/ü", "file:///C|/a", "mailto:a@b", "blob:https://a.b/c", "x://h/^|{}", "http://a/?#", " http://a\t/b\\c ", "http://a/%zz%2e/%2E%2e/", "data:text/plain,a b ?c", "ws://faß.de", "http://a_b.c", "http://", "http://a:99999", "/a", "", "http://a b", "http://xn--", "http://a:0", "http://1.2.3.4.5"];

export default table({
  parse: () => each(inputs, (input) => parts.map((part) => new URL(input)[part]).join(" ")),
  relative: () => each([["../x", "http://a/b/c/d"], ["//h", "https://a"], ["", "http://a/b?c#d"], ["a", "mailto:b"], ["http://a", ""], ["./a b", "file:///x/y.ts"], ["^", "http://a"]], (args) => [URL.canParse(...args), URL.parse(...args)]),
  setters: () => each([["protocol", "wss"], ["protocol", "x"], ["username", "a@"], ["password", ""], ["host", "b:1"], ["host", "a b"], ["hostname", "c"], ["hostname", "c:2"], ["port", "80"], ["port", "x"], ["port", ""], ["port", 9], ["pathname", "a?b#"], ["pathname", ""], ["search", "?a b#"], ["search", ""], ["search", "?"], ["hash", "x y"], ["hash", ""], ["href", "a:b"], ["href", "bad"]], ([part, value]) => Object.assign(new URL("http://u:p@h:8/p?q#f"), { [part]: value }).href),
  linked: () => {
    const address = new URL("http://a/?x=a%20b");
    const { searchParams } = address;
    searchParams.append("y", "é&~*");
    const first = address.href;
    address.search = "z=1";
    const second = [...searchParams];
    searchParams.delete("z");
    return [first, second, address.href, JSON.stringify({ address }), Object.keys(address), Object.prototype.toString.call(address)];
  },
  params: () => each(["?a=1&&b&=c&d=%zz+%C3%A9%ff&a=2=3", { a: 1, b: [1, 2] }, [["a", "b"]], new Map([[1, 2]]), [["a"]], undefined, null], (init) => [[...new URLSearchParams(init)], String(new URLSearchParams(init))]),
  paramChanges: () => {
    const params = new URLSearchParams("b=1&a=2&b=3&c=4&c=5");
    params.set("b", 9);
    params.delete("c", "4");
    params.sort();
    return [String(params), params.size, params.get("x"), params.getAll("c"), params.has("a", "3"), [...params.keys()], [...params.values()]];
  },
  toPath: () => each(["file:///a%20b/%C3%A9", "file:///C:/a/b", "file://host/share/a", "file:///a%2Fb", "file:///C:/a%5Cb", "http://a/", 1], (input) => each([false, true], (windows) => fileURLToPath(input, { windows }))),
  toURL: () => [each(["/a b/é#?%\\\n[]^|~{}", "/a/../b/", "/"], (path) => pathToFileURL(path, { windows: false })), each(["C:\\a b\\", "c:/a/../b", "\\\\host\\share\\a", "\\\\?\\C:\\a", "\\\\?\\UNC\\host\\share\\a"], (path) => pathToFileURL(path, { windows: true }))],
  format: () => all(() => url.format(new URL("http://u:p@a/b?c#d"), { auth: false, fragment: false }), () => url.format({ protocol: "https", hostname: "::1", port: 1, pathname: "a?", query: { b: [1, 2] }, hash: "h", auth: "u:p w" }), () => url.format({ pathname: "/a", search: "b" }), () => url.format({ protocol: "file", pathname: "/a" }), () => url.format("HTTP://a")),
  legacy: () => each(["http://u%40:p@Host:80/a b?c=d'#e", "/a/b?c={1}", "a/b", "//h/p", "https://[::1]:8", "mailto:a@b.c", "file:///a/b", "redis://h:1", "localhost:3000", "http://bücher.example?x", "", "http:/a", "http://a\\b"], (input) => ({ ...url.parse(input) })),
  legacyQuery: () => [url.parse("/a?b=1&b=2", true).query, url.parse("/a", true).query],
  resolve: () => each(["../x?y", "/z", "http://b", "#h", ""], (to) => url.resolve("http://a:81/b/c/d?e", to)),
  domains: () => [url.domainToASCII("Bücher.example"), url.domainToUnicode("xn--bcher-kva.example"), url.domainToASCII("a b"), { ...url.urlToHttpOptions(new URL("http://u:p@[::1]:8/a?b")) }],
  querystring: () => [querystring.parse("a=1&a=2&b&c=%zz+x&&=d"), querystring.parse("a:1;b:2", ";", ":"), querystring.stringify({ a: [1, 2], "b c": "é!", d: null, e: {}, f: [], g: NaN }), querystring.unescape("a+%41")],
});
