import { createHash } from "node:crypto";
import { Readable } from "node:stream";
import { beginWebhookRequestPipelineOrReject, readJsonWebhookBodyOrReject, runDetachedWebhookWork } from "openclaw/plugin-sdk/webhook-request-guards";

export function addRoutes(api) {
  const route = (path, handler, options) => api.registerHttpRoute({ path, auth: "plugin", handler, ...options });
  const says = (text) => (req, res) => void res.end(`${text} ${req.method} ${req.url}`);

  route("/served/private", says("private"), { auth: "gateway" });
  route("/api/channels/served", says("channel"));
  route("/served/open", says("open"));
  route("/served/tree", says("tree"), { match: "prefix" });
  route("/served/tree/branch", (req, res) => (req.url.endsWith("pass") ? false : says("branch")(req, res)), { match: "prefix" });
  route("/served/tree/branch/leaf", says("leaf"));
  route("/served/pass", () => false);
  route("/served/throw", async (_req, res) => {
    res.setHeader("Content-Type", "image/png");
    throw new Error("the route failed");
  });
  route("/served/late", (_req, res) => void setTimeout(() => res.writeHead(202, { "Content-Type": "text/x-late" }).end("late"), 5));
  route("/served/headers", (req, res) => {
    res.statusCode = 201;
    res.setHeader("X-Seen", [req.headers["x-sent"], "second"]);
    res.setHeader("X-Gone", "1");
    res.removeHeader("x-gone");
    res.end(JSON.stringify([res.hasHeader("x-gone"), res.getHeader("x-seen"), res.headersSent, req.httpVersion, req.socket.remoteAddress]));
  });
  route("/served/digest", async (req, res) => {
    const hash = createHash("sha256");
    for await (const chunk of req) hash.update(chunk);
    res.end(hash.digest("hex"));
  });
  route("/served/mirror", (req, res) => void req.pipe(res));
  route("/served/stream", (_req, res) => void Readable.from(["one ", Buffer.from("twö "), "three"]).pipe(res));

  const received = [];
  let work;
  route("/served/webhook", async (req, res) => {
    const pipeline = beginWebhookRequestPipelineOrReject({ req, res, allowMethods: ["POST"], requireJsonContentType: true });
    if (!pipeline.ok) return true;
    const body = await readJsonWebhookBodyOrReject({ req, res, maxBytes: 64, invalidJsonMessage: "not JSON" });
    pipeline.release();
    if (!body.ok) return true;
    work = runDetachedWebhookWork(async () => received.push(body.value));
    received.push("acknowledged");
    res.writeHead(204).end();
  });
  route("/served/received", async (_req, res) => res.end(JSON.stringify([await work, received])));

  route(
    "/served/tab",
    (req, res) => {
      if (req.url.endsWith("/data")) return void res.end("data from the tab");
      res.setHeader("Content-Type", "text/html");
      res.end(`<script>fetch("/served/tab/data").then((r) => r.text()).then((text) => fetch("/served/seen", { method: "POST", body: text }))</script>`);
    },
    { auth: "gateway", match: "prefix" },
  );
  route("/served/seen", async (req, res) => {
    for await (const chunk of req) api.logger.info(`seen: ${chunk}`);
    res.end();
  });
  const tab = (descriptor) => api.session.controls.registerControlUiDescriptor({ surface: "tab", ...descriptor });
  tab({ id: "admin", label: "Admin", order: 2, requiredScopes: ["operator.admin"], path: "/served/open" });
  tab({ id: "main", label: "Main <b>", description: "The first.", icon: "sun", group: "control", order: 1, path: "/served/tab/page" });
}
