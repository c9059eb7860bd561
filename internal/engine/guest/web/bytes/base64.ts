import { DOMException } from "../dom/exception.ts";
import { latin1 } from "./encodings.ts";

export function btoa(data: unknown): string {
  const text = String(data);
  if (/[\u0100-\uffff]/.test(text)) throw new DOMException("Invalid character", "InvalidCharacterError");
  return latin1.encode(text).toBase64();
}

export function atob(data: unknown): string {
  try {
    return latin1.decode(Uint8Array.fromBase64(String(data)));
  } catch {
    throw new DOMException("The string to be decoded is not correctly encoded.", "InvalidCharacterError");
  }
}
