import { defineToolPlugin } from "openclaw/plugin-sdk/tool-plugin";

const endpoint = new URL("../v2/séarch?q=a b#top", "HTTPS://Bücher.example:443/api/v1/");
endpoint.searchParams.set("lang", "de&fr");

const base = { limits: { rows: 10 }, kinds: new Set(["a", "b"]), since: new Date(Date.UTC(2020, 1, 29)) };
const copy = structuredClone(base);
copy.limits.rows = 20;

const controller = new AbortController();
controller.abort();

const facts = {
  url: [endpoint.href, endpoint.origin, endpoint.pathname, URL.canParse("nowhere")],
  query: new URLSearchParams({ tag: "a+b", note: "x y" }).toString(),
  clone: [base.limits.rows, copy.limits.rows, [...copy.kinds], copy.since.toISOString()],
  groups: { ...Object.groupBy([1, 2, 3], (n) => (n % 2 ? "odd" : "even")) },
  aborted: controller.signal.aborted,
  available: [typeof fetch, typeof performance.now(), typeof queueMicrotask],
};

export default defineToolPlugin({
  id: "web-globals",
  name: "Web Globals",
  description: "A test plugin.",
  configSchema: { type: "object", default: facts },
  tools: (tool) => [tool({ name: "ping", description: "Answer.", parameters: { type: "object" }, execute: () => "pong" })],
});
