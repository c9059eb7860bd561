export function addMethods(api) {
  const read = { scope: "operator.read" };
  api.registerGatewayMethod("served.echo", ({ params, respond, req, client }) => respond(true, { params, method: req.method, scopes: client.connect.scopes }), read);
  api.registerGatewayMethod("served.return", async () => ({ returned: true }), { scope: "operator.write" });
  api.registerGatewayMethod("served.late", ({ respond }) => void setTimeout(() => respond(true), 5), read);
  api.registerGatewayMethod("served.refuse", ({ respond }) => respond(false, undefined, { code: "NOPE", message: "refused", details: { why: 1 } }));
  api.registerGatewayMethod("served.throw", () => {
    throw new Error("the method failed");
  });
  api.registerGatewayMethod("config.served", () => "forced", read);

  const lifecycle = [];
  let events;
  api.registerService({ id: "served", start: (context) => void ((events = context.gatewayEvents), lifecycle.push("service")) });
  api.on("gateway_start", (event, context) => void lifecycle.push(["gateway_start", typeof event.port, typeof context.getCron, typeof context.config]));
  api.registerGatewayMethod("served.lifecycle", () => lifecycle, read);
  api.registerGatewayMethod(
    "served.emit",
    ({ params: { name, scope, size = 1 } }) => {
      try {
        events.emit(name, { text: "x".repeat(size) }, { scope });
        return "sent";
      } catch (error) {
        return error.message;
      }
    },
    read,
  );

  api.session.controls.registerSessionAction({
    id: "double",
    schema: { type: "object", properties: { n: { type: "number" } }, required: ["n"] },
    handler({ payload: { n } }) {
      if (n === 0) throw new Error("the action failed");
      return n < 0 ? { ok: false, error: "negative", code: "RANGE" } : { result: n * 2 };
    },
  });

  const session = { threadId: "t", name: "Thread", status: "idle", archived: false, canContinue: false, canArchive: true };
  api.registerSessionCatalog({
    id: "served",
    label: "Served",
    supportsProcessHomeIsolation: true,
    list: async ({ search }) => [{ hostId: "h", label: search ?? "Host", kind: "gateway", connected: true, sessions: [session] }],
    async read({ hostId, threadId, agentId }) {
      if (threadId !== "t") throw new Error("no such thread");
      return { hostId, threadId, items: [{ type: "userMessage", text: agentId }] };
    },
    archive: async () => ({ ok: true }),
  });
}
