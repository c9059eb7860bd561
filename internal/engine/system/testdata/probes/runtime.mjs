import { AsyncLocalStorage, AsyncResource } from "node:async_hooks";
import channels from "node:diagnostics_channel";
import http from "node:http";
import https from "node:https";
import net from "node:net";
import timers from "node:timers/promises";
import { inherits, promisify } from "node:util";
import { isMainThread } from "node:worker_threads";
import { all, each, table } from "../../../web/testdata/probes/lib/table.mjs";

function withHook(hook, run) {
  const before = Error.prepareStackTrace;
  Error.prepareStackTrace = hook;
  try {
    return run();
  } finally {
    Error.prepareStackTrace = before;
  }
}

export default table({
  order: () => new Promise((done) => setTimeout(() => {
    const heard = [];
    setTimeout(() => done(heard), 5);
    setImmediate((word) => heard.push(word), "immediate");
    clearImmediate(setImmediate(() => heard.push("cleared")));
    clearTimeout(+setTimeout(() => heard.push("cleared by number")));
    Promise.resolve().then(() => heard.push("promise"));
    queueMicrotask(() => heard.push("microtask"));
    process.nextTick((word) => heard.push(word), "tick");
    heard.push("now");
  })),
  interval: () => new Promise((done) => {
    let count = 0;
    const timer = setInterval(() => ++count === 3 && (clearInterval(timer), setTimeout(() => done([count, timer.hasRef(), timer.unref().hasRef()]), 5)), 1);
  }),
  promised: async () => [await timers.setTimeout(1, "a"), await promisify(setTimeout)(1, "b"), await timers.setImmediate("c")],
  aborted: () => {
    const controller = new AbortController();
    setImmediate(() => controller.abort());
    return timers.setTimeout(60_000, 0, { signal: controller.signal });
  },
  badCallbacks: () => all(() => setTimeout("code"), () => process.nextTick(), () => queueMicrotask(1)),
  env: () => {
    process.env.PROBE = 1;
    const seen = [process.env.PROBE, "PROBE" in process.env, { ...process.env }.PROBE];
    delete process.env.PROBE;
    return [...seen, process.env.PROBE];
  },
  process: () => {
    const heard = [];
    process.once("probe", (value) => heard.push(value));
    return [process.emit("probe", 1), process.emit("probe", 2), heard, String(process), process.version.split(".")[0], process.release.name, typeof process.hrtime.bigint(), process.hrtime(process.hrtime()).length, process.browser, navigator.userAgent, isMainThread];
  },
  console: () => {
    let text = "";
    const stream = { write: (chunk) => (text += chunk) };
    const logger = new console.Console({ stdout: stream, ignoreErrors: false, colorMode: false });
    logger.log("a", 1, -0);
    logger.group("%s=%d", "b", 2);
    logger.error("two\nlines", { c: [1] });
    logger.groupEnd();
    logger.count();
    logger.count();
    logger.assert(false, "no");
    logger.log("100%");
    logger.log();
    return text;
  },
  measure: () => {
    performance.mark("a", { startTime: 2 });
    performance.mark("b", { startTime: 5 });
    return [performance.measure("m", "a", "b").duration, performance.getEntriesByType("mark").map((entry) => entry.name)];
  },
  captureStackTrace: () => {
    function inner(target) {
      Error.captureStackTrace(target, inner);
      return target.stack.split("\n");
    }
    function outer() {
      const [header, first] = inner({ name: "Odd", message: "thing" });
      return [header, first.includes("outer")];
    }
    return outer();
  },
  callSites: () => withHook((_, sites) => sites, function caller() {
    const captured = {};
    Error.captureStackTrace(captured);
    return [captured.stack[0], new Error().stack[0]].map((site) => [site.getFunctionName(), site.getFileName().endsWith("runtime.mjs"), site.isEval()]);
  }),
  afterHook: () => [typeof new Error().stack, new Error().constructor === Error],
  using: async () => {
    const heard = [];
    {
      using stack = new DisposableStack();
      await using _later = { [Symbol.asyncDispose]: async () => heard.push("async") };
      stack.use({ [Symbol.dispose]: () => heard.push("used") });
      stack.defer(() => heard.push("deferred"));
    }
    return heard;
  },
  suppressed: async () => {
    const stack = new AsyncDisposableStack();
    for (const value of [1, 2]) stack.adopt(value, Promise.reject.bind(Promise));
    return stack.move().disposeAsync().catch((error) => [error.name, error.error, error.suppressed, stack.disposed]);
  },
  fromAsync: async () => [await Array.fromAsync([Promise.resolve(1), 2], async (n, i) => n + i), await Array.fromAsync({ length: 1, 0: "a" })],
  storage: () => {
    const storage = new AsyncLocalStorage();
    const bound = storage.run(1, () => AsyncResource.bind(() => storage.getStore()));
    return [storage.getStore(), bound(), storage.run(2, () => [storage.run(3, () => storage.getStore()), storage.exit(() => storage.getStore()), storage.getStore()])];
  },
  channel: () => {
    const heard = [channels.hasSubscribers("probe")];
    channels.subscribe("probe", (...args) => heard.push(args));
    channels.channel("probe").publish(1);
    return [heard, channels.tracingChannel("quiet").traceSync((n) => n + 1, {}, null, 1)];
  },
  isIP: () => each(["1.2.3.4", "01.2.3.4", "1.2.3", "256.0.0.1", "::1", "::ffff:1.2.3.4", "fe80::1%eth0", "[::1]", "1::2::3", "", undefined], net.isIP),
  blockList: () => {
    const list = new net.BlockList();
    list.addSubnet("10.1.2.3", 8);
    list.addSubnet("fc00::", 7, "ipv6");
    list.addRange("1.1.1.1", "1.1.1.5");
    return each([["10.9.9.9"], ["11.0.0.0"], ["1.1.1.5"], ["fd00::1", "ipv6"], ["fd00::1"], ["::ffff:10.0.0.1", "ipv6"]], (args) => list.check(...args));
  },
  agents: () => {
    function Old(options) {
      https.Agent.call(this, options);
    }
    inherits(Old, https.Agent);
    const agents = [new (class extends http.Agent {})(), new Old({ keepAlive: true, maxSockets: 2 }), https.globalAgent];
    return agents.map((agent) => [agent.protocol, agent.defaultPort, agent.keepAlive, String(agent.maxSockets), agent instanceof http.Agent]);
  },
});
