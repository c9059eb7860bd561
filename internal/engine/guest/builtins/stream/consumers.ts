import { Blob } from "../../web/bytes/blob.ts";
import { Buffer } from "../../web/bytes/buffer.ts";
import { TextDecoder } from "../../web/bytes/text-coding.ts";

type Source = AsyncIterable<string | Uint8Array>;

export async function blob(stream: Source): Promise<Blob> {
  return new Blob(await Array.fromAsync(stream));
}

export async function arrayBuffer(stream: Source): Promise<ArrayBuffer> {
  return (await blob(stream)).arrayBuffer();
}

export async function buffer(stream: Source): Promise<Buffer> {
  return Buffer.from(await arrayBuffer(stream));
}

export async function bytes(stream: Source): Promise<Uint8Array> {
  return new Uint8Array(await arrayBuffer(stream));
}

export async function text(stream: Source): Promise<string> {
  const decoder = new TextDecoder();
  let whole = "";
  for await (const chunk of stream) whole += typeof chunk === "string" ? chunk : decoder.decode(chunk, { stream: true });
  return whole + decoder.decode();
}

export async function json(stream: Source): Promise<unknown> {
  return JSON.parse(await text(stream));
}
