// Looks at the registered tools as the host does when it hands them to an agent.
import { rawStack } from "../stack.ts";
import { describeThrown } from "../thrown.ts";
import { hostConfig } from "./host-config.ts";
import { type Fields, isObject } from "./metadata.ts";

type Method = (...args: unknown[]) => unknown;

interface Source {
  given: unknown;
  stack: string;
}

/** How many promise jobs a tool gets to reach for its arguments. One that waits for a timer or for I/O is left waiting. */
const turns = 20;
const callId = "call_0";
const sources: Source[] = [];

export function noteTool(given: unknown, stack: string): void {
  sources.push({ given, stack });
}

/** Describes what each call of registerTool gives, in order. */
export async function probeTools({ context, provider, mayExecute }: { context: Fields; provider?: string; mayExecute: boolean }): Promise<Fields[]> {
  const described: Fields[] = [];
  for (const { given, stack } of sources.splice(0)) {
    const factory = isObject(given) && "contextVersion" in given ? given.create : given;
    const source = { stack, fromFactory: typeof factory === "function" };
    try {
      const make = (more?: Fields): Fields[] => {
        const made = typeof factory === "function" ? (factory as Method)({ ...context, ...more, config: hostConfig(), runtimeConfig: hostConfig() }) : given;
        return [made].flat().filter(isObject);
      };
      let tools = make();
      if (tools.length === 0 && provider) tools = make(signedInTo(provider));
      if (tools.length === 0) described.push({ ...source, absent: true });
      for (const tool of tools) described.push({ ...source, ...(await describe(tool, mayExecute)) });
    } catch (error) {
      described.push({ ...source, absent: true, thrown: describeThrown(error).text });
    }
  }
  return described;
}

/** A provider's plugin may offer a tool only in a turn on one of its own models. */
function signedInTo(provider: string): Fields {
  return { activeModel: { provider, modelId: "model", modelRef: `${provider}/model` }, hasAuthForProvider: (id: string): boolean => id === provider };
}

async function describe(tool: Fields, mayExecute: boolean): Promise<Fields> {
  const { name, parameters, execute } = tool;
  const runs = typeof execute === "function";
  const keys = isObject(parameters) && isObject(parameters.properties) ? Object.keys(parameters.properties) : [];
  const reads = mayExecute && runs && keys.length > 0 ? await watchArguments(tool, keys) : {};
  return { name: typeof name === "string" ? name : "", parameters: JSON.parse(JSON.stringify(parameters ?? null)) as unknown, runs, ...reads };
}

/** Calls a tool as the host does and, if it then reads no parameter, once more with the parameters first. */
async function watchArguments(tool: Fields, keys: string[]): Promise<Fields> {
  const readSecond = await firstRead(tool, keys, (parameters) => [callId, parameters]);
  return readSecond ? {} : { readFirst: await firstRead(tool, keys, (parameters) => [parameters, callId]) };
}

/** The read throws, so that a tool stops before it does its work. */
async function firstRead(tool: Fields, keys: string[], place: (parameters: Fields) => unknown[]): Promise<Fields | undefined> {
  let read: Fields | undefined;
  const parameters: Fields = {};
  for (const key of keys) {
    const get = (): never => {
      const stop = new Error("the tool is only being looked at");
      read ??= { key, stack: rawStack(stop) };
      throw stop;
    };
    Object.defineProperty(parameters, key, { enumerable: true, get });
  }
  const run = async (): Promise<unknown> => await (tool.execute as Method)(...place(parameters));
  run().catch(() => {});
  for (let turn = 0; turn < turns; turn++) await Promise.resolve();
  return read;
}
