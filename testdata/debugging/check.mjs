// Debugs a plugin as an editor does, and checks all else that needs Node 24. Usage: node check.mjs BINARY
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { EventEmitter, on, once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, realpathSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createServer, get } from "node:http";
import { SourceMap } from "node:module";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const limit = { timeout: 120_000 };
const high = ["--args", '{"score":90}'];

function stage(t) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "a plugin-")));
  cpSync(join(import.meta.dirname, "plugin"), root, { recursive: true });
  t.after(() => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
  return root;
}

function start(t, root, ...args) {
  const child = spawn(process.argv[2], ["plugins", ...args, "--root", root], { stdio: ["ignore", "pipe", "pipe"] });
  const run = { child, output: "", ended: once(child, "close").then(([code]) => code) };
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (run.output += text));
  run.prints = async (pattern) => {
    while (!pattern.test(run.output)) {
      assert.equal(child.exitCode, null, run.output);
      await sleep(10);
    }
    return pattern.exec(run.output);
  };
  t.after(() => child.kill());
  return run;
}

/** Attaches by the port alone, and sets a breakpoint through the source map of each script before that runs. */
async function attach(run, file, line) {
  const [, address] = await run.prints(/Debugger listening on ws:\/\/(127\.0\.0\.1:\d+)\//);
  const [target] = await (await fetch(`http://${address}/json/list`)).json();
  const socket = new WebSocket(target.webSocketDebuggerUrl);
  const messages = new EventEmitter();
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    messages.emit(message.method ?? `reply ${message.id}`, message.params ?? message);
  };
  await once(socket, "open");
  let count = 0;
  const send = async (method, params) => {
    const id = ++count;
    socket.send(JSON.stringify({ id, method, params }));
    const [{ result, error }] = await once(messages, `reply ${id}`);
    assert.equal(error, undefined, method);
    return result;
  };
  const maps = new Map();
  messages.on("Debugger.scriptParsed", ({ scriptId, sourceMapURL }) => {
    if (sourceMapURL?.startsWith("data:")) maps.set(scriptId, new SourceMap(JSON.parse(Buffer.from(sourceMapURL.split(",")[1], "base64"))));
  });
  const placeOf = ({ scriptId, lineNumber, columnNumber }) => {
    const { originalSource, originalLine } = maps.get(scriptId).findEntry(lineNumber, columnNumber);
    return originalSource && `${basename(fileURLToPath(originalSource))}:${originalLine + 1}`;
  };
  const pauses = on(messages, "Debugger.paused");
  const placed = new Map();
  async function place({ scriptId, url }) {
    const lineNumber = [...Array(200).keys()].find((lineNumber) => placeOf({ scriptId, lineNumber, columnNumber: 1000 }) === `${file}:${editor.line}`);
    const known = placed.get(url);
    if (lineNumber === undefined || known?.lineNumber === lineNumber) return;
    if (known) await send("Debugger.removeBreakpoint", { breakpointId: known.breakpointId });
    placed.set(url, { lineNumber, ...(await send("Debugger.setBreakpointByUrl", { url, lineNumber })) });
  }
  const editor = {
    line,
    send,
    detach: () => socket.close(),
    /** Resolves at the next pause that a person would see. */
    async stop() {
      for (;;) {
        const [{ reason, data, callFrames }] = (await pauses.next()).value;
        if (reason !== "instrumentation") {
          const evaluate = async (expression) => (await send("Debugger.evaluateOnCallFrame", { callFrameId: callFrames[0].callFrameId, expression })).result;
          return { at: placeOf(callFrames[0].location), evaluate };
        }
        if (maps.has(data.scriptId)) await place(data);
        await send("Debugger.resume");
      }
    },
  };
  await Promise.all([send("Runtime.enable"), send("Debugger.enable"), send("NodeWorker.enable", { waitForDebuggerOnStart: true })]);
  await send("Debugger.setInstrumentationBreakpoint", { instrumentation: "beforeScriptWithSourceMapExecution" });
  await send("Runtime.runIfWaitingForDebugger");
  return editor;
}

async function reachBreakpoint(run, file = "work.ts", line = 10) {
  const editor = await attach(run, file, line);
  const first = await editor.stop();
  await editor.send("Debugger.resume");
  return { editor, first, stop: await editor.stop() };
}

test("call stops on a line of TypeScript, for longer than its time limit", limit, async (t) => {
  const run = start(t, stage(t), "call", "grade", ...high, "--inspect-brk=0", "--timeout", "1ms");
  const { editor, first, stop } = await reachBreakpoint(run);
  assert.equal(first.at, "index.ts:1");
  assert.equal(stop.at, "work.ts:10");
  assert.equal((await stop.evaluate("doubled")).value, 180);
  const { objectId } = await stop.evaluate("({ objectId: 'mine' })");
  const copied = await editor.send("Runtime.callFunctionOn", { objectId, functionDeclaration: "function () { return this }", returnByValue: true });
  assert.deepEqual(copied.result.value, { objectId: "mine" });
  await editor.send("Debugger.stepOver");
  assert.equal((await editor.stop()).at, "work.ts:11");
  await editor.send("Debugger.resume");
  assert.equal(await run.ended, 0, run.output);
  assert.match(run.output, /^high$/m);
});

for (const args of [["chat", '!grade {"score":90}'], ["test"]]) {
  test(`${args[0]} stops there too, and goes on when the debugger leaves`, limit, async (t) => {
    const run = start(t, stage(t), ...args, "--inspect-brk=0");
    const { editor, stop } = await reachBreakpoint(run);
    assert.equal(stop.at, "work.ts:10");
    editor.detach();
    assert.equal(await run.ended, 0, run.output);
  });
}

test("dev keeps the debugger across a reload", limit, async (t) => {
  const root = stage(t);
  const run = start(t, root, "dev", "--plain", "--port", "0", "--token", "secret-for-a-test", "--inspect=0");
  const [, url] = await run.prints(/Listening on (http:\S+)/);
  await run.prints(/Validated/);
  const editor = await attach(run, "work.ts", 12);
  const stopping = editor.stop();
  writeFileSync(join(root, "work.ts"), `let calls = 0;\ncalls++;\n${readFileSync(join(root, "work.ts"))}`);
  await run.prints(/Reloaded/);
  const answer = fetch(new URL("/tools/invoke", url), {
    method: "POST",
    headers: { authorization: "Bearer secret-for-a-test", "content-type": "application/json" },
    body: JSON.stringify({ tool: "grade", args: { score: 7 } }),
  });
  const stop = await stopping;
  assert.equal(stop.at, "work.ts:12");
  assert.equal((await stop.evaluate("doubled")).value, 14);
  await editor.send("Debugger.resume");
  assert.match(await (await answer).text(), /low/);

  const [, port] = await run.prints(/ws:\/\/127\.0\.0\.1:(\d+)/);
  const [rebound] = await once(get({ host: "127.0.0.1", port, path: "/json/list", headers: { host: "site.example" } }), "response");
  assert.equal(rebound.resume().statusCode, 400);
  editor.detach();
  run.child.kill();
  await run.ended;
});

function linesOf(root, file) {
  const record = readFileSync(join(root, "coverage", "lcov.info"), "utf8").split("end_of_record\n").find((text) => text.includes(`SF:${join(root, file)}\n`));
  const lines = [...record.matchAll(/^DA:(\d+),(\d+)$/gm)];
  const numbers = (ran) => lines.filter(([, , runs]) => runs > 0 === ran).map(([, number]) => Number(number));
  return { ran: numbers(true), missed: numbers(false) };
}

test("coverage goes by the lines of the TypeScript", limit, async (t) => {
  const root = stage(t);
  const run = start(t, root, "test", "--coverage", "--filter", "case of");
  assert.equal(await run.ended, 0, run.output);
  assert.deepEqual(linesOf(root, "work.ts"), { ran: [6, 7, 8, 10, 11], missed: [9, 13, 16, 17, 18, 21, 22] });
  assert.deepEqual(linesOf(root, "rare.ts"), { ran: [], missed: [1, 2] });
  assert.match(run.output, /work\.ts +41% +not run: 9, 13-22$/m);
});

test("a compiled file's own source map is followed", limit, async (t) => {
  const root = stage(t);
  renameSync(join(root, "work.ts"), join(root, "source.ts"));
  const map = { version: 3, sources: ["source.ts"], names: [], mappings: "AAKA;EACE;EAIE;AAGJ;AAOA" };
  writeFileSync(join(root, "work.js.map"), JSON.stringify(map));
  writeFileSync(join(root, "work.js"), 'export function grade({ score }) {\n  const doubled = score * 2;\n  return "high";\n}\nexport function ask() {}\n//# sourceMappingURL=work.js.map\n');
  writeFileSync(join(root, "index.ts"), readFileSync(join(root, "index.ts"), "utf8").replace("work.ts", "work.js"));
  const run = start(t, root, "test", "--coverage", "--inspect-brk=0", "--filter", "case of");
  const { editor, stop } = await reachBreakpoint(run, "source.ts", 11);
  assert.equal(stop.at, "source.ts:11");
  editor.detach();
  assert.equal(await run.ended, 0, run.output);
  assert.deepEqual(linesOf(root, "source.ts"), { ran: [6, 7, 11], missed: [21] });
});

for (const engine of ["embedded", "node"]) {
  test(`${engine} logs a request, and gives the stack across awaits`, limit, async (t) => {
    const server = createServer((_, response) => response.writeHead(418).end()).listen(0, "127.0.0.1");
    await once(server, "listening");
    t.after(() => server.close());
    const url = `http://127.0.0.1:${server.address().port}/tea?key=abc&cups=2`;
    const run = start(t, stage(t), "call", "ask", "--args", JSON.stringify({ url }), "--verbose", "--engine", engine);
    assert.equal(await run.ended, 1);
    assert.match(run.output, /^\[http\] GET http:\S+\/tea\?key=\[redacted\]&cups=2 → 418 /m);
    assert.match(run.output, /^ {2}authorization: Bearer \[redacted\]$/m);
    assert.match(run.output, /at request \(.*work\.ts:18:.*\n +at ask \(.*work\.ts:22:.*\n +at execute \(.*index\.ts:20:/);
  });
}
