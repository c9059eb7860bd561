// zod 3 cannot describe itself as JSON Schema, so its common types are read here. Any other type accepts every value.
import { type Fields, isObject } from "./metadata.ts";

interface Zod3 {
  _def: Fields;
  shape: Record<string, Zod3>;
  description?: string;
  isInt?: boolean;
  isOptional(): boolean;
}

export function isZod3(schema: Fields): boolean {
  return isObject(schema._def) && typeof schema._def.typeName === "string";
}

export function zod3ToJsonSchema(given: unknown): Fields {
  const schema = given as Zod3;
  return { ...withoutDescription(schema), description: schema.description };
}

function withoutDescription(schema: Zod3): Fields {
  const def = schema._def;
  switch (def.typeName) {
    case "ZodString":
      return { type: "string" };
    case "ZodNumber":
      return { type: schema.isInt ? "integer" : "number" };
    case "ZodBoolean":
      return { type: "boolean" };
    case "ZodLiteral":
      return { const: def.value };
    case "ZodEnum":
      return { type: "string", enum: def.values };
    case "ZodArray":
      return { type: "array", items: zod3ToJsonSchema(def.type) };
    case "ZodRecord":
      return { type: "object", additionalProperties: zod3ToJsonSchema(def.valueType) };
    case "ZodUnion":
      return { anyOf: (def.options as unknown[]).map(zod3ToJsonSchema) };
    case "ZodNullable":
      return { anyOf: [zod3ToJsonSchema(def.innerType), { type: "null" }] };
    case "ZodOptional":
      return zod3ToJsonSchema(def.innerType);
    case "ZodDefault":
      return { ...zod3ToJsonSchema(def.innerType), default: (def.defaultValue as () => unknown)() };
    case "ZodEffects":
      // What a preprocessor accepts is unknown.
      return (def.effect as Fields).type === "preprocess" ? {} : zod3ToJsonSchema(def.schema);
    case "ZodObject":
      return objectSchema(schema);
    default:
      return {};
  }
}

function objectSchema(schema: Zod3): Fields {
  const fields = Object.entries(schema.shape);
  const required = fields.filter(([, field]) => !field.isOptional()).map(([key]) => key);
  return {
    type: "object",
    properties: Object.fromEntries(fields.map(([key, field]) => [key, zod3ToJsonSchema(field)])),
    required: required.length > 0 ? required : undefined,
    additionalProperties: schema._def.unknownKeys === "strict" ? false : undefined,
  };
}
