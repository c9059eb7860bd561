import type { ProviderWrapStreamFnContext } from "openclaw/plugin-sdk/plugin-entry";

type StreamFunction = NonNullable<ProviderWrapStreamFnContext["streamFn"]>;
type Stream = Awaited<ReturnType<StreamFunction>>;
type Answer = Awaited<ReturnType<Stream["result"]>>;
export type Model = Parameters<StreamFunction>[0];
type Conversation = Parameters<StreamFunction>[1];

const noTokens = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

function lastUserText({ messages }: Conversation): string {
  // OpenClaw sends its own notes about the run as user messages too.
  const typed = messages.filter((message) => message.role === "user").filter((message) => !message.runtimeContextCarrier);
  const content = typed.at(-1)?.content ?? "";
  if (typeof content === "string") return content;
  return content.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n");
}

export function streamEcho(model: Model, conversation: Conversation): Stream {
  const text = lastUserText(conversation);
  const answer: Answer = {
    role: "assistant",
    content: [{ type: "text", text }],
    api: model.api,
    provider: model.provider,
    model: model.id,
    usage: { ...noTokens, totalTokens: 0, cost: { ...noTokens, total: 0 } },
    stopReason: "stop",
    timestamp: Date.now(),
  };
  return {
    async *[Symbol.asyncIterator]() {
      const partial: Answer = { ...answer, content: [{ type: "text", text: "" }] };
      yield { type: "start", partial };
      yield { type: "text_start", contentIndex: 0, partial };
      for (const delta of text.split(/(?<=\s)/)) yield { type: "text_delta", contentIndex: 0, delta };
      yield { type: "text_end", contentIndex: 0, content: text, partial: answer };
      yield { type: "done", reason: "stop", message: answer };
    },
    result: async () => answer,
  };
}
