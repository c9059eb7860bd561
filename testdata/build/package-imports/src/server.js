export const platform = "server";
