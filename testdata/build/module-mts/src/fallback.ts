export const fallback: string = "fi";
