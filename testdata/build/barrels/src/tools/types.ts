export interface Named {
  name: string;
}
export type Shape = object;
