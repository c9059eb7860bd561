import { lookup } from "node:dns/promises";

const { SERVER, OTHER, SECURE, CLOSED } = process.env;
const echo = async (init, path = "/echo") => (await fetch(SERVER + path, init)).json();
const sent = async (body, init) => {
  const { headers, body: text } = await echo({ method: "POST", body, ...init });
  return [headers["Content-Type"], headers["Content-Length"], text];
};
const failure = (promise) => promise.then(() => "no failure", (error) => [error.name, error.message, error.cause?.code ?? error.cause?.message]);
const text = (bytes) => new TextDecoder().decode(bytes);

const probes = {
  async response() {
    const response = await fetch(new URL("/echo?a=b c&d=%zz#part", SERVER), { headers: { "X-Name": "value" } });
    const { status, statusText, ok, redirected, type, url } = response;
    const { target, headers } = await response.clone().json();
    const defaults = [headers.Accept, headers["User-Agent"], headers["X-Name"]];
    const before = response.bodyUsed;
    await response.text();
    return [status, statusText, ok, redirected, type, url.slice(SERVER.length), response.headers.getSetCookie(), target, defaults, before, response.bodyUsed];
  },
  statuses: () => Promise.all([204, 404, 500].map((code) => fetch(`${SERVER}/status/${code}`).then(async (r) => [r.ok, r.body === null, await r.text()]))),
  head: async () => (await fetch(`${SERVER}/echo`, { method: "HEAD" })).body,
  bodies: () => Promise.all([sent("é"), sent(new Uint8Array([104, 105])), sent(new URLSearchParams({ a: "b c" })), sent(new Blob(["x"], { type: "a/b" })), sent()]),
  streamedBodies: () => Promise.all([new Blob(["ab"]).stream(), (async function* () { yield Buffer.from("c"); yield Buffer.from("d"); })()].map((body) => sent(body, { duplex: "half" }))),
  async form() {
    const form = new FormData();
    form.append('a"', "1\n2");
    form.append("file", new Blob(["content"], { type: "text/plain" }), "f.txt");
    const [[type], , body] = await sent(form);
    return body.replaceAll(type.split("boundary=")[1], "B");
  },
  request: async () => (await (await fetch(new Request(`${SERVER}/echo`, { method: "PUT", body: "b" }))).json()).body,
  redirects: () => Promise.all([301, 303, 307].map((code) => echo({ method: "POST", body: "b" }, `/status/${code}?to=/echo`).then(({ method, body }) => [method, body]))),
  credentials: () => Promise.all([SERVER, OTHER].map((to) => echo({ headers: { authorization: "t" } }, `/status/302?to=${to}/echo`).then(({ headers }) => headers.Authorization))),
  redirectModes: async () => [
    (await fetch(`${SERVER}/status/302?to=/echo`)).redirected,
    (await fetch(`${SERVER}/status/302?to=/echo`, { redirect: "manual" })).headers.get("location"),
    await failure(fetch(`${SERVER}/status/302?to=/echo`, { redirect: "error" })),
    await failure(fetch(`${SERVER}/status/302?to=%23again`)),
  ],
  gzip: async () => (await fetch(`${SERVER}/gzip`)).text(),
  large: async () => (await (await fetch(`${SERVER}/large`)).blob()).size,
  data: async () => (await fetch("data:text/plain;base64,aGk=")).text(),
  failures: () => Promise.all([CLOSED, SECURE, `${SERVER}/drop`, "nowhere", "ftp://127.0.0.1/"].map((url) => failure(fetch(url)))),
  cutShort: async () => failure((await fetch(`${SERVER}/endless?cut`)).text()),
  timeout: () => failure(fetch(`${SERVER}/silent`, { signal: AbortSignal.timeout(20) })),
  abortedBefore: () => failure(fetch(`${SERVER}/echo`, { signal: AbortSignal.abort() })),
  async abortedWhileReading() {
    const controller = new AbortController();
    const reader = (await fetch(`${SERVER}/endless`, { signal: controller.signal })).body.getReader();
    const first = text((await reader.read()).value);
    controller.abort();
    return [first, await failure(reader.read()), (await fetch(`${SERVER}/hung-up`)).status];
  },
  async leftWhileReading() {
    const { body } = await fetch(`${OTHER}/endless`);
    for await (const part of body) return [text(part)];
  },
  connectionIsFreed: async () => (await fetch(`${OTHER}/hung-up`)).status,
  piped: async () => Array.fromAsync((await fetch(`${SERVER}/gzip`)).body.pipeThrough(new TextDecoderStream())),
  lookup: () => lookup("127.0.0.1", { all: true }),
};

export default (async () => {
  const results = {};
  for (const [name, probe] of Object.entries(probes)) results[name] = await probe();
  return results;
})();
