/** Never contacted while the provider has its own stream function. */
export const endpoint = { api: "openai-completions", baseUrl: "https://models.invalid/v1" } as const;

export const models = [
  {
    id: "echo",
    name: "Echo",
    reasoning: false,
    input: ["text" as const],
    cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
    contextWindow: 200_000,
    maxTokens: 8192,
  },
];
