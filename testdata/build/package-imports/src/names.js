export const names = ["own_name"];
