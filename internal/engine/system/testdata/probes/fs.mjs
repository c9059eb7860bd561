import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { table } from "../../../web/testdata/probes/lib/table.mjs";

const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "probe-")));
const before = process.cwd();
process.chdir(root);

const failures = (...runs) => runs.map((run) => {
  try {
    return run() ?? null;
  } catch (error) {
    return error.code.startsWith("ERR_") ? error.code : [error.message, error.errno, error.syscall, error.path, error.dest].join("|").replaceAll(root, "ROOT");
  }
});
const text = (path) => fs.readFileSync(path, "utf8");

export default table({
  write: () => {
    const made = fs.mkdirSync(join(root, "d/e"), { recursive: true });
    fs.writeFileSync("d/a.txt", "\ufeffé\0\r\n");
    fs.appendFileSync(Buffer.from("d/a.txt"), Uint8Array.of(33));
    fs.writeFileSync(pathToFileURL("d/e/b.bin"), "ff00c3", "hex");
    fs.writeFileSync("d/.hidden", "");
    fs.symlinkSync("d/e", "link");
    return [made.replace(root, ""), fs.mkdirSync("d", { recursive: true }), text("d/a.txt"), text("link/b.bin"), fs.readFileSync("link/../a.txt"), fs.readFileSync("d/e/b.bin", { encoding: "base64" }), text("d/.hidden")];
  },
  list: () => [
    fs.readdirSync("d"), fs.readdirSync(".", { recursive: true }).sort(),
    fs.readdirSync(".", { recursive: true, withFileTypes: true }).map((entry) => [entry.parentPath, entry.name, entry.isFile(), entry.isSymbolicLink()].join()).sort(),
  ],
  glob: () => ["**/*.txt", "*/*", "d/**", "d/.*", "d/{a,b}.*", "**/?.[bc]in", "none/*", "d/a.txt", "**"].map((pattern) => fs.globSync(pattern).sort()),
  stat: () => {
    fs.chmodSync("d/a.txt", "600");
    fs.utimesSync("d/a.txt", 1, new Date(2000));
    const stats = fs.statSync("d/a.txt");
    return [Object.keys(stats), stats.size, stats.mode, stats.mtime, stats instanceof fs.Stats, String(fs.statSync("d/a.txt", { bigint: true }).mtimeNs), fs.statSync("link").isDirectory(), fs.lstatSync("link").isSymbolicLink(), fs.statSync("no", { throwIfNoEntry: false }), fs.existsSync("no"), fs.existsSync(), fs.readlinkSync("link"), fs.realpathSync("link/b.bin").replace(root, "")];
  },
  errors: () => failures(
    () => text("no"), () => text("d"), () => text("d/a.txt/x"), () => text(""), () => text("a\0"), () => text({}), () => fs.statSync("d/a.txt/"),
    () => fs.readdirSync("d/a.txt"), () => fs.readdirSync("no"), () => fs.lstatSync("no"), () => fs.accessSync("no"), () => fs.accessSync("d/a.txt", fs.constants.X_OK),
    () => fs.realpathSync("no"), () => fs.realpathSync.native("no"), () => fs.readlinkSync("d"), () => fs.mkdirSync("d"), () => fs.mkdirSync("no/x"),
    () => fs.mkdirSync("d/a.txt", { recursive: true }), () => fs.mkdirSync("d/a.txt/x/y", { recursive: true }), () => fs.writeFileSync("no/x", ""), () => fs.writeFileSync("d", ""),
    () => fs.writeFileSync("d/a.txt", "", { flag: "wx" }), () => fs.writeFileSync("x", 1), () => fs.openSync("x", "q"), () => fs.unlinkSync("no"), () => fs.rmdirSync("d"),
    () => fs.rmdirSync("d/a.txt"), () => fs.rmSync("d"), () => fs.rmSync("no"), () => fs.rmSync("no", { force: true }), () => fs.renameSync("no", "x"), () => fs.renameSync("d", "d/e/f"),
    () => fs.renameSync("d/a.txt", "d/e"), () => fs.symlinkSync("x", "d"), () => fs.copyFileSync("no", "x"), () => fs.copyFileSync("d/a.txt", "d/.hidden", fs.constants.COPYFILE_EXCL),
    () => fs.closeSync(999), () => fs.readFile("d/a.txt"), () => (fs.symlinkSync("loop", "loop"), text("loop")), () => fs.mkdtempSync("no/x-"),
  ),
  descriptors: () => {
    const fd = fs.openSync("f", fs.constants.O_RDWR | fs.constants.O_CREAT);
    const buffer = Buffer.alloc(4, ".");
    const counts = [fs.writeSync(fd, "héllo"), fs.writeSync(fd, Buffer.from("xyz"), 1, 1, 8), fs.readSync(fd, buffer, 1, 2, 3), fs.readSync(fd, buffer, { length: 1 })];
    const whole = text("f");
    fs.ftruncateSync(fd, 1);
    const { size } = fs.fstatSync(fd);
    fs.closeSync(fd);
    return [counts, buffer.toString(), whole, size];
  },
  move: () => {
    fs.cpSync("d", "copy/of", { recursive: true, filter: (path) => !path.endsWith(".hidden") });
    fs.renameSync("copy/of", "moved");
    fs.linkSync("f", "hard");
    fs.writeFileSync("hard", "shared");
    const listed = fs.readdirSync("moved", { recursive: true });
    fs.rmSync("moved", { recursive: true });
    return [listed, fs.readdirSync("copy"), fs.existsSync("moved/e"), text("f"), fs.statSync("f").nlink];
  },
  callbacks: async () => [
    await new Promise((done) => fs.writeFile("c", "called", (...args) => done(args))), await promisify(fs.readFile)("c", "utf8"),
    await new Promise((done) => fs.stat("no", (error) => done(error.code))), await promisify(fs.exists)("c"),
    await promisify(fs.read)(fs.openSync("c"), Buffer.alloc(2), 0, 2, 1),
  ],
  promises: async () => {
    const handle = await fs.promises.open("p", "w+");
    await handle.writeFile("promised");
    const { bytesRead, buffer } = await handle.read({ buffer: Buffer.alloc(3), position: 1 });
    await handle.close();
    const names = (await Array.fromAsync(await fs.promises.opendir("d"))).map((entry) => entry.name).sort();
    return [bytesRead, String(buffer), handle.fd, names, await fs.promises.readFile("no").catch((error) => error.code), await fs.promises.readFile(1n).catch((error) => error.code)];
  },
  streams: async () => {
    await pipeline(fs.createReadStream("p", { start: 1, end: 4 }), fs.createWriteStream("c", { flags: "a" }));
    const missing = await new Promise((done) => fs.createReadStream("no").on("error", (error) => done(error.code)));
    return [text("c"), await Array.fromAsync(fs.createReadStream("p", "utf8")), missing];
  },
  cleanUp: () => {
    process.chdir(before);
    fs.rmSync(root, { recursive: true });
    return fs.existsSync(root);
  },
});
