export { ReadableStream } from "../../web/fetch/readable-stream.ts";
