import type { OpenClawConfig } from "openclaw/plugin-sdk/channel-core";
import { waitUntilAbort } from "openclaw/plugin-sdk/channel-outbound";
import { registerPluginHttpRoute } from "openclaw/plugin-sdk/webhook-ingress";
import { readJsonWebhookBodyOrReject } from "openclaw/plugin-sdk/webhook-request-guards";
import { deliver } from "./outbox.ts";
import { getRuntime } from "./runtime.ts";
import { type Account, settings } from "./settings.ts";

/** Runs one turn, and returns the replies. */
async function receive(cfg: OpenClawConfig, { accountId }: Account, from: string, text: string): Promise<string[]> {
  const { routing, inbound } = getRuntime().channel;
  const channel = settings.id;
  const peer = { kind: "direct", id: from } as const;
  const route = routing.resolveAgentRoute({ cfg, channel, accountId, peer });
  const ctxPayload = inbound.buildContext({
    channel,
    accountId,
    from: `${channel}:${from}`,
    sender: { id: from },
    conversation: peer,
    route: { agentId: route.agentId, accountId, routeSessionKey: route.sessionKey },
    reply: { to: from },
    message: { rawBody: text },
    extra: { CommandAuthorized: true },
  });
  const replies: string[] = [];
  await inbound.dispatch({
    cfg,
    channel,
    accountId,
    route,
    ctxPayload,
    delivery: {
      observeMessageSent: true,
      async deliver({ text: reply = "" }) {
        const { id } = await deliver(cfg, from, reply);
        replies.push(reply);
        return { messageIds: [id] };
      },
    },
  });
  return replies;
}

/** Takes messages until the signal aborts. OpenClaw counts an earlier return as a crash. */
export function listen(cfg: OpenClawConfig, account: Account, signal: AbortSignal): Promise<void> {
  const removeRoute = registerPluginHttpRoute({
    pluginId: settings.id,
    accountId: account.accountId,
    path: "/plugin-id/inbox",
    // A chat service has no gateway token: use "plugin", and check the service's signature.
    auth: "gateway",
    throwOnFailure: true,
    async handler(req, res) {
      const body = await readJsonWebhookBodyOrReject({ req, res });
      if (!body.ok) return;
      const { from, text } = Object(body.value) as Record<string, unknown>;
      if (typeof from !== "string" || typeof text !== "string") {
        res.writeHead(400).end("Expected JSON with from and text.");
      } else if (!account.allowFrom.includes(from)) {
        res.writeHead(403).end("The sender is not in allowFrom.");
      } else {
        const replies = await receive(cfg, account, from, text);
        res.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ replies }));
      }
    },
  });
  return waitUntilAbort(signal, removeRoute);
}
