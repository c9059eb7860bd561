import { defineLazily } from "../lazy.ts";
import { atob, btoa } from "./bytes/base64.ts";
import { Blob, File } from "./bytes/blob.ts";
import { Buffer } from "./bytes/buffer.ts";
import { TextDecoder, TextEncoder } from "./bytes/text-coding.ts";
import { webcrypto } from "./crypto/webcrypto.ts";
import { AbortController, AbortSignal } from "./dom/abort.ts";
import { CustomEvent, Event, EventTarget } from "./dom/events.ts";
import { DOMException } from "./dom/exception.ts";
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
    structuredClone: () => structuredClone,
    TextDecoder: () => TextDecoder,
    TextEncoder: () => TextEncoder,
    URL: () => URL,
    URLSearchParams: () => URLSearchParams,
  });
}
