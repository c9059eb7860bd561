package uses

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"openclaw/internal/diag"
	"openclaw/internal/release"
	"openclaw/internal/sdk/imports"
)

// check takes files that are separated by lines such as "-- name". The first is the entry.
func check(t *testing.T, text string) []*diag.Diagnostic {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	if !strings.HasPrefix(text, "-- ") {
		text = "-- index.ts\nexport default { id: 'p', register(api) {\n" + text + "\n} };"
	}
	var entry string
	for file := range strings.SplitSeq(text[len("-- "):], "\n-- ") {
		name, code, _ := strings.Cut(file, "\n")
		if entry == "" {
			entry = filepath.Join(root, name)
		}
		if err := os.WriteFile(filepath.Join(root, name), []byte(code), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	found, complete := Find(imports.ReadFrom(root, []string{entry}))
	if !complete {
		t.Error("not followed to the end")
	}
	return Check(found, release.Latest())
}

func TestAUseIsFoundWhereverTheAPIGoes(t *testing.T) {
	for _, code := range []string{
		`api.registerTool({ async execute() { return api.runtime.config.loadConfig(); } });`,
		`const rt = api.runtime, c = rt.config; c.loadConfig();`,
		`const { runtime: { config: { loadConfig: load } } } = api; later(() => load());`,
		`(api.runtime as any)!.config["loadConfig"]();`,
		`api.runtime?.config?.loadConfig();`,
		`if (api.runtime.config) api.runtime.config.loadConfig();`,
		`if (api.runtime.config.current) api.runtime.config.loadConfig();`,
		`if (api.runtime.config.loadConfig) log(); api.runtime.config.loadConfig();`,
		`try { log(); api.runtime.config.loadConfig(); } catch {}`,
		`function use<T>(a: Map<string, T>, { rt }: { rt: any }): { x: 1 } { return rt.config.loadConfig(); } use(m, { rt: api.runtime });`,
		`const state = {}; state.rt = api.runtime; run(async (): Promise<void> => { state.rt.config.loadConfig() });`,
		`class A { constructor(private readonly api: X) {} go() { this.api.runtime.config.loadConfig(); } } new A(api);`,
		`class A { #rt; constructor(o) { this.#rt = o.runtime; } get rt() { return this.#rt; } } new A(api).rt.config.loadConfig();`,
		`class B { constructor(protected a: X) {} } class S extends B { go() { this.a.runtime.config.loadConfig(); } } new S(api);`,
		`class B { constructor(a) { this.a = a; } } class S extends B<T> { constructor(a) { super(a); } go() { this.a.runtime.config.loadConfig(); } } new S(api);`,
		`abstract class B { go() { this.rt.config.loadConfig(); } } class S extends B { init(a) { this.rt = a.runtime; } } new S().init(api);`,
		`class B { init(a) { this.a = a; } } class S extends B {} class T extends S {} const t = new T(); t.init(api); t.a.runtime.config.loadConfig();`,
		`class A extends A { constructor(a) { this.a = a; this.a.runtime.config.loadConfig(); } } new A(api);`,
		`const state = {}; Object.assign(state, { rt: api.runtime }); state.rt.config.loadConfig();`,
		`function f(a) { a.runtime.config.loadConfig(); } f.call(null, api);`,
		`function f(a) { a.runtime.config.loadConfig(); } later(f.bind(null, api));`,
		`const c = api.runtime.config; switch (typeof c.current) { case "function": break; } c.loadConfig();`,
		`class Own { loadConfig() {} } new Own().loadConfig(); const read = (c) => c.loadConfig(); read(api.runtime.config);`,
		`if (addTool(api, "weather")) api.runtime.config.loadConfig();`,
		`try { log(); } catch { api.runtime.config.loadConfig(); }`,
		`const c = api.runtime.config; switch (typeof c.loadConfig) { case "function": break; default: c.loadConfig(); }`,
		`function f(rt: { config: { loadConfig: () => C } }) { rt.config.loadConfig(); } f(api.runtime);`,
		`let rt; rt = api.runtime; const deps = { loadConfig: () => rt.config.loadConfig() }; deps.loadConfig();`,
		`const same = (x) => x; same(api.runtime).config.loadConfig();`,
		`const rt = given ?? api.runtime; rt.config.loadConfig();`,
		`const load = api.runtime.config.loadConfig.bind(null);`,
		`addChannel({ gateway: { startAccount: async (ctx) => ctx.channelRuntime.discord.probe() } });`,
		`api.runtime.confg.current();`,
		`if (api.pluginConfig.on) api.on("deactivate", () => {});`,
		`-- index.ts
import { set } from "./all.js"; import "./use.js";
const plugin = { register: (api) => { set(api.runtime); } };
export default plugin;
-- all.ts
export * from "./runtime.js";
-- runtime.ts
let runtime: R | null = null;
export function set(next: R): void { runtime = next; }
export function get(): R { if (!runtime) throw new Error(); return runtime; }
-- use.ts
import * as all from "./all.js";
export const f = () => all.get().config.loadConfig();`,
		`-- index.js
import { n as g } from "./chunk.js"; export const f = () => g().config.loadConfig();
-- chunk.js
import { createPluginRuntimeStore as c } from "openclaw/plugin-sdk/runtime-store";
const { setRuntime: s, getRuntime: r } = c("unset"); export { r as n, s as t };`,
		`-- index.js
var e;function t(t){e=t}function n(){return e}function r(e){return e.config.writeConfigFile()}var o={register(e){t(e.runtime),r(x),e.on("x",()=>n().config.loadConfig())}};export{o as default};`,
		`-- index.js
import { Base } from "./base.js"; class Own extends Base { go() { this.api.runtime.config.loadConfig(); } }
export default (api) => new Own(api);
-- base.js
export class Base { constructor(api) { this.api = api; } }`,
		`-- index.cjs
const lib = require("./lib.cjs"); module.exports = function (api) { (0, lib.use)(api); };
-- lib.cjs
exports.use = (api) => api.runtime.config.loadConfig();`,
		`-- index.js
export default function register(api) { later(async () => { const { use } = await import("./lazy.js"); use(api); }); }
-- lazy.js
export async function use({ runtime }) { runtime.config.loadConfig(); }`,
		`-- index.ts
import type { PluginRuntime } from "openclaw/plugin-sdk/core";
export function f(core?: PluginRuntime) { core.config.loadConfig(); }`,
	} {
		if found := check(t, code); len(found) != 1 || found[0].Severity != diag.Error {
			t.Errorf("%s\ngave %v", code, found)
		}
	}
}

func TestFeatureTestsAndOtherObjectsAreNoUses(t *testing.T) {
	const names = `const config = api.runtime.config; `
	for _, code := range []string{
		`config.current();`,
		`config.loadConfig?.();`,
		`api.runtime.stt?.transcribe();`,
		`if (config.loadConfig) { config.loadConfig(); }`,
		`if (a && typeof config.loadConfig === "function" && b) config.loadConfig();`,
		`if (typeof config.loadConfig !== "function") { log(); return; } config.loadConfig();`,
		`if ("function" == typeof config.loadConfig) config.loadConfig();`,
		`if ("loadConfig" in config) config.loadConfig();`,
		`if (config.current) return config.current(); return config.loadConfig();`,
		`if (config.current) a(); else if (b) c(); else config.loadConfig();`,
		`x = typeof config.current === "function" ? config.current() : config.loadConfig();`,
		`try { return config.current(); } catch { return config.loadConfig(); }`,
		`try { x = config.current(); } catch (error) { x = config.loadConfig(); }`,
		`switch (typeof config.loadConfig) { case "function": return config.loadConfig(); default: return 1; }`,
		`switch (typeof config.loadConfig) { case "undefined": break; case "function": config.loadConfig(); }`,
		`switch (typeof config.current) { case "function": config.current(); break; default: config.loadConfig(); }`,
		`switch (typeof config.current) { case "undefined": config.loadConfig(); }`,
		`switch (typeof config.current) { case "function": return config.current(); } config.loadConfig();`,
		`switch (typeof config.loadConfig) { case "undefined": return; default: config.loadConfig(); }`,
		`if (Object.hasOwn(config, "loadConfig")) config.loadConfig();`,
		`if (!Reflect.has(config, "current")) config.loadConfig();`,
		`if (config.hasOwnProperty("loadConfig")) config.loadConfig();`,
		`const has = (o, k) => typeof o[k] === "function"; if (has(config, "loadConfig")) config.loadConfig();`,
		`config.loadConfig && config.loadConfig();`,
		`x = config.current?.() ?? config.loadConfig();`,
		`const load = config.current ?? config.loadConfig; load();`,
		`const load = config.loadConfig || other; load();`,
		`const { loadConfig } = config; if (loadConfig) loadConfig();`,
		`const { loadConfig = other } = config; loadConfig();`,
		`const isOld = () => !!config.loadConfig; if (isOld()) config.loadConfig();`,
		`function old() { config.loadConfig(); } if (config.loadConfig !== undefined) old();`,
		`config.loadConfig ??= other; config.loadConfig();`,
		`function f(api) { api.runtime.config.loadConfig(); } f(mine);`,
		`{ const config = mine; config.loadConfig(); } for (const config of list) config.loadConfig();`,
		`const other = { register(api) { api.runtime.config.loadConfig(); } }; mine.api.runtime.config.loadConfig();`,
		`function same(x) { return x; } same(api.runtime).config.current(); same(mine).config.loadConfig();`,
		`if (api.runtime.future?.x) api.runtime.future.x();`,
		`const show = (x) => x.toJSON(); show(api.runtime); show(mine);`,
		`type C = ReturnType<typeof api.runtime.stt.transcribe>; // api.runtime.config.loadConfig()`,
		`api.pluginConfig.a.b(); api.id.trim(); api.logger.info("api.runtime.config.loadConfig()"); api.hasOwnProperty("x");`,
	} {
		if found := check(t, names+code); len(found) != 0 {
			t.Errorf("%s\ngave %v", code, found)
		}
	}
}

func TestWhatMayBeThePluginsOwnIsNeitherAnErrorNorRenamed(t *testing.T) {
	for _, code := range []string{
		`let c = api.runtime.config; if (!c.loadConfig) c = { loadConfig: () => api.config }; c.loadConfig();`,
		`const rt = { ...api.runtime, config: { loadConfig: () => api.config } }; rt.config.loadConfig();`,
		`function loadConfig() {} const c = { loadConfig, ...api.runtime.config }; c.loadConfig();`,
		`class Own { loadConfig() {} } const read = (c) => c.loadConfig(); read(api.runtime.config); read(new Own());`,
		`class Own { loadConfig = () => 1; } const own = new Own(), read = (c) => c.loadConfig(); read(api.runtime.config); read(own);`,
		`class Own { static loadConfig() {} } const read = (c) => c.loadConfig(); read(api.runtime.config); read(Own);`,
		`const own = {}; own.loadConfig = () => 1; const read = (c) => c.loadConfig(); read(api.runtime.config); read(own);`,
		`-- index.js
import * as own from "./own.js"; const read = (c) => c.loadConfig(); export default (api) => { read(api.runtime.config); read(own); };
-- own.js
export function loadConfig() {}`,
		`class Box { constructor(public v: any) {} } new Box(api.runtime.config); new Box({ async loadConfig() {} }).v.loadConfig();`,
	} {
		if found := check(t, code); len(found) != 1 || found[0].Code != "api-use-unchecked" || found[0].Edits != nil {
			t.Errorf("%s\ngave %v", code, found)
		}
	}
}

func TestOnlyASuccessorThatMeansTheSameIsPutIn(t *testing.T) {
	for code, want := range map[string]string{
		`api.runtime.config.loadConfig();`:                         `api.runtime.config.current();`,
		`const { loadConfig } = api.runtime.config; loadConfig()`:  `const { current: loadConfig } = api.runtime.config; loadConfig()`,
		`api.runtime.taskFlow.bindSession();`:                      `api.runtime.tasks.managedFlows.bindSession();`,
		`const { taskFlow } = api.runtime; taskFlow.bindSession()`: ``,
		`api.runtime.config.writeConfigFile(c);`:                   ``,
		`api.on("deactivate", f);`:                                 `api.on("gateway_stop", f);`,
		`api.on("deactivate", f); api.on("gateway_stop", f);`:      ``,
	} {
		found, got := check(t, code), ""
		if len(found) != 1 {
			t.Fatalf("%s gave %v", code, found)
		}
		for _, edit := range found[0].Edits {
			text, _ := os.ReadFile(edit.File)
			got = strings.Split(string(text[:edit.Start])+edit.Text+string(text[edit.End:]), "\n")[1]
		}
		if got != want {
			t.Errorf("%s became %q, want %q", code, got, want)
		}
	}
}
