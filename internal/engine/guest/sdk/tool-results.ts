export interface ToolResult {
  content: { type: "text"; text: string }[];
  details: unknown;
}

export function textResult(text: string, details: unknown): ToolResult {
  return { content: [{ type: "text", text }], details };
}

export function jsonResult(details: unknown): ToolResult {
  return textResult(JSON.stringify(details, undefined, 2), details);
}
