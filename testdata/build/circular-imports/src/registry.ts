import { search } from "./search.js";

export function qualified(name: string): string {
  return `wiki_${name}`;
}

export let count = 0;
count += 2;

export const names: string[] = [search.name, search.lateName()];
