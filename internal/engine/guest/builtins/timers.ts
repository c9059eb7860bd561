export * from "../node/timers.ts";
