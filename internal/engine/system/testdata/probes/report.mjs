import { basename } from "node:path";

process.report.excludeNetwork = true;
const { header, sharedObjects } = process.report.getReport();
const loadsGlibc = sharedObjects.some((file) => basename(file) === "libc.so.6");

export default {
  machine: [header.arch === process.arch, header.platform === process.platform, header.processId === process.pid],
  glibcHasItsVersion: loadsGlibc === /^2\.\d+$/.test(header.glibcVersionRuntime),
};
