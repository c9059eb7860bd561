import * as z from "zod/v4";
import { defineToolPlugin } from "openclaw/plugin-sdk/tool-plugin";

const Section = z.object({
  title: z.string().meta({ title: "Title", examples: ["Intro"] }),
  get sections() {
    return z.array(Section).optional();
  },
});
const Config = z.object({ outline: Section, span: z.tuple([z.number(), z.number()]).nullable() });

export default defineToolPlugin({
  id: "zod-v4-subpath",
  name: "Zod V4 Subpath",
  description: "A test plugin.",
  configSchema: z.toJSONSchema(Config, { target: "draft-7" }),
  tools: (tool) => [tool({ name: "ping", description: "Answer.", parameters: { type: "object" }, execute: () => "pong" })],
});
