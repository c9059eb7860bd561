import { sample } from "./lib/seeded.mjs";
import { table } from "./lib/table.mjs";

const atoms = ["a", "b", "(a)", "(b+)", "(c)?", "(?<n>\\d)", ".", "\\w*?", "|", "^", "$", "\\b", "(?=a)", "(?<!b)", "[^a]", "\\p{Lu}", "É", "(?:a|(b))*", "\\1", "\\s"];
const uses = {
  test: (pattern, text) => pattern.test(text),
  exec: (pattern, text) => pattern.exec(text),
  match: (pattern, text) => text.match(pattern),
  search: (pattern, text) => text.search(pattern),
  replace: (pattern, text) => text.replace(pattern, "[$1$&$<n>]"),
  replaceWith: (pattern, text) => text.replace(pattern, () => `[${RegExp.$1}]`),
  split: (pattern, text) => text.split(pattern),
};

export default table({
  version: () => /v(\d+)/.test("v42") && RegExp.$1,
  failureKeepsTheLast: () => [/(x)(y)/.test("axyb"), /(z)/.test("a"), RegExp.$2, RegExp["$`"], RegExp["$'"], RegExp["$+"], RegExp.input, RegExp.$9],
  builtinsLeaveNoMatch: () => /(y+)/.test("yyyy") && [+new Date("2020-01-02"), String(new Date(0)), Buffer.from("6g", "hex").length, RegExp.$1],
  uses: sample(120, ({ pick, text }) => [pick(Object.keys(uses)), text(4, atoms), pick(["", "g", "i", "gu", "y", "iv", "gm"]), text(7, [..."aabbc1 é\nB😀"])], (use, source, flags, text) => {
    const pattern = new RegExp(source, flags);
    /(before)/.test("before");
    return [uses[use](pattern, text), RegExp.$1, RegExp.$2, RegExp.lastMatch, RegExp.lastParen, RegExp.leftContext, pattern.lastIndex];
  }),
});
