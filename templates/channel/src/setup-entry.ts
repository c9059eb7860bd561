import { defineSetupPluginEntry } from "openclaw/plugin-sdk/channel-core";
import { settings } from "./settings.ts";

export default defineSetupPluginEntry(settings);
