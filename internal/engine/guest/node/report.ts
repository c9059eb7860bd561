import { call } from "../bridge.ts";
import { lackingFunction } from "./lacking.ts";
import { machine } from "./machine.ts";
import { unsupported } from "./unsupported.ts";

/** Adds members that fail when they are read. */
function lackingMembers(known: object, path: string, names: string): object {
  for (const name of names.split(/\s+/)) {
    const get = (): never => {
      throw unsupported(`node:process.report.getReport().${path}${name}`);
    };
    Object.defineProperty(known, name, { get, enumerable: true, configurable: true });
  }
  return known;
}

/** Packages read the report to tell glibc from musl, and that is the part that we have. */
function getReport(): object {
  const { files, glibcVersion } = call<{ files: string[]; glibcVersion?: string }>("os.libc");
  const header = lackingMembers(
    { arch: machine.arch, platform: machine.platform, processId: machine.pid, ...(glibcVersion && { glibcVersionRuntime: glibcVersion }) },
    "header.",
    `reportVersion event trigger filename dumpEventTime dumpEventTimeStamp threadId cwd commandLine nodejsVersion wordSize componentVersions
    release osName osRelease osVersion osMachine cpus networkInterfaces host${glibcVersion ? " glibcVersionCompiler" : ""}`,
  );
  const sections = "javascriptStack javascriptHeap nativeStack resourceUsage uvthreadResourceUsage libuv workers environmentVariables userLimits";
  return lackingMembers({ header, sharedObjects: files }, "", sections);
}

export const report = {
  writeReport: lackingFunction("node:process.report.writeReport"),
  getReport,
  directory: "",
  filename: "",
  compact: false,
  excludeNetwork: false,
  signal: "SIGUSR2",
  reportOnFatalError: false,
  reportOnSignal: false,
  reportOnUncaughtException: false,
  excludeEnv: false,
};
