/** Replace this with the service's address. */
export const defaultBaseUrl = "https://models.invalid/v1";

/** Prices are in dollars for a million tokens. */
export const defaults = {
  reasoning: false,
  input: ["text" as const],
  cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
  contextWindow: 128_000,
  maxTokens: 8192,
};

export const models = [{ ...defaults, id: "chat", name: "Chat" }];
