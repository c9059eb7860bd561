import { call } from "../bridge.ts";
import { warn } from "../findings.ts";
import { isLive } from "../live/mode.ts";
import { checkFunction, checkInteger, refuseOptions } from "../node/arguments.ts";
import { type Callback, nextTick } from "../web/ambient.ts";
import { asBuffer, type Buffer, maxLength } from "../web/bytes/buffer.ts";
import { bytesOf, joinBytes } from "../web/bytes/encodings.ts";
import { Transform } from "../web/stream/duplex.ts";

interface Options {
  level?: number;
  maxOutputLength?: number;
}

type Convert = (data: unknown, options?: Options) => Buffer;

function converter(operation: "compress" | "decompress", format: "gzip" | "zlib" | "raw"): Convert {
  return (data, options) => {
    refuseOptions("node:zlib", options, ["dictionary", "finishFlush", "info"]);
    const { level = -1, maxOutputLength: limit = maxLength } = options ?? {};
    checkInteger(level, "options.level", -1, 9);
    if (operation === "compress" && !isLive) {
      warn({ code: "compressed-differently", message: "the embedded engine compresses to valid bytes that are not the same as Node's" });
    }
    return asBuffer(Uint8Array.fromBase64(call(`zlib.${operation}`, { format, data: bytesOf(data).toBase64(), level, limit })));
  };
}

function later(convert: Convert): (data: unknown, ...rest: unknown[]) => void {
  return (data, ...rest) => {
    const callback = rest.pop() as Callback;
    checkFunction(callback, "callback");
    try {
      const result = convert(data, rest[0] as Options | undefined);
      nextTick(() => callback(null, result));
    } catch (error) {
      nextTick(() => callback(error));
    }
  };
}

export const gzipSync = converter("compress", "gzip");
export const deflateSync = converter("compress", "zlib");
export const deflateRawSync = converter("compress", "raw");
export const gunzipSync = converter("decompress", "gzip");
export const inflateSync = converter("decompress", "zlib");
export const inflateRawSync = converter("decompress", "raw");
export const unzipSync: Convert = (data, options) => (bytesOf(data)[0] === 0x1f ? gunzipSync : inflateSync)(data, options);

export const gzip = later(gzipSync);
export const deflate = later(deflateSync);
export const deflateRaw = later(deflateRawSync);
export const gunzip = later(gunzipSync);
export const inflate = later(inflateSync);
export const inflateRaw = later(inflateRawSync);
export const unzip = later(unzipSync);

/** A stream that converts once its input has ended. */
function streamed(convert: Convert): (options?: Options) => object {
  return (options) => {
    const chunks: Uint8Array[] = [];
    const transform = (chunk: Uint8Array, _encoding: unknown, done: Callback): void => {
      chunks.push(chunk);
      done();
    };
    const flush = (done: Callback): void => later(convert)(joinBytes(chunks), { level: options?.level, maxOutputLength: options?.maxOutputLength }, done);
    return new Transform({ transform, flush } as never);
  };
}

export const createGzip = streamed(gzipSync);
export const createDeflate = streamed(deflateSync);
export const createDeflateRaw = streamed(deflateRawSync);
export const createGunzip = streamed(gunzipSync);
export const createInflate = streamed(inflateSync);
export const createInflateRaw = streamed(inflateRawSync);
export const createUnzip = streamed(unzipSync);

export function crc32(data: unknown, start = 0): number {
  return call("zlib.crc32", { data: bytesOf(data).toBase64(), start });
}
