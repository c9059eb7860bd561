import { basename } from "node:path";
import type { OpenClawPluginApi } from "openclaw/plugin-sdk/plugin-entry";
import { findNotes, readNotes } from "./notebook.ts";

type Runtime = NonNullable<Parameters<OpenClawPluginApi["registerMemoryCapability"]>[0]["runtime"]>;

/** OpenClaw's own memory status and search go through this. */
export function notebookRuntime(notebookOf: (agent: { agentId: string }) => string): Runtime {
  return {
    resolveMemoryBackendConfig: () => ({ backend: "builtin" }),
    async getMemorySearchManager(agent) {
      const notebook = notebookOf(agent);
      const path = basename(notebook);
      return {
        manager: {
          async search(query) {
            const [notes, found] = await Promise.all([readNotes(notebook), findNotes(notebook, query)]);
            return found.map((snippet, rank) => {
              const line = notes.lastIndexOf(snippet) + 1;
              return { path, startLine: line, endLine: line, score: 1 / (rank + 1), snippet, source: "memory" as const };
            });
          },
          readFile: async () => ({ path, text: (await readNotes(notebook)).join("\n") }),
          status: () => ({ backend: "builtin", provider: "plugin-id" }),
          probeEmbeddingAvailability: async () => ({ ok: false, error: "Notes are found by their words." }),
          probeVectorAvailability: async () => false,
        },
      };
    },
  };
}
