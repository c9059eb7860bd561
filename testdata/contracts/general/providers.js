const embed = (text) => [text.length, text.charCodeAt(0)];
const tokens = { "probe-alice": "first-secret", "probe-bob": "second-secret" };
const answer = { role: "assistant", content: [{ type: "text", text: "Hello." }], stopReason: "stop", usage: {} };

export function addProviders(api) {
  api.registerEmbeddingProvider({
    id: "general",
    defaultModel: "small",
    create: async ({ model }) => ({
      provider: { id: "general", model, embed: async (text) => embed(text), embedBatch: async (texts) => texts.map(embed) },
      runtime: { id: "general", batchEmbed: async ({ chunks }) => chunks.map(({ text }) => embed(text)) },
    }),
  });

  api.registerMcpServerConnectionResolver({
    serverName: "general",
    async resolve({ requesterSenderId }) {
      const token = tokens[requesterSenderId];
      await Promise.resolve();
      return { url: "https://mcp.example", headers: { Accept: "application/json", "X-Service": "shared-by-all", Authorization: `Bearer ${token}` } };
    },
  });

  api.registerProvider({
    id: "general",
    label: "General",
    auth: [],
    catalog: { run: async () => ({ provider: { baseUrl: "https://models.example", models: [{ id: "small" }] } }) },
    createStreamFn: () => () => ({
      async *[Symbol.asyncIterator]() {
        yield { type: "done", message: answer };
      },
      result: async () => answer,
    }),
  });
}
