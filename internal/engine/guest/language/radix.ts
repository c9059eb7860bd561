const digits = "0123456789abcdefghijklmnopqrstuvwxyz";
const bits = new DataView(new ArrayBuffer(8));

function nextAbove(value: number): number {
  bits.setFloat64(0, value);
  bits.setBigUint64(0, bits.getBigUint64(0) + 1n);
  return bits.getFloat64(0);
}

/** A number in a radix other than 10, with V8's choice of the last digits. */
export function inRadix(value: number, radix: number): string {
  if (value < 0) return `-${inRadix(-value, radix)}`;
  let whole = Math.floor(value);
  const places: number[] = [];
  let precision = Math.max((nextAbove(value) - value) / 2, Number.MIN_VALUE);
  for (let rest = value - whole; rest >= precision; ) {
    precision *= radix;
    const digit = Math.floor((rest *= radix));
    places.push(digit);
    rest -= digit;
    if ((rest > 0.5 || (rest === 0.5 && digit % 2 === 1)) && rest + precision > 1) {
      while (places.at(-1) === radix - 1) places.pop();
      if (places.length === 0) whole++;
      else places[places.length - 1]++;
      break;
    }
  }
  let text = places.length > 0 ? `.${places.map((digit) => digits[digit]).join("")}` : "";
  for (; whole / radix >= 2 ** 53; whole /= radix) text = `0${text}`;
  do {
    text = digits[Math.trunc(whole % radix)] + text;
    whole = (whole - (whole % radix)) / radix;
  } while (whole > 0);
  return text;
}
