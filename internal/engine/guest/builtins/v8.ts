export { deserialize } from "../web/v8/deserialize.ts";
export { serialize } from "../web/v8/serialize.ts";
