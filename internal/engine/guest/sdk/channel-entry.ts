import type { Fields } from "../plugin/metadata.ts";
import { emptyPluginConfigSchema } from "./config-schema.ts";
import { type Api, type EntryDefinition, onFirstUse } from "./plugin-entry.ts";

type Callback = "registerCliMetadata" | "registerFull" | "registerCapabilities";
type Step = "channel" | Callback;

export interface ChannelDefinition extends Fields, Partial<Record<Callback, (api: Api) => void>> {}

type SetRuntime = (runtime: unknown) => void;

/** What a channel entry does in each mode, in order. In the setup modes it only registers the channel. */
const stepsByMode: Record<string, Step[]> = {
  full: ["channel", "registerCliMetadata", "registerFull", "registerCapabilities"],
  discovery: ["channel", "registerCliMetadata", "registerCapabilities"],
  "tool-discovery": ["registerFull", "registerCapabilities"],
  "cli-metadata": ["registerCliMetadata"],
};

/** The entry of both channel forms, which differ in how they come by the channel and its runtime setter. */
export function channelEntry(definition: ChannelDefinition, channel: () => unknown, setRuntime: SetRuntime | undefined): EntryDefinition {
  const { id, name, description } = definition;
  const schema = onFirstUse(definition.configSchema ?? emptyChannelConfigSchema);
  const perform = (step: Step, api: Api): void => {
    if (step !== "channel") return definition[step]?.call(undefined, api);
    api.registerChannel({ plugin: channel() });
    setRuntime?.(api.runtime);
  };
  return {
    id,
    name,
    description,
    get configSchema(): unknown {
      return schema();
    },
    register(api): void {
      for (const step of stepsByMode[api.registrationMode] ?? (["channel"] as const)) perform(step, api);
    },
    ...(setRuntime && { setChannelRuntime: setRuntime }),
  };
}

export function defineChannelPluginEntry(definition: ChannelDefinition & { setRuntime?: SetRuntime }): EntryDefinition {
  const { plugin, setRuntime } = definition;
  return Object.assign(channelEntry(definition, () => plugin, setRuntime), { channelPlugin: plugin });
}

export function defineSetupPluginEntry(plugin: unknown): { plugin: unknown } {
  return { plugin };
}

export function emptyChannelConfigSchema(): Fields {
  const empty = emptyPluginConfigSchema();
  const safeParse = (value: unknown): object => {
    const result = empty.safeParse(value);
    return result.success ? result : { success: false, issues: result.error.issues };
  };
  return { schema: empty.jsonSchema, runtime: { safeParse } };
}
