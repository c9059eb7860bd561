export * from "./text.util";
export * as mail from "./mail";
export { default as first } from "./first";
export type * from "./types";
