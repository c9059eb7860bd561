// Takes the place of the undici package while a plugin runs. The real one needs sockets and WebAssembly.
import * as undici from "../web/fetch/undici.ts";

export * from "../web/fetch/undici.ts";
export default undici;
