import { call } from "../bridge.ts";
import { buildPluginConfigSchema } from "../sdk/config-schema.ts";
import { type Fields, isObject, metadataOf } from "./metadata.ts";
import { isZod3, zod3ToJsonSchema } from "./zod3.ts";

export const channels: Fields[] = [];

export function noteChannel(registered: unknown): void {
  if (isObject(registered)) channels.push(registered);
}

/** A schema is often made on first use. The host never asks for it, so a failure here must not fail the plugin. */
function asJson(read: () => unknown): unknown {
  try {
    return JSON.parse(JSON.stringify(read()));
  } catch {
    return undefined;
  }
}

/** Many entries give a JSON Schema or a zod schema itself where the SDK's builders give an object that holds one. */
function jsonSchemaOf(declared: unknown): unknown {
  if (!isObject(declared)) return undefined;
  if (!declared.jsonSchema && "_zod" in declared) return buildPluginConfigSchema(declared as Parameters<typeof buildPluginConfigSchema>[0]).jsonSchema;
  if (!declared.jsonSchema && isZod3(declared)) return zod3ToJsonSchema(declared);
  return declared.jsonSchema ?? (declared.type === "object" && !("safeParse" in declared) ? declared : undefined);
}

function channelSchema(registered: Fields): unknown {
  const { id, configSchema } = isObject(registered.plugin) ? registered.plugin : registered;
  const { schema, uiHints } = configSchema as Fields;
  return { [String(id).trim()]: { schema, uiHints } };
}

export function recordSchemas(definition: Fields): void {
  call("gateway.schemas", {
    entry: asJson(() => jsonSchemaOf(definition.configSchema)),
    generated: asJson(() => metadataOf(definition) ?? undefined),
    channels: Object.assign({}, ...channels.map((channel) => asJson(() => channelSchema(channel)))) as Fields,
  });
}
