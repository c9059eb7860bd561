import { builtinModule } from "../node/builtins.ts";
import { defineMembers } from "../node/members.ts";
import { Duplex, PassThrough, Transform } from "../web/stream/duplex.ts";
import { finished, pipeline } from "../web/stream/pipeline.ts";
import { Readable } from "../web/stream/readable.ts";
import { addAbortSignal, getDefaultHighWaterMark, Stream } from "../web/stream/stream.ts";
import { Writable } from "../web/stream/writable.ts";

export default defineMembers(Stream, {
  addAbortSignal: () => addAbortSignal,
  Duplex: () => Duplex,
  finished: () => finished,
  getDefaultHighWaterMark: () => getDefaultHighWaterMark,
  PassThrough: () => PassThrough,
  pipeline: () => pipeline,
  promises: () => builtinModule("stream/promises"),
  Readable: () => Readable,
  Stream: () => Stream,
  Transform: () => Transform,
  Writable: () => Writable,
}) as typeof Stream & { Readable: typeof Readable; Writable: typeof Writable };
