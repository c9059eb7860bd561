import { call } from "../../bridge.ts";
import { unsupported } from "../../node/unsupported.ts";
import { type Locales, localeList, LocaleService, option } from "./locale.ts";

interface Segment {
  segment: string;
  index: number;
  input: string;
}

/** Unicode has changed how these join consonants since the version that the library follows. */
const linker = /[\u094d\u09cd\u0acd\u0b4d\u0c4d\u0d4d\u1039\u17d2\u1a60\u1b44\u1bab\ua9c0\uaaf6]/;

export class Segmenter extends LocaleService {
  #granularity: string;

  constructor(locales?: Locales, options?: object) {
    super();
    localeList(locales);
    this.#granularity = option(options, "granularity", ["grapheme", "word", "sentence"]);
  }

  segment(text: unknown): Iterable<Segment> & { containing(index?: number): Segment | undefined } {
    const input = String(text);
    if (this.#granularity !== "grapheme") throw unsupported(`Intl.Segmenter by ${this.#granularity}`);
    if (linker.test(input)) throw unsupported("Intl.Segmenter for conjunct consonants");
    let end = 0;
    const segments = call<number[]>("intl.graphemes", input).map((length) => ({ segment: input.slice(end, (end += length)), index: end - length, input }));
    return {
      containing: (at = 0) => segments.find(({ index, segment }) => index <= at && at < index + segment.length),
      [Symbol.iterator]: () => segments.values(),
    };
  }
}
