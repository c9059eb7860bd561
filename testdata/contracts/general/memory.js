import { readFileSync } from "node:fs";

const readNotes = () => readFileSync(new URL("openclaw.plugin.json", import.meta.url), "utf8").split("\n");

export function addMemory(api) {
  api.registerMemoryCapability({
    promptBuilder: ({ availableTools }) => (availableTools.has("memory_search") ? ["Search first."] : []),
    flushPlanResolver: () => ({
      softThresholdTokens: 4000,
      forceFlushTranscriptBytes: 0,
      reserveTokensFloor: 0,
      model: "general/small",
      prompt: "Save.",
      systemPrompt: "You save.",
      relativePath: "memory/today.md",
    }),
    publicArtifacts: { listArtifacts: async () => [] },
  });
  api.registerMemoryPromptSupplement(({ agentId, sandboxed }) => [`${agentId.trim()} ${sandboxed.toString()}`]);
  api.registerMemoryPromptPreparation(async () => readNotes());
}
