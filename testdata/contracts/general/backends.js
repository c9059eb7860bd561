export function addBackends(api) {
  api.registerCliBackend({
    id: "by-args",
    config: { command: "agent", args: ["--print"] },
    normalizeConfig: (config) => ({ ...config, output: "json" }),
    nativeToolMode: "selectable",
    toolAvailabilityEnforcement: "execution-args",
    sideQuestionToolMode: "disabled",
    resolveExecutionArgs({ baseArgs, toolAvailability, executionMode }) {
      if (executionMode === "side-question") return [...baseArgs, "--no-tools"];
      return toolAvailability ? [...baseArgs, "--tools", toolAvailability.native.join()] : baseArgs;
    },
  });
  api.registerCliBackend({
    id: "by-preparing",
    config: { command: "agent" },
    nativeToolMode: "selectable",
    toolAvailabilityEnforcement: "prepare-execution",
    prepareExecution: async ({ toolAvailability }) => ({ env: { TOOLS: String(toolAvailability?.native) }, toolAvailabilityEnforced: true }),
  });
}
