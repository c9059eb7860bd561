import { defineSetupPluginEntry } from "openclaw/plugin-sdk/channel-core";
import { settings } from "./settings.js";

export default defineSetupPluginEntry(settings);
