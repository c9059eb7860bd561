import { probeContextEngines } from "./plugin/context-engines.ts";
import { innermostDefault, type LoadEntry, readMetadata } from "./plugin/metadata.ts";
import { register } from "./plugin/register.ts";
import { probeTools } from "./plugin/tools.ts";

/** What Go can ask of the host script, on any engine. Each is loaded when it is first asked for. */
export const operations = {
  evaluate: ({ entry }: { entry: string }, load: LoadEntry): unknown => innermostDefault(load(entry)),
  metadata: (request: Parameters<typeof readMetadata>[0], load: LoadEntry): unknown => readMetadata(request, load),
  probeContextEngines: (request: Parameters<typeof probeContextEngines>[0]): unknown => probeContextEngines(request),
  probeTools: (request: Parameters<typeof probeTools>[0]): unknown => probeTools(request),
  register: (request: Parameters<typeof register>[0], load: LoadEntry): unknown => register(request, load),
};
