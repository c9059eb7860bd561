export const text = (topic: string): string => `text_${topic}`;
