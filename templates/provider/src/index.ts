import { buildJsonPluginConfigSchema, definePluginEntry } from "openclaw/plugin-sdk/plugin-entry";
import { defaultBaseUrl, defaults, models } from "./models.ts";

interface Config {
  baseUrl?: string;
}

export default definePluginEntry({
  id: "plugin-id",
  name: "Plugin Name",
  description: "Models from an OpenAI-compatible service.",
  configSchema: buildJsonPluginConfigSchema({
    type: "object",
    properties: {
      baseUrl: { type: "string", pattern: "^https?://", description: "The address of the API, up to /chat/completions." },
    },
    additionalProperties: false,
  }),
  register(api) {
    const { baseUrl = defaultBaseUrl }: Config = api.pluginConfig ?? {};
    const endpoint = { api: "openai-completions", baseUrl } as const;

    api.registerProvider({
      id: "plugin-id",
      label: "Plugin Name",
      envVars: ["PLUGIN_ID_API_KEY"],
      auth: [
        {
          id: "api-key",
          label: "API key",
          kind: "api_key",
          async run({ prompter }) {
            const key = await prompter.text({ message: "Your API key", sensitive: true });
            return {
              profiles: [{ profileId: "plugin-id:default", credential: { type: "api_key", provider: "plugin-id", key: key.trim() } }],
              defaultModel: `plugin-id/${models[0]?.id}`,
            };
          },
        },
      ],
      catalog: {
        order: "simple",
        run: async ({ resolveProviderApiKey }) => ({ provider: { ...endpoint, apiKey: resolveProviderApiKey("plugin-id").apiKey, models } }),
      },
      // A model that is not listed is passed on to the service, which knows whether it exists.
      resolveDynamicModel({ modelId, provider }) {
        const model = models.find(({ id }) => id === modelId) ?? { ...defaults, id: modelId, name: modelId };
        return { ...model, ...endpoint, provider };
      },
    });
  },
});
