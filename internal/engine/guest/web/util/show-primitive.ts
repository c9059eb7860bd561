const namedEscapes: Record<string, string | undefined> = { "\b": "\\b", "\t": "\\t", "\n": "\\n", "\f": "\\f", "\r": "\\r", "\\": "\\\\", "'": "\\'" };

/** A string literal, in the first kind of quotes that needs no escape. */
export function quote(text: string): string {
  const mark = ["'", '"', "`"].find((candidate) => !text.includes(candidate) && !(candidate === "`" && text.includes("${"))) ?? "'";
  const escaped = text.replace(/[\p{Cc}\p{Cs}\\']/gu, (character) => {
    if (character === "'" && mark !== "'") return character;
    const code = character.charCodeAt(0).toString(16);
    return namedEscapes[character] ?? (code.length > 2 ? `\\u${code}` : `\\x${code.toUpperCase().padStart(2, "0")}`);
  });
  return mark + escaped + mark;
}

export function showPrimitive(value: unknown): string {
  if (typeof value === "string") return quote(value);
  if (typeof value === "bigint") return `${value}n`;
  return Object.is(value, -0) ? "-0" : String(value);
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
