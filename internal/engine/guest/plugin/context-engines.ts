// Makes the registered context engines, as the host does at the start of a turn.
import { describeThrown } from "../thrown.ts";
import { hostConfig } from "./host-config.ts";
import { type Fields, isObject } from "./metadata.ts";

const methods = ["ingest", "assemble", "compact", "commitTurn"];
const sources: { factory: unknown; stack: string }[] = [];

export function noteContextEngine(factory: unknown, stack: string): void {
  if (typeof factory === "function") sources.push({ factory, stack });
}

export async function probeContextEngines(context: Fields): Promise<Fields[]> {
  const described: Fields[] = [];
  for (const { factory, stack } of sources.splice(0)) {
    try {
      const engine = Object(await (factory as (context: Fields) => unknown)({ ...context, config: hostConfig() })) as Fields;
      const { id, name, transcriptSemantics } = isObject(engine.info) ? engine.info : ({} as Fields);
      described.push({ stack, info: { id, name, transcriptSemantics }, methods: methods.filter((method) => typeof engine[method] === "function") });
    } catch (error) {
      described.push({ stack, thrown: describeThrown(error).text });
    }
  }
  return described;
}
