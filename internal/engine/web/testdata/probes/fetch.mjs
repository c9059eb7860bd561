import { all, each, table } from "./lib/table.mjs";

export default table({
  headers: () => each([{ B: " 1 ", a: 2 }, [["Set-Cookie", "a"], ["set-cookie", "b"], ["x", "1"], ["X", "2"]], new Headers({ a: "b" }), { "a b": 1 }, { a: "\n1\n2" }], (init) => [...new Headers(init)]),
  bodies: () => Promise.all(["é", null, new URLSearchParams("a=b"), Uint8Array.of(97), new Blob(["b"], { type: "x/y" })].map(async (body) => {
    const response = new Response(body, { status: 404 });
    return [response.ok, response.headers.get("content-type"), String(response.body), await response.text(), response.bodyUsed];
  })),
  json: () => Response.json({ a: 1 }).json(),
  requests: () => all(
    () => each(["method", "url", "redirect", "body"], (name) => new Request("http://a", { method: "post" })[name]),
    () => new Request("http://a", { method: "POST", body: new ReadableStream(), duplex: "half" }).headers.has("content-type"),
    () => new Request("http://a", { method: "POST", body: new ReadableStream() }),
    () => new Request("http://a", { body: "" }),
    () => new Request("/a"),
    () => new Response("", { status: 204 }),
  ),
  pulled: () => {
    let count = 0;
    return Array.fromAsync(new ReadableStream({ pull: (controller) => (count < 3 ? controller.enqueue(count++) : controller.close()) }));
  },
  failed: () => Array.fromAsync(new ReadableStream({ pull: () => Promise.reject(new RangeError()) })),
  cancelled: async () => {
    const log = [];
    const stream = new ReadableStream({ start: (controller) => controller.enqueue(1), cancel: (reason) => log.push(reason) });
    const reader = stream.getReader();
    await reader.cancel("why");
    return [log, (await reader.read()).done, all(() => stream.getReader())];
  },
});
