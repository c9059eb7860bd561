import { execFile, spawn } from "node:child_process";
import http from "node:http";
import * as net from "node:net";
import { Readable, Transform } from "node:stream";
import { pipeline } from "node:stream/promises";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { formatErrorMessage } from "openclaw/plugin-sdk/error-runtime";
import { readStringParam } from "openclaw/plugin-sdk/param-readers";
import type { OpenClawPluginApi } from "openclaw/plugin-sdk/plugin-entry";
import { defineToolPlugin } from "openclaw/plugin-sdk/tool-plugin";

const run = promisify(execFile);

class Upper extends Transform {
  override _transform(chunk: Buffer, _encoding: string, done: (error: null, text: string) => void): void {
    done(null, chunk.toString().toUpperCase());
  }
}

export default defineToolPlugin({
  id: "runtime-only-imports",
  name: "Runtime Only Imports",
  description: "Imports much and uses it only when a tool runs.",
  tools: (tool) => [
    tool({
      name: "shout",
      description: "Pipe text through a program.",
      parameters: { type: "object", properties: { text: { type: "string" } } },
      async execute(params, _config, { api }: { api: OpenClawPluginApi }) {
        try {
          const text = readStringParam(params, "text", { required: true });
          await pipeline(Readable.from([text]), new Upper(), spawn("cat").stdin);
          return [await run("date"), gzipSync(text).length, net.isIP(text), http.STATUS_CODES[200], api.id];
        } catch (error) {
          return formatErrorMessage(error);
        }
      },
    }),
  ],
});
