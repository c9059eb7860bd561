import { call } from "../bridge.ts";
import { type Fields, isObject } from "../plugin/metadata.ts";
import { zodToJsonSchema } from "./zod.ts";

export interface Issue {
  path: unknown[];
  message: string;
}

export type ParseResult = { success: true; data: unknown } | { success: false; error: { issues: Issue[] } };

export interface ConfigSchema {
  safeParse(value: unknown): ParseResult;
  uiHints?: unknown;
  jsonSchema: unknown;
}

type Options = Partial<Pick<ConfigSchema, "safeParse" | "uiHints">>;

function refused(issues: Issue[]): ParseResult {
  return { success: false, error: { issues } };
}

/** Validates a value against a JSON Schema, in Go. */
export function validate(schema: unknown, value: unknown, withDefaults: boolean): ParseResult {
  const { data, issues } = call<{ data: unknown; issues: Issue[] | null }>("schema.validate", { schema, value, withDefaults });
  return issues ? refused(issues) : { success: true, data };
}

/** The host drops these wherever they stand, even where they name a property. */
function isDropped(key: string, value: unknown): boolean {
  if (key === "required") return Array.isArray(value) && value.length === 0;
  if (key === "propertyNames") return isObject(value) && value.type === "string";
  return key === "$schema";
}

function forManifest(schema: unknown): unknown {
  if (Array.isArray(schema)) return schema.map(forManifest);
  if (!isObject(schema)) return schema;
  const kept = Object.entries(schema).filter(([key, value]) => !isDropped(key, value));
  return Object.fromEntries(kept.map(([key, value]) => [key, forManifest(value)]));
}

function configSchema(jsonSchema: unknown, safeParse: ConfigSchema["safeParse"], options: Options | undefined): ConfigSchema {
  const hints = options?.uiHints ? { uiHints: options.uiHints } : undefined;
  return { safeParse: options?.safeParse ?? safeParse, ...hints, jsonSchema: forManifest(jsonSchema) };
}

export function buildJsonPluginConfigSchema(schema: unknown, options?: Options): ConfigSchema {
  return configSchema(schema, (value) => validate(schema, value, true), options);
}

export function buildPluginConfigSchema(schema: Fields & Pick<ConfigSchema, "safeParse">, options?: Options): ConfigSchema {
  const safeParse = (value: unknown): ParseResult => {
    const result = schema.safeParse(value);
    if (result.success) return { success: true, data: result.data };
    return refused(result.error.issues.map(({ path, message }) => ({ path: path.filter((step) => typeof step !== "symbol"), message })));
  };
  return configSchema("_zod" in schema ? zodToJsonSchema(schema) : { type: "object", additionalProperties: true }, safeParse, options);
}

export function emptyPluginConfigSchema(): ConfigSchema {
  const safeParse = (data: unknown): ParseResult => {
    if (data !== undefined && (!isObject(data) || Array.isArray(data))) return refused([{ path: [], message: "expected config object" }]);
    return Object.keys(data ?? {}).length > 0 ? refused([{ path: [], message: "config must be empty" }]) : { success: true, data };
  };
  return { safeParse, jsonSchema: { type: "object", additionalProperties: false, properties: {} } };
}
