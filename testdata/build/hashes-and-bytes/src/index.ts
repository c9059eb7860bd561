import { createHash, createHmac, randomBytes, randomUUID } from "node:crypto";
import { defineToolPlugin } from "openclaw/plugin-sdk/tool-plugin";

const text = "naïve café ☕";
const bytes = new TextEncoder().encode(text);

const facts = {
  digests: ["md5", "sha1", "sha256", "sha512"].map((name) => createHash(name).update(text).update(bytes).digest("hex")),
  signature: createHmac("sha256", "key").update(text).digest("base64url"),
  base64: [Buffer.from(text).toString("base64"), Buffer.from("aGk=", "base64").toString(), btoa("user:pass"), atob("b2s=")],
  lengths: [bytes.length, Buffer.byteLength(text), randomBytes(8).length, randomUUID().length, crypto.randomUUID().length],
  decoded: new TextDecoder().decode(bytes.subarray(0, 6)),
  number: Buffer.concat([Buffer.from([1, 2]), Buffer.alloc(2, 255)]).readUInt32BE(0),
};

export default defineToolPlugin({
  id: "hashes-and-bytes",
  name: "Hashes And Bytes",
  description: "A test plugin.",
  configSchema: { type: "object", default: facts },
  tools: (tool) => [tool({ name: "ping", description: "Answer.", parameters: { type: "object" }, execute: () => "pong" })],
});
