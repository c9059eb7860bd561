// Joins a provider plugin's stream functions to Go's transport: see model_stream.go in internal/host.
import type { Fields } from "../plugin/metadata.ts";
import { AssistantMessageEventStream, type StreamEvent } from "../sdk/message-stream.ts";

interface Stream extends AsyncIterable<StreamEvent> {
  result(): Promise<unknown>;
}

interface Options extends Fields {
  onPayload?: (payload: unknown, model: unknown) => unknown;
}

type StreamFunction = (model: unknown, conversation: unknown, options?: Options) => Stream | Promise<Stream>;

interface Part {
  type: string;
  text?: string;
  thinking?: string;
  arguments?: unknown;
}

interface Message {
  content: Part[];
  stopReason: string;
}

interface Transport {
  payload(model: unknown, conversation: unknown, options: Options): unknown;
  send(model: unknown, payload: unknown, options: Options): Promise<Message>;
}

/** The host's own stream function. A wrapper gets each part of the answer as one delta. */
export function hostStream(transport: Transport): StreamFunction {
  return (model, conversation, options = {}) => {
    const stream = new AssistantMessageEventStream();
    const ask = async (): Promise<Message> => {
      const payload = transport.payload(model, conversation, options);
      return transport.send(model, (await options.onPayload?.(payload, model)) ?? payload, options);
    };
    ask().then(
      (message) => replay(message, stream),
      (error: unknown) => stream.push({ type: "error", reason: "error", error: failure(error) }),
    );
    return stream;
  };
}

function replay(message: Message, stream: AssistantMessageEventStream): void {
  stream.push({ type: "start", partial: message });
  for (const [contentIndex, part] of message.content.entries()) {
    const kind = part.type.toLowerCase();
    const content = part.text ?? part.thinking ?? JSON.stringify(part.arguments);
    const at = { contentIndex, partial: message };
    stream.push({ type: `${kind}_start`, ...at });
    stream.push({ type: `${kind}_delta`, delta: content, ...at });
    stream.push({ type: `${kind}_end`, ...(kind === "toolcall" ? { toolCall: part } : { content }), ...at });
  }
  stream.push({ type: "done", reason: message.stopReason, message });
}

interface Reader {
  progress(): void;
  ended(message: unknown): void;
}

/** Starts a stream and reads it to its end. Go does not wait for this call, which a model may make last for minutes. */
export function readStream(reader: Reader, start: StreamFunction, ...args: Parameters<StreamFunction>): void {
  const read = async (): Promise<unknown> => lastMessage(await start(...args), reader.progress);
  read().then(reader.ended, (error: unknown) => reader.ended(failure(error)));
}

function failure(error: unknown): Fields {
  return { role: "assistant", content: [], stopReason: "error", errorMessage: error instanceof Error ? error.message : String(error) };
}

async function lastMessage(stream: Stream, progress: () => void): Promise<unknown> {
  for await (const event of stream) {
    progress();
    if (event.type === "done" || event.type === "error") return stream.result();
  }
  // A stream that was ended with no message never has a result.
  return Promise.race([stream.result(), new Promise((resolve) => (Reflect.get(globalThis, "setTimeout") as (run: unknown) => void)(resolve))]);
}

export const { env } = Reflect.get(globalThis, "process") as { env: object };
