import { defineChannelPluginEntry } from "openclaw/plugin-sdk/channel-core";
import { channel } from "./channel.ts";
import { readMessages } from "./outbox.ts";
import { setRuntime } from "./runtime.ts";

const command = { name: "plugin-id-outbox", description: "Read the delivered messages", hasSubcommands: true };

export default defineChannelPluginEntry({
  id: "plugin-id",
  name: "Plugin Name",
  description: "Takes messages over HTTP, and writes the replies to a file.",
  plugin: channel,
  setRuntime,
  // With a descriptor, `openclaw --help` lists the command without running the function that builds it.
  registerCliMetadata(api) {
    api.registerCli(
      ({ program, config }) => {
        program
          .command(command.name)
          .description(command.description)
          .command("list")
          .description("Print each message as a line of JSON")
          .action(async () => {
            for (const message of await readMessages(config)) process.stdout.write(`${JSON.stringify(message)}\n`);
          });
      },
      { descriptors: [command] },
    );
  },
});
