#!/usr/bin/env node
// Runs the binary from this platform's package, and ends as it ends.
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { constants } from "node:os";
import { dirname, join } from "node:path";

const require = createRequire(import.meta.url);
const { name, version, optionalDependencies } = require("./package.json");
const platform = `${process.platform}-${process.arch}`;
const onWindows = process.platform === "win32";

function fail(cause, remedy) {
  console.error(`error: ${cause}\n  ${remedy}`);
  process.exit(1);
}

function findBinary() {
  const wanted = `${name}-${platform}`;
  if (!optionalDependencies[wanted]) {
    fail(`${name} ${version} has no binary for ${platform}`, `It has ${Object.keys(optionalDependencies).join(", ")}.`);
  }
  const remedy = `Install again on this machine with optional dependencies, or add ${wanted}@${version}.`;
  let file;
  try {
    file = require.resolve(`${wanted}/package.json`);
  } catch {
    fail(`the package ${wanted}, which holds the binary, is not installed`, remedy);
  }
  const installed = require(file).version;
  if (installed !== version) fail(`${name} is ${version}, and ${wanted} is ${installed}`, remedy);
  return join(dirname(file), onWindows ? `${name}.exe` : name);
}

const binary = findBinary();
const signals = ["SIGINT", "SIGTERM", "SIGHUP"];
// A Windows console sends Ctrl-C to the binary too, and kill() there would leave it no time to clean up.
for (const signal of signals) process.on(signal, () => onWindows || child.kill(signal));

const child = spawn(binary, process.argv.slice(2), { stdio: "inherit" });
child.on("error", (error) => fail(`cannot run ${binary}: ${error.code}`, `Install ${name} again.`));
child.on("exit", (code, signal) => {
  process.exitCode = code ?? 128 + constants.signals[signal];
  if (signals.includes(signal)) process.removeAllListeners(signal).kill(process.pid, signal);
});
