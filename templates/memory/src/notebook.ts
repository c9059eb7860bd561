import { existsSync } from "node:fs";
import { appendFile, mkdir, readFile } from "node:fs/promises";
import { dirname } from "node:path";

const maxResults = 5;

export async function addNote(notebook: string, text: string): Promise<void> {
  await mkdir(dirname(notebook), { recursive: true });
  await appendFile(notebook, `${JSON.stringify(text)}\n`, { mode: 0o600 });
}

export async function readNotes(notebook: string): Promise<string[]> {
  if (!existsSync(notebook)) return [];
  const lines = (await readFile(notebook, "utf8")).split("\n").filter(Boolean);
  return lines.map((line) => JSON.parse(line) as string);
}

/** The notes that have the most of the query's words. Among equals, the newest comes first. */
export async function findNotes(notebook: string, query: string): Promise<string[]> {
  const words = query.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return (await readNotes(notebook))
    .reverse()
    .map((text) => ({ text, score: words.filter((word) => text.toLowerCase().includes(word)).length }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, maxResults)
    .map(({ text }) => text);
}
