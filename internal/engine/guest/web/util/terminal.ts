import { checkString } from "../../node/arguments.ts";
import { codedError } from "../../node/errors.ts";
import { ambient } from "../ambient.ts";

/** The codes that turn each style on and off. */
export const colors: Record<string, [on: number, off: number] | undefined> = {
  reset: [0, 0],
  bold: [1, 22],
  dim: [2, 22],
  italic: [3, 23],
  underline: [4, 24],
  blink: [5, 25],
  inverse: [7, 27],
  hidden: [8, 28],
  strikethrough: [9, 29],
  doubleunderline: [21, 24],
  framed: [51, 54],
  overlined: [53, 55],
};

for (const [index, name] of ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"].entries()) {
  for (const [shade, code] of [[name, 30 + index], ...(index ? [`${name}Bright`] : ["gray", "grey"]).map((bright) => [bright, 90 + index])] as [string, number][]) {
    colors[shade] = [code, 39];
    colors[`bg${shade[0].toUpperCase()}${shade.slice(1)}`] = [code + 10, 49];
  }
}

export function styleText(format: string | string[], text: string, options?: { validateStream?: boolean }): string {
  checkString(text, "text");
  // No stream here is a terminal.
  const forced = ["", "1", "2", "3", "true"].includes(ambient.process.env.FORCE_COLOR ?? "0");
  return [format].flat().reduceRight((styled, name) => {
    if (name === "none") return styled;
    const codes = colors[name];
    if (!codes) throw codedError("ERR_INVALID_ARG_VALUE", `The argument 'format' must name a style. Received '${name}'`);
    return forced || options?.validateStream === false ? `\x1b[${codes[0]}m${styled}\x1b[${codes[1]}m` : styled;
  }, text);
}

export function stripVTControlCharacters(text: string): string {
  checkString(text, "str");
  // oxlint-disable-next-line no-control-regex -- these are what it removes.
  return text.replace(/\x1b\][^\x07\x1b\x9c]*(?:\x07|\x1b\\|\x9c)|(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b[(#)]?[0-9=><A-Zc]/g, "");
}
