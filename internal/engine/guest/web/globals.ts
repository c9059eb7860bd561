import { defineLazily } from "../lazy.ts";
import { atob, btoa } from "./bytes/base64.ts";
import { Blob, File } from "./bytes/blob.ts";
import { Buffer } from "./bytes/buffer.ts";
import { TextDecoder, TextEncoder } from "./bytes/text-coding.ts";
import { webcrypto } from "./crypto/webcrypto.ts";
import { AbortController, AbortSignal } from "./dom/abort.ts";
import { CustomEvent, Event, EventTarget } from "./dom/events.ts";
import { DOMException } from "./dom/exception.ts";
import { FormData } from "./fetch/form-data.ts";
import { Headers } from "./fetch/headers.ts";
import { Request, Response } from "./fetch/messages.ts";
import { ReadableStream } from "./fetch/readable-stream.ts";
import { TextDecoderStream, TextEncoderStream, TransformStream, WritableStream } from "./fetch/transform-stream.ts";
import { intl } from "./intl/intl.ts";
import { installLocaleMethods } from "./intl/methods.ts";
import { noteProxies } from "./proxies.ts";
import { structuredClone } from "./structured-clone.ts";
import { URLSearchParams } from "./url/search-params.ts";
import { URL } from "./url/url.ts";

export function installWebGlobals(): void {
  defineLazily(globalThis, {
    AbortController: () => AbortController,
    AbortSignal: () => AbortSignal,
    atob: () => atob,
    Blob: () => Blob,
    btoa: () => btoa,
    Buffer: () => Buffer,
    crypto: () => webcrypto,
    CustomEvent: () => CustomEvent,
    DOMException: () => DOMException,
    Event: () => Event,
    EventTarget: () => EventTarget,
    File: () => File,
    FormData: () => FormData,
    Headers: () => Headers,
    Intl: () => intl,
    ReadableStream: () => ReadableStream,
    Request: () => Request,
    Response: () => Response,
    structuredClone: () => structuredClone,
    TextDecoder: () => TextDecoder,
    TextDecoderStream: () => TextDecoderStream,
    TextEncoder: () => TextEncoder,
    TextEncoderStream: () => TextEncoderStream,
    TransformStream: () => TransformStream,
    URL: () => URL,
    URLSearchParams: () => URLSearchParams,
    WritableStream: () => WritableStream,
  });
  installLocaleMethods();
  noteProxies();
}
