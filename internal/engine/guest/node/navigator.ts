import { builtinModule } from "./builtins.ts";
import { machine } from "./machine.ts";

const platforms: Record<string, string> = { darwin: "MacIntel", win32: "Win32", linux: `Linux ${machine.arch === "x64" ? "x86_64" : machine.arch}` };

export const navigator = {
  hardwareConcurrency: machine.cpus,
  language: "en-US",
  languages: ["en-US"],
  platform: platforms[machine.platform],
  userAgent: `Node.js/${parseInt(builtinModule<{ versions: { node: string } }>("process").versions.node)}`,
};
