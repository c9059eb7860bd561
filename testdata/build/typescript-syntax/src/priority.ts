export const enum Priority {
  Low = 1 << 0,
  High = 1 << 2,
}
