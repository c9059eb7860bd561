import type { Fields } from "../plugin/metadata.ts";

/** TypeBox keeps its own marks on a schema where JSON does not see them. */
function marked(schema: Fields, marks: Fields): Fields {
  for (const [key, value] of Object.entries(marks)) Object.defineProperty(schema, key, { value, writable: true, configurable: true });
  return schema;
}

export function stringEnum(choices: unknown, options: Fields = {}): Fields {
  const values = Array.isArray(choices) ? choices : Object.values(choices ?? {}).filter((choice) => typeof choice === "string");
  if (values.length === 0) return marked({ type: "string", ...options }, { "~unsafe": null });
  return marked({ enum: values, type: "string", ...options }, { "~kind": "Enum" });
}

export function optionalStringEnum(choices: unknown, options: Fields = {}): Fields {
  return marked(stringEnum(choices, options), { "~optional": true });
}
