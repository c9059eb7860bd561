import http from "node:http";
import https from "node:https";
import { Readable } from "node:stream";
import { createGunzip } from "node:zlib";

const { SERVER, SECURE, CERTIFICATE, CLOSED } = process.env;
const { port } = new URL(SERVER);
const read = async (stream) => Buffer.concat(await Array.fromAsync(stream)).toString();
const answer = (request) => new Promise((resolve, reject) => request.on("response", resolve).on("error", reject));
const echo = async (request) => JSON.parse(await read(await answer(request)));
const sent = (request) => echo(request).then(({ method, target, headers, body }) => [method, target, headers["Content-Length"], headers.Authorization, body]);
const failure = (promise) => promise.then(() => "no failure", (error) => error.code);
const status = (request) => answer(request).then((response) => response.resume().statusCode, (error) => error.code);

const probes = {
  async get() {
    const response = await new Promise((resolve) => http.get(`${SERVER}/echo`, resolve));
    const { headers } = JSON.parse(await read(response));
    return [response.statusCode, response.statusMessage, response.headers["set-cookie"], response.complete, headers["User-Agent"]];
  },
  whole: () => sent(http.request({ host: "127.0.0.1", port, path: "/echo?a=%zz", method: "post", auth: "a:b" }).end("é")),
  async inParts() {
    const request = http.request(`${SERVER}/echo`, { method: "PUT", headers: { "Content-Length": 2 } });
    request.write("a");
    setTimeout(() => request.end("b"), 5);
    return sent(request);
  },
  piped: async () => (await echo(Readable.from(["a", "b"]).pipe(http.request(`${SERVER}/echo`, { method: "POST" })))).body,
  throughProxy: async () => (await echo(http.get({ host: "127.0.0.1", port, path: `${CLOSED}/echo` }))).target === `${CLOSED}/echo`,
  redirect: () => status(http.get(`${SERVER}/status/302?to=/echo`)),
  gzip: async () => read((await answer(http.get(`${SERVER}/gzip`))).pipe(createGunzip())),
  large: async () => (await read(await answer(http.get(`${SERVER}/large`)))).length,
  lookup: () => status(http.get(`http://pinned.invalid:${port}/echo`, { lookup: (_name, _options, done) => done(null, [{ address: "127.0.0.1", family: 4 }]) })),
  tls: () => Promise.all([{}, { ca: CERTIFICATE }, { agent: new https.Agent({ rejectUnauthorized: false }) }].map((options) => status(https.get(`${SECURE}/echo`, options)))),
  failures: () => Promise.all([CLOSED, `${SERVER}/drop`].map((url) => status(http.get(url)))),
  cutShort: async () => failure(read(await answer(http.get(`${SERVER}/endless?cut`)))),
  timeout() {
    const request = http.get(`${SERVER}/silent`, { timeout: 20 });
    return status(request.on("timeout", () => request.destroy()));
  },
  signal: () => status(http.get(`${SERVER}/silent`, { signal: AbortSignal.timeout(20) })),
};

export default (async () => {
  const results = {};
  for (const [name, probe] of Object.entries(probes)) results[name] = await probe();
  return results;
})();
