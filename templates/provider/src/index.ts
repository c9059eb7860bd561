import { definePluginEntry } from "openclaw/plugin-sdk/plugin-entry";
import { endpoint, models } from "./models.ts";
import { streamEcho } from "./stream.ts";

export default definePluginEntry({
  id: "plugin-id",
  name: "Plugin Name",
  description: "An offline model that repeats the last message.",
  register(api) {
    api.registerProvider({
      id: "plugin-id",
      label: "Plugin Name",
      auth: [
        {
          id: "offline",
          label: "No account",
          kind: "custom",
          // OpenClaw runs no model without a credential. A real service would ask for one through the context's prompter.
          run: async () => ({
            profiles: [{ profileId: "plugin-id:default", credential: { type: "api_key", provider: "plugin-id", key: "unused" } }],
            defaultModel: "plugin-id/echo",
          }),
        },
      ],
      catalog: { order: "simple", run: async () => ({ provider: { ...endpoint, models } }) },
      resolveDynamicModel({ modelId, provider }) {
        const model = models.find(({ id }) => id === modelId);
        return model && { ...model, ...endpoint, provider };
      },
      createStreamFn: () => streamEcho,
    });
  },
});
