import { posix, win32 } from "node:path";
import { all, each, table } from "../../../web/testdata/probes/lib/table.mjs";

const paths = ["", ".", "..", "/", "//", "//a", "///a//b/", "a", "a/", "./a/../..", "/../a", "a/b.tar.gz", ".rc", "a.", "..a", "a/..", "/a/.b.c/", "C:", "C:a", "c:\\", "C:\\a\\..\\..\\b\\", "C:/a/b.txt", "\\a", "\\\\host", "\\\\host\\share", "\\\\host\\share\\a\\..\\..", "//host/share/a.b", "\\\\?\\C:\\a\\..\\b", "\\\\.\\pipe\\x", "a\\b/c", "a/../C:b"];
const pairs = [["", ""], ["a", "b"], ["a/", "/b/"], ["/", "/a"], ["a", "../.."], ["", "/a"], ["C:", "a"], ["C:\\a", "D:\\b"], ["C:\\A\\b", "c:\\a\\C"], ["C:\\a", "c:b"], ["C:\\", "C:\\a"], ["//host", "share"], ["\\\\h\\s\\a", "\\\\h\\t\\b"], ["/a/b", "/a/bc"], ["/a/b/c", "/"]];

const cases = (name, path, base) => ({
  ...Object.fromEntries(["normalize", "dirname", "basename", "extname", "isAbsolute"].map((method) => [`${name}.${method}`, () => each(paths, (each) => path[method](each))])),
  [`${name}.parse`]: () => each(paths, (each) => Object.values(path.parse(each)).join("|")),
  [`${name}.join`]: () => each(pairs, (pair) => path.join(...pair)),
  [`${name}.resolve`]: () => each(pairs, (pair) => path.resolve(base, ...pair)),
  [`${name}.relative`]: () => each(pairs, (pair) => path.relative(...pair.map((each) => path.resolve(base, each)))),
  [`${name}.toNamespacedPath`]: () => each(paths, (each) => path.toNamespacedPath(path.resolve(base, each))),
  [`${name}.suffix`]: () => each([["a/b.js", ".js"], ["a/.js", ".js"], [".js", ".js"], ["b.js/", "s"], ["b", "ab"]], (args) => path.basename(...args)),
  [`${name}.format`]: () => each([{}, { root: "/", name: "a", ext: "js" }, { dir: "d", base: "b", name: "n" }, { root: "/", dir: "/", base: "b" }, null], path.format),
  [`${name}.wrong`]: () => all(() => path.join("a", 1), () => path.resolve(undefined), () => path.basename(null), () => path.relative("a")),
});

export default table({ ...cases("posix", posix, "/work/here"), ...cases("win32", win32, "C:\\work\\here") });
