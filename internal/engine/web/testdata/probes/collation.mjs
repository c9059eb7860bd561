import { all, each, table } from "./lib/table.mjs";

let seed = 1;
const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
const range = (first, last) => String.fromCodePoint(...Array.from({ length: last - first + 1 }, (_, at) => first + at));

// Compares words with near copies of themselves, since unrelated words differ at the first letter.
function orders(alphabet, locale, options) {
  const letters = [...alphabet];
  const pick = () => letters[below(letters.length)];
  const { compare } = new Intl.Collator(locale, options);
  return Array.from({ length: 150 }, () => {
    const word = Array.from({ length: below(5) }, pick);
    const other = word.map((letter) => [pick(), letter.toUpperCase().length === 1 && alphabet.includes(letter.toUpperCase()) ? letter.toUpperCase() : letter, "", letter, letter][below(5)]);
    return "<=>"[compare(word.join(""), other.join("")) + 1];
  }).join("");
}

const ascii = range(0x20, 0x7e);
const names = "aAbBcChHzZ_-. 0019";
const accented = "aAáÁàâäÄåÅæcCčČçhHdDžŽeEéÉèiIıİlLłnNñÑoOöÖøőœsSßšşuUüÜzZ -’–€1";
const sorted = (text, locale) => [...text].sort((a, b) => a.localeCompare(b, locale)).join("");
const variants = [{}, { numeric: true }, { sensitivity: "base" }, { sensitivity: "accent" }, { ignorePunctuation: true }, { numeric: true, sensitivity: "base" }, { caseFirst: "lower" }];
const tailored = "de fr it pt nl ca id ms es sv pl cs sk ro tr hr sl".split(" ");

export default table({
  ascii: () => sorted(range(0, 0x7f)),
  asciiElsewhere: () => each("und en-GB de fr es it pt nl sv fi is pl ro sl ca id ms vi ru uk be bg sr el he ar fa hi bn ta te ja ko zh-TW".split(" "), (locale) => sorted(ascii, locale) === sorted(ascii)),
  scripts: () => sorted(range(0xa0, 0x17f) + range(0x2010, 0x2027) + range(0x2190, 0x2199) + range(0x391, 0x3a1) + range(0x3a3, 0x3ce) + range(0x410, 0x44f) + range(0x5d0, 0x5ea) + range(0x1ea0, 0x1ef9) + "Ёё€가힣$09az"),
  names: () => each([...variants, { caseFirst: "upper" }, { sensitivity: "case" }], (options) => orders(names, "en", options)),
  punctuation: () => each(variants, (options) => orders(ascii, undefined, options)),
  accents: () => each(variants, (options) => orders(accented, "en", options)),
  languages: () => each(tailored, (locale) => each([{}, { sensitivity: "base" }], (options) => orders(accented, locale, options))),
  russian: () => each([{}, { sensitivity: "base" }], (options) => orders("аАеЕёЁиИйЙяЯ -1", "ru", options)),
  numbers: () => ["a10", "a010", "a9", "a0", "a00", "a", "1.10", "1.9", "é10", "é2", "12345678901234567891", "12345678901234567890"].sort(new Intl.Collator("en", { numeric: true }).compare),
  decidedEarly: () => all(() => "a😀".localeCompare("b中"), () => "中".localeCompare("中"), () => "e\u0301".localeCompare("é"), () => "a".localeCompare(), () => "1".localeCompare(1)),
  badArguments: () => all(() => "a".localeCompare("b", "en_US"), () => "a".localeCompare("b", "en", { sensitivity: "x" }), () => Intl.Collator("EN-us", { numeric: true }).resolvedOptions()),
  changeCase: () => each([undefined, "en-US", "tr", "az", "el", ["de"]], (locale) => ["iıß άς".toLocaleUpperCase(locale), "IİÌ ΑΣ".toLocaleLowerCase(locale)]),
});
