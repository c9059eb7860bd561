/** Evaluates an entry file and returns its exports. */
export type LoadEntry = (file: string, copy?: string) => unknown;

export type Fields = Record<PropertyKey, unknown>;

const metadataKey = Symbol.for("openclaw.plugin-sdk.tool-plugin.metadata");

export function isObject(value: unknown): value is Fields {
  return typeof value === "object" && value !== null;
}

/** Looks through the `default` wrappers that mixing module formats leaves behind. */
export function innermostDefault(value: unknown): unknown {
  const seen = new Set<unknown>();
  let inner = value;
  while (isObject(inner) && "default" in inner && !seen.has(inner)) {
    seen.add(inner);
    inner = inner.default;
  }
  return inner;
}

/** The metadata that `defineToolPlugin` or `defineFeaturePlugin` attached to an entry, or else what it calls itself, under `other`. */
export async function readMetadata({ entry }: { entry: string }, load: LoadEntry): Promise<object> {
  const loaded = load(entry);
  const exported = innermostDefault(isObject(loaded) ? (loaded.default ?? loaded.createEntry ?? loaded.entry ?? loaded) : loaded);
  // A function that takes arguments is a plain `register`, unless it turns out to work without them.
  const plugin: unknown = await (typeof exported === "function" ? callFactory(exported as () => unknown) : exported);
  if (!isObject(plugin)) return { other: {} };
  const texts = ["id", "name", "description"].filter((key) => typeof plugin[key] === "string");
  return metadataOf(plugin) ?? { other: Object.fromEntries(texts.map((key) => [key, plugin[key]])) };
}

export function metadataOf(plugin: unknown): object | null {
  const metadata = isObject(plugin) ? plugin[metadataKey] : undefined;
  if (!isObject(metadata)) return null;
  const { id, name, description, activation, configSchema } = metadata;
  const tools = (metadata.tools as Fields[]).map((tool) => ({ name: tool.name, optional: Boolean(tool.optional) }));
  return { id, name, description, activation, configSchema, tools };
}

async function callFactory(factory: () => unknown): Promise<unknown> {
  try {
    return await factory();
  } catch (error) {
    if (factory.length > 0 && error instanceof TypeError && /undefined|convert to object/.test(error.message)) return undefined;
    throw error;
  }
}
