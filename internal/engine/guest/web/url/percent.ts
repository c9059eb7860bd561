import { utf8 } from "../bytes/encodings.ts";

/** Like decodeURIComponent, but a stray % stays, and bytes that are not UTF-8 become U+FFFD. */
export function percentDecode(text: string): string {
  return text.replace(/(?:%[0-9a-f]{2})+/gi, (run) => utf8.decode(Uint8Array.fromHex(run.replaceAll("%", ""))));
}

/** Escapes the ASCII characters that a global pattern matches. */
export function percentEncode(text: string, characters: RegExp): string {
  return text.replace(characters, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`);
}

/** Splits at the first separator. The second part is empty if there is none. */
export function cut(text: string, separator: string): [string, string] {
  const at = text.indexOf(separator);
  return at < 0 ? [text, ""] : [text.slice(0, at), text.slice(at + separator.length)];
}
