// Parts of the language that the engine has and TypeScript's library does not declare yet.

// oxlint-disable-next-line no-unused-vars -- a merged declaration must repeat the type parameter.
interface Uint8Array<TArrayBuffer extends ArrayBufferLike> {
  toBase64(options?: { alphabet?: "base64" | "base64url"; omitPadding?: boolean }): string;
  setFromBase64(text: string): { read: number; written: number };
  toHex(): string;
}

interface Uint8ArrayConstructor {
  fromBase64(text: string): Uint8Array<ArrayBuffer>;
  fromHex(text: string): Uint8Array<ArrayBuffer>;
}

interface RegExpConstructor {
  escape(text: string): string;
}
