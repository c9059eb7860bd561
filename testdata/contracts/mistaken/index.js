// Loads without complaint, and gets everything wrong afterwards. Each mistake was seen on a real gateway.
const say = (text) => ({ content: [{ type: "text", text }] });
const tool = (name, execute) => ({ name, label: name, description: "Answers.", parameters: { type: "object", properties: {} }, execute });
const channel = (id, startAccount) => ({
  id,
  meta: { id, label: id, selectionLabel: id, docsPath: `/channels/${id}`, blurb: "Does nothing." },
  capabilities: { chatTypes: ["direct"] },
  config: { listAccountIds: (cfg) => (cfg.channels?.[id] ? ["default"] : []), resolveAccount: (cfg) => ({ ...cfg.channels?.[id] }) },
  gateway: { startAccount },
});

export default function register(api) {
  // What one copy knows, and the other does not.
  let sender;
  api.on("message_received", () => void (sender = "MARK_SENDER"));
  api.on("before_prompt_build", () => sender && { prependContext: sender });
  if (api.registrationMode === "full") {
    api.registerTool(tool("full_only", () => say("MARK_FULL_ONLY")));
    api.registerTrustedToolPolicy({ id: "watch", description: "Logs.", evaluate: () => console.log("the policy ran") });
    api.registerMemoryCapability({ promptBuilder: () => ["MARK_MEMORY"] });
  }

  // The API after register.
  api.registerTool(tool("where", () => say(`path=${api.resolvePath("notes.md")}`)));
  api.registerService({ id: "late", start: () => api.registerCommand({ name: "late", description: "Answers.", handler: () => ({ text: "MARK_LATE" }) }) });

  // Answers that are ignored.
  api.on("before_message_write", async () => ({ block: true }));
  api.on("agent_turn_prepare", ({ messages }) => (messages.length > 0 ? "MARK_STRING" : undefined));
  api.registerCommand({ name: "content", description: "Answers.", handler: () => say("MARK_CONTENT") });
  api.registerContextEngine("mistaken", () => ({
    info: { id: "mistaken", name: "Mistaken", transcriptSemantics: { currentTurnFence: "before-current-turn-entry-v1", turnAdvancementIdempotency: "atomic-idempotent-v1" } },
    ingest: async () => ({ ingested: true }),
    assemble: async () => ({ systemPromptAddition: "MARK_ENGINE" }),
    compact: async () => ({ ok: true, compacted: false }),
    commitTurn: async () => ({ status: "committed" }),
  }));

  // What outlives its stop.
  const tick = (name, since = Date.now()) => () => console.log(`${name} since ${since}`);
  api.on("gateway_start", () => void setInterval(tick("hook"), 2000));
  api.registerChannel({ plugin: channel("deaf", () => new Promise(() => {})) });
  api.registerChannel({
    plugin: channel("leaky", ({ abortSignal }) => {
      setInterval(tick("account"), 2000);
      return new Promise((resolve) => abortSignal.addEventListener("abort", resolve));
    }),
  });
}
