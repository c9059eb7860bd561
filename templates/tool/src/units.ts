export const unitNames = ["cm", "m", "km", "in", "ft", "mi", "g", "kg", "oz", "lb"] as const;

type Unit = (typeof unitNames)[number];

/** Sizes are in metres and grams. */
const units: Record<Unit, { measures: "length" | "weight"; size: number }> = {
  cm: { measures: "length", size: 0.01 },
  m: { measures: "length", size: 1 },
  km: { measures: "length", size: 1000 },
  in: { measures: "length", size: 0.0254 },
  ft: { measures: "length", size: 0.3048 },
  mi: { measures: "length", size: 1609.344 },
  g: { measures: "weight", size: 1 },
  kg: { measures: "weight", size: 1000 },
  oz: { measures: "weight", size: 28.349523125 },
  lb: { measures: "weight", size: 453.59237 },
};

export function convert(value: number, from: Unit, to: Unit): number {
  const source = units[from];
  const target = units[to];
  if (source.measures !== target.measures) {
    throw new Error(`Cannot convert a ${source.measures} (${from}) to a ${target.measures} (${to}).`);
  }
  return (value * source.size) / target.size;
}
