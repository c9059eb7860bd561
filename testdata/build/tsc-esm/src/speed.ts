export enum Speed {
  Slow = 1,
  Fast,
}
