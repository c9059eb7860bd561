import { moduleAt, resolve } from "../modules/registry.ts";
import type { Fields } from "../plugin/metadata.ts";

type Convert = (schema: Fields, options: object) => unknown;

const options = { target: "draft-07", io: "input", unrepresentable: "any" };

/** The real SDK carries its own zod. We carry none, and convert with the plugin's. */
export function zodToJsonSchema(schema: Fields): unknown {
  if (typeof schema.toJSONSchema === "function") return (schema.toJSONSchema as (options: object) => unknown)(options);
  const core = moduleAt(resolve("zod/v4/core", "openclaw:host/sdk/zod.ts", "import")).required() as { toJSONSchema: Convert };
  // Releases that have no such method spell the target without its zero.
  return core.toJSONSchema(schema, { ...options, target: "draft-7" });
}
