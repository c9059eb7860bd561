/** WCAG's level AA for text of ordinary size. */
const readableRatio = 4.5;

function luminance(colour: string): number {
  const linear = (offset: number): number => {
    const value = Number.parseInt(colour.slice(offset, offset + 2), 16) / 255;
    return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
  };
  return 0.2126 * linear(1) + 0.7152 * linear(3) + 0.0722 * linear(5);
}

export function measureContrast(text: string, background: string): { ratio: number; readable: boolean } {
  const levels = [luminance(text) + 0.05, luminance(background) + 0.05];
  const ratio = Math.max(...levels) / Math.min(...levels);
  return { ratio: Number(ratio.toFixed(2)), readable: ratio >= readableRatio };
}
