export const description: string = "Waits for its names.";
