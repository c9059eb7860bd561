import type { Fields } from "../plugin/metadata.ts";
import { emptyPluginConfigSchema, validate } from "./config-schema.ts";
import { type Api, definePluginEntry, type EntryDefinition } from "./plugin-entry.ts";
import { optionality, withMetadata } from "./tool-plugin.ts";
import { jsonResult } from "./tool-results.ts";

interface Operation {
  kind: string;
  description: string;
  input: unknown;
  output: unknown;
  tool?: { name: string; label?: string; optional?: boolean };
}

interface Contract {
  pluginId: string;
  operations: Record<string, Operation>;
  events: Fields;
}

interface Command {
  name: string;
  description?: string;
  parse(context: unknown): unknown;
  format?(output: unknown, context: unknown): unknown;
}

type Handler = (input: unknown, context: Fields) => unknown;

interface Emitter {
  emit(event: string, payload: unknown, options?: object): void;
}

interface Feature {
  contract: Contract;
  name: string;
  description: string;
  commands?: Record<string, Command>;
  setup(api: Api, events: Emitter): Record<string, Handler | undefined>;
}

const maxMembers = 64;

export function defineFeatureContract(contract: Contract): Contract {
  const [operations, events] = [Object.keys(contract.operations), Object.keys(contract.events)];
  if (contract.pluginId.trim() === "" || Math.max(operations.length, events.length) > maxMembers) {
    throw new Error(`Feature contracts require a plugin id and at most ${maxMembers} operations and events`);
  }
  requireIds("operation", operations, /^[a-z][a-z0-9._-]{0,127}$/);
  requireIds("event", events, /^[a-z][a-z0-9_-]{0,127}$/);
  return contract;
}

function requireIds(kind: string, ids: string[], pattern: RegExp): void {
  const invalid = ids.find((id) => !pattern.test(id));
  if (invalid !== undefined) throw new Error(`Invalid feature ${kind} id: ${invalid}`);
}

export function defineFeaturePlugin(feature: Feature): EntryDefinition {
  const { contract, name, description } = feature;
  const operations = Object.entries(contract.operations).sort(([a], [b]) => a.localeCompare(b));
  const register = (api: Api): void => {
    if (api.id !== contract.pluginId) throw new Error("Feature contract must belong to the registering plugin");
    const handlers = feature.setup(api, eventEmitter(api, contract));
    for (const [id, operation] of operations) {
      const handler = handlers[id];
      if (typeof handler !== "function") throw new Error(`Feature operation ${id} is missing its handler`);
      expose(api, id, operation, handler, feature.commands?.[id]);
    }
  };
  return withMetadata(definePluginEntry({ id: contract.pluginId, name, description, register }), {
    activation: { onStartup: true },
    configSchema: emptyPluginConfigSchema().jsonSchema,
    tools: operations.flatMap(([, operation]) => (operation.tool ? { ...toolSignature(operation), ...optionality(operation.tool) } : [])),
  });
}

function toolSignature({ tool, description, input, output }: Operation): Fields {
  return { name: tool?.name, label: tool?.label ?? tool?.name, description, parameters: input, outputSchema: output };
}

function conforming(side: "input" | "output", schema: unknown, value: unknown): unknown {
  const result = validate(schema, value, false);
  if (result.success) return value;
  const issues = result.error.issues.map(({ path, message }) => `${path.join(".") || "<root>"}: ${message}`);
  const error = new Error(`Feature ${side} does not match its schema: ${issues.join("; ")}`);
  throw Object.assign(error, { name: "FeatureValidationError", code: `INVALID_${side.toUpperCase()}` });
}

/** Events can only go out while the gateway runs a service of the plugin. */
function eventEmitter(api: Api, { pluginId, events }: Contract): Emitter {
  let gateway: Emitter | undefined;
  if (Object.keys(events).length > 0) {
    api.registerService({
      id: `${pluginId}:feature-events`,
      start: (context: { gatewayEvents?: Emitter }): void => void (gateway = context.gatewayEvents),
      stop: (): void => (gateway = undefined),
    });
  }
  return {
    emit(event, payload): void {
      if (!gateway || !events[event]) throw new Error("Feature event emitter is unavailable until its Gateway service starts");
      gateway.emit(event, conforming("output", events[event], payload), { scope: "operator.read" });
    },
  };
}

/** Offers one operation as a session action, and as a tool and a command if it asks for them. */
function expose(api: Api, id: string, operation: Operation, handler: Handler, command: Command | undefined): void {
  const { description, input, output, tool } = operation;
  const requiredScopes = [operation.kind === "query" ? "operator.read" : "operator.write"];
  const perform = async (value: unknown, context: Fields): Promise<unknown> =>
    conforming("output", output, await handler(conforming("input", input, value), { ...context, api }));

  const act = (action: Fields): Promise<object> =>
    perform(action.payload, { source: "session-action", action }).then(
      (result) => ({ ok: true, result }),
      (error: Error & { code?: string }) => {
        if (error.name !== "FeatureValidationError") throw error;
        return { ok: false, error: error.message, code: error.code };
      },
    );
  api.registerSessionAction({ id, description, schema: input, requiredScopes, handler: act });

  if (tool) {
    const create = (toolContext: unknown): Fields => ({
      ...toolSignature(operation),
      execute: (toolCallId: string, value: unknown, signal: unknown, onUpdate: unknown): Promise<unknown> =>
        perform(value, { source: "tool", tool: toolContext, toolCallId, signal, onUpdate }).then(jsonResult),
    });
    api.registerTool(create, { name: tool.name, ...optionality(tool) });
  }

  if (command) {
    const answer = async (context: unknown): Promise<unknown> => {
      const result = await perform(command.parse(context), { source: "command", command: context });
      return command.format ? command.format(result, context) : { text: JSON.stringify(result, undefined, 2) };
    };
    const { name } = command;
    api.registerCommand({ name, description: command.description ?? description, acceptsArgs: true, requireAuth: true, requiredScopes, handler: answer });
  }
}
