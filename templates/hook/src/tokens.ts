const token = /\b(?:gh[opsu]_|github_pat_|xox[abp]-|sk-)[\w-]{16,}/g;

export function maskTokens(text: string): string {
  return text.replace(token, "[masked]");
}
