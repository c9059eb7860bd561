export const pageSize: number = 50;
