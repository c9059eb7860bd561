import type { PluginRuntime } from "openclaw/plugin-sdk/channel-core";
import { createPluginRuntimeStore } from "openclaw/plugin-sdk/runtime-store";

export const { setRuntime, getRuntime } = createPluginRuntimeStore<PluginRuntime>({
  pluginId: "plugin-id",
  errorMessage: "The plugin-id channel has not been registered yet.",
});
