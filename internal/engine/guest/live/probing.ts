// What probes must do in JavaScript, since JSON cannot carry it.
type Builder = (params: object) => unknown;

/** Calls a memory prompt builder. Nothing else can run between `before` and `after`. */
export function buildPrompt(build: Builder, params: object, tools: string[], { before, after }: Record<string, () => void>): unknown {
  before();
  try {
    return build({ ...params, availableTools: new Set(tools) });
  } finally {
    after();
  }
}

interface Stream extends AsyncIterable<{ type: string }> {
  result(): Promise<unknown>;
}

/** Reads a provider's stream to its end. */
export async function drain(start: (...args: unknown[]) => Promise<Stream>, ...args: unknown[]): Promise<object> {
  const stream = await start(...args);
  const events = [];
  for await (const { type } of stream) events.push(type);
  return { events, result: await stream.result() };
}

export const { env } = Reflect.get(globalThis, "process") as { env: object };

/** Starts all the calls before any has ended. */
export function together(holder: Record<string, Builder>, name: string, inputs: object[]): Promise<unknown[]> {
  return Promise.all(inputs.map((input) => holder[name](input)));
}
