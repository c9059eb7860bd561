import { count, qualified } from "./registry.js";

export const search = { name: qualified("search"), lateName: (): string => qualified(`page_${count}`) };
