export { ReadableStream } from "../../web/fetch/readable-stream.ts";
export { TextDecoderStream, TextEncoderStream, TransformStream, WritableStream } from "../../web/fetch/transform-stream.ts";
