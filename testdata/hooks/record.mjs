// Prints what OpenClaw's own hook runner makes of pairs of handlers: node record.mjs PACKAGE_FOLDER
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";

const dist = path.join(process.argv[2], "dist");
const file = fs.readdirSync(dist).find((name) => /^hooks-.*js$/.test(name) && fs.readFileSync(path.join(dist, name), "utf8").includes("function createHookRunner("));
// The exports are minified, and the functions keep their names.
const host = Object.fromEntries(Object.values(await import(pathToFileURL(path.join(dist, file)))).map((each) => [each.name, each]));

const event = { message: { n: 1 }, payload: { n: 1 } };
const both = (make) => [make("a"), make("b")];
const claims = [...both((x) => `{handled: true, text: "${x}"}`), `{handled: false}`];
const added = [...both((x) => `{prependContext: "${x}", appendContext: "${x}${x}"}`), `{prependContext: ""}`];
const messages = [...both((x) => `{message: {n: "${x}"}}`), `{message: 0}`, `Promise.resolve({message: 2})`];
const answers = {
  before_tool_call: [...both((x) => `{params: {${x}: 1}, blockReason: "${x}", block: false}`), `{block: true}`, ...both((x) => `{requireApproval: {title: "${x}"}, params: {${x}: 2}}`)],
  before_install: [...both((x) => `{findings: ["${x}"], blockReason: "${x}"}`), `{block: true}`],
  before_agent_run: [`{outcome: "pass"}`, ...both((x) => `{outcome: "block", reason: "${x}"}`), `{outcome: "pass", more: 1}`, `{outcome: "block"}`],
  message_sending: [...both((x) => `{content: "${x}", cancelReason: "${x}", metadata: {${x}: 1}}`), `{cancel: true}`, `{cancel: false}`],
  reply_payload_sending: [...both((x) => `{payload: {n: event.payload.n + "${x}"}, reason: "${x}"}`), `{cancel: true}`],
  before_model_resolve: [...both((x) => `{modelOverride: "${x}", providerOverride: "${x}"}`), `{modelOverride: "c"}`],
  before_prompt_build: both((x) => `{systemPrompt: "${x}", prependContext: "${x}", appendContext: "${x}", prependSystemContext: "${x}", appendSystemContext: "${x}"}`),
  before_agent_finalize: [...both((x) => `{action: "revise", reason: "${x}", retry: {instruction: " ${x} "}}`), ...both((x) => `{action: "finalize", reason: "${x}"}`), `{action: "continue"}`, `{other: 1}`],
  subagent_delivery_target: [...both((x) => `{origin: {to: "${x}"}}`), `{other: 1}`],
  resolve_exec_env: both((x) => `{A: "${x}", ${x}: "1"}`),
  skill_proposal_evaluate: both((x) => `{summary: "${x}"}`),
  tool_result_persist: messages,
  before_message_write: [...messages, `{block: true}`],
  agent_turn_prepare: added,
  heartbeat_prompt_contribution: added,
  inbound_claim: claims,
  before_dispatch: claims,
  reply_dispatch: claims,
  before_agent_reply: claims,
};
const pairsOf = (list) => list.flatMap((first) => list.filter((second) => second !== first).map((second) => [first, second]));
const allow = (list) => `{toolsAllow: ${JSON.stringify(list)}}`;
const groups = "openclaw fs runtime web memory sessions ui messaging automation nodes agents media".split(" ");
const toolLists = [...pairsOf([["group:fs", "bash"], ["read", "exec"], ["re*", " Write "], [], [1]].map(allow)), ...groups.map((name) => [allow([`group:${name}`]), allow(["*"])])];

globalThis.fail = () => {
  throw new Error("failed");
};
let timeoutMs;
const { setTimeout } = globalThis;
globalThis.setTimeout = (run, ms) => setTimeout(run, (timeoutMs = ms));

async function fire(name, method, handlers) {
  const record = { handlers };
  const typedHooks = handlers.map((source, i) => ({
    hookName: name,
    pluginId: "p",
    priority: -i,
    handler(given) {
      if (i === 1) record.secondSaw = structuredClone(given);
      return new Function("event", `"use strict"; return ${source}`)(given);
    },
  }));
  // The policy is the one with which the gateway makes its runner.
  const runner = host.createHookRunner({ typedHooks, plugins: [] }, { failurePolicyByHook: { before_install: "fail-closed", before_tool_call: "fail-closed" } });
  const given = structuredClone(event);
  try {
    record.result = await runner[method](given, {});
  } catch {
    record.failedClosed = true;
  }
  if (Array.isArray(record.result)) for (const evaluation of record.result) delete evaluation.error;
  // These two hand back a message that is written, so an edit in place counts and an unchanged one does not.
  if (/_(write|persist)$/.test(name) && !record.result?.block) {
    const message = record.result?.message ?? given.message;
    record.result = JSON.stringify(message) === JSON.stringify(event.message) ? undefined : { message };
  }
  return record;
}

const sections = [];
for (const method of Object.keys(host.createHookRunner({ typedHooks: [] })).toSorted()) {
  const name = method.replace(/^run/, "").replace(/(?<=.)[A-Z]/g, "_$&").toLowerCase();
  if (!host.isPluginHookName(name)) continue;
  const [answer] = answers[name] ?? [`{ignored: 1}`];
  const edits = name in answers || name.startsWith("skill_") ? [`void event.${name === "reply_payload_sending" ? "payload" : "message"}.n++`, `null`] : [];
  const pairs = [...pairsOf(answers[name] ?? []), ...["fail()", ...edits].map((first) => [first, answer]), ...(name === "before_prompt_build" ? toolLists : [])];
  if (/_(write|persist)$/.test(name)) pairs.push([`void event.message.n++`, `undefined`], [answer, `void (event.message.n += "!")`]);
  const cases = [];
  timeoutMs = 0;
  for (const pair of pairs) cases.push(JSON.stringify(await fire(name, method, pair)));
  const rules = { timeoutMs, seesConversation: host.isConversationHookName(name), shapesPrompt: host.isPromptInjectionHookName(name) };
  sections.push(`"${name}": {"rules": ${JSON.stringify(rules)}, "cases": [\n  ${cases.join(",\n  ")}\n]}`);
}
console.log(`{"event": ${JSON.stringify(event)}, "hooks": {\n${sections.join(",\n")}\n}}`);
