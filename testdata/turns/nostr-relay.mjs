// A Nostr relay with one user, who sends one direct message. Each reply is decrypted and posted to MOCK/reply.
//   node nostr-relay.mjs PLUGIN_DIR MOCK MESSAGE
// It prints its address. The bot's secret key is 32 bytes of 1.
import { createRequire } from "node:module";

const [pluginDir, mock, message] = process.argv.slice(2);
const require = createRequire(`${pluginDir}/index.js`);
const { WebSocketServer } = require("ws");
const { finalizeEvent, getPublicKey, nip04 } = require("nostr-tools");
const bot = getPublicKey(new Uint8Array(32).fill(1));
const user = new Uint8Array(32).fill(2);

const server = new WebSocketServer({ host: "127.0.0.1", port: 0 }, () => console.log(`ws://127.0.0.1:${server.address().port}`));
server.on("connection", (socket) => socket.on("message", async (data) => {
  const send = (...frame) => socket.send(JSON.stringify(frame));
  const [type, subject] = JSON.parse(data);
  if (type === "REQ") {
    send("EOSE", subject);
    send("EVENT", subject, finalizeEvent({ kind: 4, created_at: Math.floor(Date.now() / 1000), tags: [["p", bot]], content: nip04.encrypt(user, bot, message) }, user));
  } else if (type === "EVENT") {
    send("OK", subject.id, true, "");
    await fetch(`${mock}/reply`, { method: "POST", body: nip04.decrypt(user, bot, subject.content) });
  }
}));
