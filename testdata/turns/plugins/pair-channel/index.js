// A channel that pairs strangers. Its account takes POST /pair/in {from, text} and posts to channels.pair-channel.sendUrl.
// {push: text} sends without a turn, and {quit: true} ends the account for good. It never removes its route.
import fs from "node:fs";
import { sendDurableMessageBatch } from "openclaw/plugin-sdk/channel-outbound";
import { createChannelPairingController } from "openclaw/plugin-sdk/channel-pairing";
import { registerPluginHttpRoute } from "openclaw/plugin-sdk/webhook-ingress";

const ID = "pair-channel";
const note = (name) => fs.appendFileSync(process.env.TURN_LOG, JSON.stringify({ at: Date.now(), kind: "note", note: name }) + "\n");
const settings = (cfg) => cfg.channels?.[ID] ?? {};
let runtime, count = 0;

async function post(cfg, to, text) {
  const res = await fetch(settings(cfg).sendUrl, { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify({ to, text }) });
  return (await res.json()).id;
}

async function receive({ cfg, accountId, channelRuntime }, { from, text }) {
  const pairing = createChannelPairingController({ core: runtime, channel: ID, accountId });
  if (![...settings(cfg).allowFrom, ...await pairing.readAllowFromStore()].includes(from.toLowerCase())) {
    const { created } = await pairing.issueChallenge({
      senderId: from, senderIdLine: "MARK_SENDER_LINE", meta: { name: `User ${from}` }, sendPairingReply: (reply) => post(cfg, from, reply),
    });
    return note(created ? "account.challenged" : "account.ignored");
  }
  const { routing, inbound, session } = channelRuntime;
  const peer = { kind: "direct", id: from };
  const route = routing.resolveAgentRoute({ cfg, channel: ID, accountId, peer });
  const storePath = session.resolveStorePath(cfg.session?.store, { agentId: route.agentId });
  note(session.readSessionUpdatedAt({ storePath, sessionKey: route.sessionKey }) ? "account.known" : "account.new");
  const ctxPayload = inbound.buildContext({
    channel: ID, accountId, messageId: `in-${++count}`, timestamp: Date.now(), from: `${ID}:${from}`,
    sender: { id: from }, conversation: { ...peer, label: from },
    route: { agentId: route.agentId, accountId, routeSessionKey: route.sessionKey },
    reply: { to: from }, message: { rawBody: text, commandBody: text, bodyForAgent: text },
  });
  await inbound.dispatch({ cfg, channel: ID, accountId, route, ctxPayload, delivery: { deliver: async (payload) => ({ messageIds: [await post(cfg, from, payload.text)] }) } });
}

function startAccount(ctx) {
  note("account.start");
  const life = Promise.withResolvers();
  ctx.abortSignal.addEventListener("abort", () => { note("account.abort"); life.resolve(); });
  registerPluginHttpRoute({
    path: "/pair/in", auth: "plugin", pluginId: ID,
    async handler(req, res) {
      const message = JSON.parse(Buffer.concat(await req.toArray()).toString());
      if (message.quit) {
        ctx.setStatus({ terminalDisconnect: true });
        life.resolve();
      } else if (message.push) {
        const sent = await sendDurableMessageBatch({ cfg: ctx.cfg, channel: ID, accountId: ctx.accountId, to: "ann", payloads: [{ text: message.push }] });
        note(`account.${sent.status}.${sent.results.length}`);
      } else await receive(ctx, message);
      res.end("ok");
      return true;
    },
  });
  return life.promise;
}

const plugin = {
  id: ID,
  meta: { id: ID, label: "Pair", selectionLabel: "Pair", docsPath: "/channels/pair", blurb: "A loopback channel that pairs strangers." },
  capabilities: { chatTypes: ["direct"] },
  reload: { configPrefixes: [`channels.${ID}`] },
  config: {
    listAccountIds: () => ["default"],
    resolveAccount: (cfg) => ({ accountId: "default", enabled: settings(cfg).enabled !== false }),
  },
  pairing: {
    idLabel: "pairId",
    normalizeAllowEntry: (entry) => entry.toLowerCase(),
    notifyApproval: ({ cfg, id }) => post(cfg, id, "MARK_APPROVED"),
  },
  outbound: {
    deliveryMode: "direct", textChunkLimit: 20, chunker: (text, limit) => runtime.channel.text.chunkText(text, limit),
    sendText: async ({ cfg, to, text }) => ({ channel: ID, messageId: await post(cfg, to, text) }),
  },
  gateway: { startAccount },
};

export default {
  id: ID,
  register(api) {
    if (api.registrationMode === "cli-metadata") return;
    runtime = api.runtime;
    api.registerChannel({ plugin });
  },
};
