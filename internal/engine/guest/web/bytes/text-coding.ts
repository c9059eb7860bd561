import { call } from "../../bridge.ts";
import { codedError } from "../../node/errors.ts";
import { unsupported } from "../../node/unsupported.ts";
import { usvString, webInterface } from "../classes.ts";
import { type Bytes, joinBytes, utf8, utf8Boundary, viewOf } from "./encodings.ts";

export class TextEncoder {
  get encoding(): string {
    return "utf-8";
  }

  encode(text: unknown = ""): Bytes {
    return utf8.encode(usvString(text));
  }

  encodeInto(text: string, target: Uint8Array): { read: number; written: number } {
    const bytes = this.encode(text);
    const fitting = bytes.subarray(0, utf8Boundary(bytes, target.length));
    target.set(fitting);
    return { read: utf8.decode(fitting).length, written: fitting.length };
  }
}

interface Decoded {
  text: string;
  /** How many bytes went into the text. The rest begin a character. */
  used: number;
  invalid: boolean;
}

export function decodeText(encoding: string, bytes: Uint8Array, more: boolean): Decoded {
  return call("text.decode", { encoding, bytes: bytes.toBase64(), more });
}

export class TextDecoder {
  #encoding: string;
  #fatal: boolean;
  #ignoreBOM: boolean;
  #pending: Uint8Array = new Uint8Array();
  #atStart = true;

  constructor(label: unknown = "utf-8", options?: { fatal?: boolean; ignoreBOM?: boolean } | null) {
    this.#encoding = call("text.encoding", String(label));
    this.#fatal = Boolean(options?.fatal);
    this.#ignoreBOM = Boolean(options?.ignoreBOM);
  }

  get encoding(): string {
    return this.#encoding;
  }

  get fatal(): boolean {
    return this.#fatal;
  }

  get ignoreBOM(): boolean {
    return this.#ignoreBOM;
  }

  decode(input: unknown = new Uint8Array(), options?: { stream?: boolean } | null): string {
    const more = Boolean(options?.stream);
    // Its escape sequences set a state, which would have to outlive the call.
    if (more && this.#encoding === "iso-2022-jp") throw unsupported("TextDecoder('iso-2022-jp') with the stream option");
    const bytes = joinBytes([this.#pending, viewOf(input, "input")]);
    const { text, used, invalid } = decodeText(this.#encoding, bytes, more);
    const skipsBOM = this.#atStart && !this.#ignoreBOM && this.#encoding.startsWith("utf-") && text.startsWith("\ufeff");
    this.#pending = bytes.subarray(used);
    this.#atStart = !more || (this.#atStart && text === "");
    if (invalid && this.#fatal) {
      throw codedError("ERR_ENCODING_INVALID_ENCODED_DATA", `The encoded data was not valid for encoding ${this.#encoding}`);
    }
    return skipsBOM ? text.slice(1) : text;
  }
}

webInterface(TextEncoder, TextDecoder);
