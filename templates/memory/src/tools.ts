import type { AnyAgentTool } from "openclaw/plugin-sdk/plugin-entry";
import { jsonResult } from "openclaw/plugin-sdk/tool-results";
import { addNote, findNotes } from "./notebook.ts";

export function rememberTool(notebook: string): AnyAgentTool {
  return {
    name: "plugin_id_remember",
    label: "Remember",
    description: "Save a note for later sessions.",
    parameters: {
      type: "object",
      properties: { text: { type: "string", minLength: 1, description: "One fact that makes sense by itself." } },
      required: ["text"],
      additionalProperties: false,
    },
    async execute(_callId, params) {
      const { text } = params as { text: string };
      await addNote(notebook, text);
      return jsonResult({ saved: text });
    },
  };
}

export function recallTool(notebook: string): AnyAgentTool {
  return {
    name: "plugin_id_recall",
    label: "Recall",
    description: "Find saved notes by their words.",
    parameters: {
      type: "object",
      properties: { query: { type: "string", minLength: 1, description: "Words that the notes may contain." } },
      required: ["query"],
      additionalProperties: false,
    },
    async execute(_callId, params) {
      const { query } = params as { query: string };
      return jsonResult({ notes: await findNotes(notebook, query) });
    },
  };
}
