import { join } from "node:path";
import { definePluginEntry, type OpenClawPluginToolContext } from "openclaw/plugin-sdk/plugin-entry";
import { notebookRuntime } from "./runtime.ts";
import { recallTool, rememberTool } from "./tools.ts";

const guidance = {
  plugin_id_remember: "Save lasting facts and preferences with plugin_id_remember.",
  plugin_id_recall: "Search with plugin_id_recall before you answer about earlier sessions.",
};

export default definePluginEntry({
  id: "plugin-id",
  name: "Plugin Name",
  description: "Gives each agent a notebook that lasts between sessions.",
  register(api) {
    const notebook = ({ agentId = "main" }: OpenClawPluginToolContext): string =>
      join(api.runtime.state.resolveStateDir(), "plugin-id", `${encodeURIComponent(agentId)}.jsonl`);

    api.registerTool((context) => rememberTool(notebook(context)), { name: "plugin_id_remember" });
    api.registerTool((context) => recallTool(notebook(context)), { name: "plugin_id_recall" });

    api.registerMemoryCapability({
      runtime: notebookRuntime(notebook),
      // This runs for every prompt and cannot wait, so it reads no files.
      promptBuilder({ availableTools }) {
        const lines = Object.entries(guidance).flatMap(([tool, line]) => (availableTools.has(tool) ? line : []));
        return lines.length > 0 ? ["## Notebook", ...lines] : [];
      },
    });
  },
});
