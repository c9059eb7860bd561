// Runs a plugin's command line with the real commander, as if the process were the plugin's own.
import { refusal } from "../findings.ts";
import { defineLazily } from "../lazy.ts";
import { createRequire } from "../modules/require.ts";
import { createLogger } from "../plugin/logger.ts";
import type { Fields } from "../plugin/metadata.ts";
import { idle } from "./idle.ts";

interface Command {
  commands: Command[];
  name(name?: string): unknown;
  aliases(): string[];
  command(name: string): Command;
  enablePositionalOptions(): void;
  parseAsync(argv: string[]): Promise<unknown>;
}

interface Registrar {
  register(context: Fields): unknown;
  parentPath: string[];
  /** The parent is a command of the host's, for which an empty one stands. */
  makesParent: boolean;
}

interface Run {
  /** A file of the plugin's, from which packages resolve. */
  entry: string;
  args: string[];
  registrars: Registrar[];
  context: Fields;
  /** Bytes travel as base64. */
  write(stream: string, bytes: string): void;
  readInput(): string;
  exit(code: number): void;
  noParent(index: number): void;
}

type Stream = "stdout" | "stderr";
type Process = Record<Stream, object> & { argv: string[]; exitCode?: unknown };

interface Bytes {
  from(data: unknown, encoding?: string): { toString(encoding: string): string };
}

export async function runCommandLine(run: Run): Promise<void> {
  const require = createRequire(run.entry);
  const process = require("node:process") as Process;
  const program = new (commander(run.entry).Command)();
  takeOver(process, run);
  program.name("openclaw");
  program.enablePositionalOptions();
  for (const [index, { register, parentPath, makesParent }] of run.registrars.entries()) {
    const parent = parentPath.reduce<Command | undefined>((command, name) => command && childOf(command, name, makesParent), program);
    if (parent) await register({ ...run.context, program: parent, parentPath, logger: createLogger() });
    else run.noParent(index);
  }
  await program.parseAsync(process.argv);
  await idle();
  run.exit(Number(process.exitCode ?? 0));
}

/** The host's own copy comes first, since that is the one that a plugin is handed. */
function commander(entry: string): { Command: new () => Command } {
  const sdk = createRequire(entry).resolve("openclaw/plugin-sdk/core");
  for (const importer of sdk.startsWith("openclaw:") ? [entry] : [sdk, entry]) {
    const require = createRequire(importer);
    try {
      require.resolve("commander");
    } catch {
      continue;
    }
    return require("commander") as ReturnType<typeof commander>;
  }
  const fix = "Run `npm install --save-dev commander` in the plugin's folder, or install `openclaw` there, which brings it.";
  throw refusal({ code: "missing-package", message: "CLI commands need the commander package, which is not installed", fix });
}

function childOf(parent: Command, name: string, make: boolean): Command | undefined {
  return parent.commands.find((command) => command.name() === name || command.aliases().includes(name)) ?? (make ? parent.command(name) : undefined);
}

function takeOver(process: Process, { entry, args, write, readInput, exit }: Run): void {
  const require = createRequire(entry);
  const { Buffer } = require("node:buffer") as { Buffer: Bytes };
  for (const stream of ["stdout", "stderr"] as const) {
    Object.assign(process[stream], {
      write(chunk: unknown = "", ...rest: unknown[]): boolean {
        write(stream, Buffer.from(chunk, typeof rest[0] === "string" ? rest[0] : undefined).toString("base64"));
        const done = rest.at(-1);
        if (typeof done === "function") void Promise.resolve().then(() => (done as () => void)());
        return true;
      },
    });
  }
  function* input(): Generator<unknown> {
    const bytes = readInput();
    if (bytes) yield Buffer.from(bytes, "base64");
  }
  defineLazily(process, { stdin: () => (require("node:stream") as { Readable: { from(source: unknown, options: Fields): unknown } }).Readable.from(input(), { objectMode: false }) });
  Object.assign(process, {
    argv: [process.argv[0], "openclaw", ...args],
    exit(code: unknown = process.exitCode): never {
      exit(Number(code ?? 0));
      throw new Error("the command has exited");
    },
  });
}
