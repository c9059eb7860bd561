import { createHmac } from "node:crypto";
import { text } from "node:stream/consumers";
import { fetchWithSsrFGuard } from "openclaw/plugin-sdk/ssrf-runtime";
import { registerPluginHttpRoute } from "openclaw/plugin-sdk/webhook-ingress";

const channel = "signed";

async function send(to, reply) {
  const { response, release } = await fetchWithSsrFGuard({ url: "https://chat.test/send", init: { method: "POST", body: JSON.stringify({ to, text: reply }) } });
  const { id } = await response.json();
  await release();
  return { messageIds: [id] };
}

function receive({ routing, inbound }, cfg, { from, message }) {
  const [accountId, peer] = ["default", { kind: "direct", id: from }];
  const route = routing.resolveAgentRoute({ cfg, channel, accountId, peer });
  const ctxPayload = inbound.buildContext({
    channel, accountId, from, sender: { id: from }, conversation: peer, reply: { to: from }, message: { rawBody: message },
    route: { agentId: route.agentId, accountId, routeSessionKey: route.sessionKey },
  });
  return inbound.dispatch({ cfg, channel, accountId, route, ctxPayload, delivery: { deliver: (reply) => send(from, reply.text) } });
}

export default (api) => {
  function startAccount({ cfg, account, abortSignal }) {
    registerPluginHttpRoute({
      pluginId: channel,
      path: "/signed",
      auth: "plugin",
      async handler(req, res) {
        const [body, time] = [await text(req), req.headers["x-time"]];
        const isFresh = Math.abs(Date.now() / 1000 - time) < 300;
        const isSigned = req.headers["x-signature"] === createHmac("sha256", account.secret).update(`${time}.${body}`).digest("base64");
        if (!isFresh || !isSigned) return void res.writeHead(401).end();
        res.writeHead(202).end();
        setTimeout(() => receive(api.runtime.channel, cfg, JSON.parse(body)), 10);
      },
    });
    return new Promise((resolve) => abortSignal.addEventListener("abort", resolve));
  }
  api.registerChannel({
    id: channel,
    meta: { id: channel, label: "Signed", selectionLabel: "Signed", docsPath: "/channels/signed", blurb: "Signed webhooks" },
    capabilities: { chatTypes: ["direct"] },
    config: { listAccountIds: () => ["default"], resolveAccount: (cfg) => ({ accountId: "default", ...cfg.channels?.signed }) },
    gateway: { startAccount },
  });
};
