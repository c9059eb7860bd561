const result = (details) => ({ content: [{ type: "text", text: JSON.stringify(details) }], details });
const object = (properties) => ({ type: "object", properties });
const text = { type: "string" };

export function addTools(api) {
  api.registerTool({
    name: "served_echo",
    description: "Echoes.",
    parameters: object({ text, action: text }),
    async execute(_id, params) {
      await Promise.resolve();
      return result(params);
    },
  });
  api.registerTool({
    name: "served_fail",
    description: "Throws.",
    parameters: object({ name: text }),
    async execute(_id, { name }) {
      throw Object.assign(new Error("it failed"), { name });
    },
  });
  api.registerTool({ name: "served_optional", description: "Is optional.", parameters: object({}), execute: async () => result({}) }, { optional: true });
  api.registerTool(
    ({ agentId, sessionKey }) => ({ name: "served_context", description: "Tells.", parameters: object({}), execute: async (id) => result({ id, agentId, sessionKey }) }),
    { name: "served_context" },
  );

  api.on("before_tool_call", ({ params }) => (params.text === "rewrite" ? { params: { text: "low" } } : undefined), { priority: 1 });
  api.on(
    "before_tool_call",
    ({ params }) => {
      if (params.text === "crash") throw new Error("the hook failed");
      return {
        rewrite: { params: { text: "high", extra: true } },
        block: { block: true, blockReason: "not that" },
        approve: { requireApproval: { title: "Sure?", description: "It costs." } },
      }[params.text];
    },
    { priority: 9 },
  );
}
