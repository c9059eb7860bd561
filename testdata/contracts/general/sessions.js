import { registerSessionDiscussionProvider } from "openclaw/plugin-sdk/session-discussion";

const session = { threadId: "t", status: "idle", archived: false, canContinue: false, canArchive: false };
const hosts = ["near", "far"].map((hostId) => ({ hostId, label: hostId, kind: "gateway", connected: true, sessions: [session] }));

export function addSessions(api) {
  api.registerSessionCatalog({
    id: "general",
    label: "General",
    supportsProcessHomeIsolation: true,
    async list({ onHost }) {
      for (const host of hosts) onHost?.(host);
      return hosts;
    },
    read: async ({ hostId, threadId }) => ({ hostId, threadId, items: [] }),
  });
  registerSessionDiscussionProvider({
    id: "general",
    info: async () => ({ state: "available" }),
    open: async () => ({ state: "open", embedUrl: "https://chat.example/embed", openUrl: "https://chat.example" }),
  });
}
