import { ask, grade } from "./work.ts";

export default {
  id: "paused",
  register(api: any): void {
    api.registerTool({
      name: "grade",
      description: "Grades a score.",
      parameters: { type: "object", properties: { score: { type: "number" } }, required: ["score"] },
      async execute(_id: string, { score }: { score: number }) {
        const text = await grade({ score });
        return { content: [{ type: "text", text }], details: text };
      },
    });
    api.registerTool({
      name: "ask",
      description: "Asks a server.",
      parameters: { type: "object", properties: { url: { type: "string" } }, required: ["url"] },
      async execute(_id: string, { url }: { url: string }) {
        await Promise.all([ask(url)]);
      },
    });
  },
};
