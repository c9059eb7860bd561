export const languages: string[] = ["cy", "eu", "fi"];
