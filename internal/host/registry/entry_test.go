package registry

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	withChannel = `channels: ["p"]`
	withSetup   = `{"openclaw": {"extensions": ["index.js"], "setupEntry": "setup.js"}}`
	// mark registers something that is live in every mode.
	mark = `const mark = (name) => (api) => api.registerCli(f, {commands: [name]});`
)

// wantByMode compares the names that each of the six modes registers, and the codes of its diagnostics.
func wantByMode(t *testing.T, x fixture, want ...string) {
	t.Helper()
	for i, plugin := range x.load(t, Modes...) {
		var got []string
		for _, r := range plugin.Registrations {
			got = append(got, r.Names...)
		}
		for _, d := range plugin.Diagnostics {
			got = append(got, "!"+d.Code)
		}
		equal(t, string(plugin.Mode), strings.Join(got, " "), want[i])
	}
}

func TestAChannelEntryCallsItsCallbacksByMode(t *testing.T) {
	wantByMode(t, fixture{manifest: withChannel, files: map[string]string{"index.js": mark + `
		import {defineChannelPluginEntry} from "openclaw/plugin-sdk/channel-core";
		import {createPluginRuntimeStore} from "openclaw/plugin-sdk/runtime-store";
		const store = createPluginRuntimeStore("unset");
		const entry = defineChannelPluginEntry({id: "p", plugin: channel("p"), setRuntime: store.setRuntime,
			registerCliMetadata: mark("cli"), registerFull: mark("full"), registerCapabilities: mark("capabilities")});
		export default {id: "p", name: "P", register(api) { entry.register(api); if (store.tryGetRuntime() === api.runtime) mark("runtime")(api); }};`}},
		"p cli full capabilities runtime", "p cli capabilities runtime", "full capabilities", "p runtime", "p runtime", "cli")
}

func TestASetupEntryLoadsInPlaceOfTheFullOne(t *testing.T) {
	setup := func(id string) fixture {
		return fixture{manifest: withChannel, register: `api.registerCli(f, {commands: ["main"]})`, files: map[string]string{
			"package.json": withSetup,
			"setup.js":     `import {defineSetupPluginEntry as define} from "openclaw/plugin-sdk/channel-core"; export default define(channel("` + id + `"));`,
		}}
	}
	wantByMode(t, setup("p"), "main", "main", "main", "p", "p", "main")
	wantByMode(t, setup("q"), "main", "main", "main", "!id-mismatch", "!id-mismatch", "main")
	disabled := setup("p")
	disabled.config = `{plugins: {entries: {p: {enabled: false}}}}`
	wantByMode(t, disabled, "", "", "", "p", "", "")
}

func TestBundledChannelFormsLoadTheirSidecars(t *testing.T) {
	const contract = `import * as sdk from "openclaw/plugin-sdk/channel-entry-contract";
		const shared = {importMetaUrl: import.meta.url, runtime: {specifier: "./parts/runtime.js", exportName: "set"}};` + mark
	x := fixture{manifest: withChannel, files: map[string]string{
		"package.json": withSetup,
		"index.js": contract + `export default sdk.defineBundledChannelEntry({...shared, id: "p", plugin: {specifier: "./parts/channel.js", exportName: "full"},
			registerFull: mark("full"), registerCliMetadata: mark("cli")});`,
		"setup.js": contract + `export default sdk.defineBundledChannelSetupEntry({...shared, plugin: {specifier: "./parts/channel.js", exportName: "light"},
			registerSetupRuntime(api) {
				api.registerHttpRoute({path: "/pair", auth: "plugin", handler: f});
				api.registerGatewayMethod("p." + globalThis.runtimeVersion, f);
				api.registerService({id: "too early"});
			}});`,
		"parts/channel.ts": `export const full: object = channel("p"), light = channel("p");`,
		"parts/runtime.js": `export const set = (runtime) => { globalThis.runtimeVersion = typeof runtime.version; };`,
	}}
	wantByMode(t, x, "p cli full", "p cli", "full", "p", "/pair p.string p !ignored-in-setup", "cli")

	x.files["parts/channel.ts"] = `export const light = channel("p");`
	equal(t, "error", x.load(t, Full)[0].Error, `Error: missing export "full" from bundled entry module ./parts/channel.js`)
}

func TestRootHelpPrefersTheMetadataFile(t *testing.T) {
	for _, file := range []string{"cli-metadata.ts", "src/cli-metadata.mjs"} {
		plugins := fixture{files: map[string]string{
			"package.json": `{"openclaw": {"extensions": ["src/index.js"]}}`,
			"src/index.js": mark + `export default mark("main");`,
			file:           mark + `export default mark("light");`,
		}}.load(t, Full, CLIMetadata)
		equal(t, file, slices.Concat(plugins[0].Names("registerCli"), plugins[1].Names("registerCli")), []string{"main", "light"})
	}
	wantByMode(t, fixture{register: `api.runtime.version`}, "", "", "", "", "", "!runtime-in-cli-metadata")
}

func TestADefinedEntryDeclaresThingsAsData(t *testing.T) {
	plugins := fixture{files: map[string]string{"index.js": `import {definePluginEntry} from "openclaw/plugin-sdk/plugin-entry";
		export default definePluginEntry({id: "p", name: "P", description: "d", register: f, configSchema() { throw new Error("never needed"); },
			reload: {hotPrefixes: ["p"]}, nodeHostCommands: [{command: "x", handle: f}], securityAuditCollectors: [f]});`}}.load(t, Full, Discovery)
	equal(t, "full", summary(plugins[0]), "node host command x; reload policy; security audit collector")
	equal(t, "discovery", summary(plugins[1]), "node host command x")
	equal(t, "name", plugins[0].Name, "P")
}

func TestAFeatureEntryRegistersItsOperations(t *testing.T) {
	plugin := fixture{manifest: `contracts: {tools: ["p_get"]}`, files: map[string]string{"index.js": `
		import {defineFeaturePlugin} from "openclaw/plugin-sdk/feature-plugin";
		const get = {kind: "query", description: "d", input: {type: "object"}, output: {type: "object"}, tool: {name: "p_get"}};
		export default defineFeaturePlugin({contract: {pluginId: "p", operations: {get}, events: {}}, name: "P", description: "d", setup: () => ({get: f})});`}}.load(t, Full)[0]
	equal(t, summary(plugin), plugin.Names("registerTool", "registerSessionAction"), []string{"get", "p_get"})
}

func TestSideEffectsOfLoadingAreReportedAndNotPerformed(t *testing.T) {
	plugin := fixture{files: map[string]string{"index.js": `import fs from "node:fs"; import net from "node:net"; import cp from "node:child_process";
		net.createServer().listen(0, "127.0.0.1");
		export default (api) => { fs.writeFileSync(api.resolvePath("state"), ""); cp.spawn("absent-helper").on("error", f); };`}}.load(t, Discovery)[0]
	equal(t, "summary", summary(plugin), "!network-while-loading; !write-while-loading; !process-while-loading")
	written, _ := filepath.Glob(filepath.Join(plugin.Root, "state"))
	equal(t, "written", len(written), 0)
}

func TestNoCodeRunsForAPluginThatMayNotLoad(t *testing.T) {
	for name, c := range map[string]struct {
		fixture
		status Status
	}{
		"invalid config": {fixture{manifest: `configSchema: {required: ["site"]}`}, StatusError},
		"disabled":       {fixture{config: `{plugins: {deny: ["p"]}}`}, StatusDisabled},
		"a bundle":       {fixture{files: map[string]string{"openclaw.plugin.json": "", ".cursor-plugin/plugin.json": `{"name": "p"}`}}, StatusLoaded},
	} {
		plugin := c.load(t, Full)[0]
		equal(t, name, []any{plugin.Status, plugin.Evidence == nil}, []any{c.status, true})
	}
}

func TestAFaultOfTheExportPointsAtIt(t *testing.T) {
	for export, code := range map[string]string{
		`{id: "q", register: f}`: "id-mismatch", `{activate: f}`: "missing-register", `{async register() {}}`: "async-register",
	} {
		problem := fixture{files: map[string]string{"index.js": "\n\nexport default " + export}}.load(t, Full)[0].Diagnostics[0]
		equal(t, export, []string{problem.Code, place(problem)}, []string{code, "index.js:3"})
	}
}

func TestAFailureWithNoPlaceIsNotBlamedOnTheExport(t *testing.T) {
	problem := fixture{register: `throw Object.defineProperty(new Error("lost"), "stack", {value: "none"})`}.load(t, Full)[0].Diagnostics[0]
	equal(t, "place", place(problem), "index.js:0")
}

func TestRemovedAndLateCallsAreExplained(t *testing.T) {
	cases{
		"a removed method": {fixture{register: `api.registerMemoryEmbeddingProvider({id: "x"})`}, "!removed-method; !plugin-threw"},
		"a removed hook":   {fixture{register: `api.on("before_agent_start", f)`}, "!removed-hook"},
		"a late call":      {fixture{register: `Promise.resolve().then(() => api.on("gateway_start", f))`}, "!late-registration"},
	}.run(t)
}

func TestTheHostsConfigBehavesAsAPlainField(t *testing.T) {
	const mention = `; api.registerCli(f, {commands: [String(name)]})`
	reading := func(code string) fixture { return fixture{register: code + mention} }
	cases{
		"read":     {reading(`const name = api.config.commands.native`), "cli command auto (eager)"},
		"frozen":   {reading(`const name = Object.isFrozen(api.config.commands) && !Object.isFrozen(api.runtime.config.current())`), "cli command true (eager)"},
		"spread":   {reading(`const name = {...api}.config.commands.native`), "cli command auto (eager)"},
		"sealed":   {reading(`const name = Object.freeze(api).config.commands.native`), "cli command auto (eager)"},
		"replaced": {reading(`api.config = {own: "mine"}; const name = {...api}.config.own`), "cli command mine (eager)"},
	}.run(t)
}
