import type { Fields } from "../plugin/metadata.ts";
import { emptyPluginConfigSchema } from "./config-schema.ts";

/** The part of the plugin API that the SDK's own helpers use. */
export interface Api {
  id: string;
  registrationMode: string;
  runtime: unknown;
  pluginConfig?: Fields;
  registerChannel(channel: object): void;
  registerTool(tool: unknown, options?: object): void;
  registerService(service: object): void;
  registerSessionAction(action: object): void;
  registerCommand(command: object): void;
}

export interface EntryDefinition extends Fields {
  register(api: Api): void;
}

/** Those of the keys that have a truthy value, for fields that an entry carries only when they are given. */
export function given(source: object, ...keys: string[]): Fields {
  return Object.fromEntries(keys.map((key): [string, unknown] => [key, Reflect.get(source, key)]).filter(([, value]) => value));
}

/** A config schema may be given as a function, which then runs once, when the schema is first read. */
export function onFirstUse(declared: unknown): () => unknown {
  let made: { value: unknown } | undefined;
  return () => (made ??= { value: typeof declared === "function" ? (declared as () => unknown)() : declared }).value;
}

export function definePluginEntry(definition: EntryDefinition): EntryDefinition {
  const { id, name, description, configSchema = emptyPluginConfigSchema, register } = definition;
  const schema = onFirstUse(configSchema);
  return {
    id,
    name,
    description,
    ...given(definition, "kind", "reload", "nodeHostCommands", "securityAuditCollectors"),
    get configSchema(): unknown {
      return schema();
    },
    register,
  };
}
