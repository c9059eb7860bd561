import { call } from "../bridge.ts";

/** Whether the plugin is being run, and not just loaded. */
export const isLive = call<boolean>("engine.isLive");
