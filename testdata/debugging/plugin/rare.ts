export function rare(): string {
  return "rare";
}
