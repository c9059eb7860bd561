import { createHmac } from "node:crypto";
import { request } from "node:https";
import { text } from "node:stream/consumers";

const base = "https://tracker.test/v1";
const result = (details) => ({ content: [{ type: "text", text: JSON.stringify(details) }], details });

export default (api) => {
  const headers = { authorization: `Bearer ${api.pluginConfig.apiKey}` };
  api.registerTool({
    name: "issue_search",
    description: "Finds issues.",
    parameters: { type: "object", properties: { query: { type: "string" } } },
    async execute(_id, { query }) {
      const ask = () => fetch(`${base}/issues?limit=5&q=${encodeURIComponent(query)}`, { headers });
      let response = await ask();
      if (response.status === 503) response = await ask();
      if (!response.ok) throw new Error(`the tracker answered ${response.status}`);
      return result({ titles: (await response.json()).map(({ title }) => title) });
    },
  });
  api.registerTool({
    name: "issue_create",
    description: "Files an issue.",
    parameters: { type: "object", properties: { title: { type: "string" } } },
    async execute(_id, { title }) {
      const response = await new Promise((resolve, reject) => {
        request(`${base}/issues`, { method: "POST", headers }, resolve).on("error", reject).end(JSON.stringify({ title }));
      });
      return result(JSON.parse(await text(response)));
    },
  });
  api.registerHttpRoute({
    path: "/tracker",
    auth: "plugin",
    async handler(req, res) {
      const body = await text(req);
      const isSigned = req.headers["x-signature"] === `sha256=${createHmac("sha256", process.env.TRACKER_SECRET).update(body).digest("hex")}`;
      res.writeHead(isSigned ? 200 : 401, { "X-Seen": "yes" }).end(JSON.stringify({ ok: isSigned }));
    },
  });
};
