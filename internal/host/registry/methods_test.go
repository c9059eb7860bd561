package registry

import (
	"slices"
	"strings"
	"testing"

	"openclaw/internal/host/hooks"
	"openclaw/internal/release"
)

// The verdicts themselves are compared with the real OpenClaw's in package inspect.
func TestTheRecordedPluginsHaveEveryMethodAcceptedAndRefused(t *testing.T) {
	acceptedElsewhere := []string{"registerCodexAppServerExtensionFactory"}
	neverRefused := []string{"onConversationBindingResolved", "registerSecurityAuditCollector", "registerMemoryCorpusSupplement"}
	plugins := loadRecordedHome(t, []Mode{Full}, "a-first", "b-second", "c-invalid", "e-throwing-methods", "memory-chosen", "memory-dual")[0]
	equal(t, "diagnostics of the rightful plugin", strings.SplitAfterN(summary(plugins[0]), "!", 2)[1], "deprecated-prompt-surface")
	for _, m := range methods {
		if !m.isLive(Full) {
			continue
		}
		if len(plugins[0].Of(m.name))+len(plugins[4].Of(m.name)) == 0 && !slices.Contains(acceptedElsewhere, m.name) {
			t.Errorf("%s is never accepted", m.name)
		}
		refused := false
		for _, plugin := range plugins {
			for _, d := range plugin.Diagnostics {
				named := strings.Contains(d.LineText, "."+m.name+"(") || strings.HasPrefix(d.Message, m.thing+" ") || strings.Contains(d.Message, "board widget") && m.thing == "board widget kind"
				refused = refused || named && d.Code != "deprecated-method"
			}
		}
		if !refused && !slices.Contains(neverRefused, m.name) {
			t.Errorf("%s is never refused", m.name)
		}
	}
}

func TestEachModeHasItsLiveMethods(t *testing.T) {
	loaded := loadRecordedHome(t, Modes, "a-first")
	methodsOf := func(registrations []*Registration) (names []string) {
		for _, r := range registrations {
			names = append(names, r.Method)
		}
		return slices.Compact(names)
	}
	all := methodsOf(loaded[0][0].Registrations)
	cli := []string{"registerCli", "registerNodeCliFeature"}
	for i, want := range [][]string{
		all, all, all, append(cli, "registerChannel"),
		append(cli, "registerHttpRoute", "registerGatewayMethod", "registerSessionCatalog", "registerChannel"), cli,
	} {
		plugin := loaded[i][0]
		equal(t, string(plugin.Mode), methodsOf(plugin.Registrations), want)
		equal(t, "services are ignored in "+string(plugin.Mode), slices.Contains(methodsOf(plugin.Ignored), "registerService"), i >= 3)
		equal(t, "migrations are ignored in "+string(plugin.Mode), slices.Contains(methodsOf(plugin.Ignored), "registerConfigMigration"), true)
	}
}

func TestARefusalNamesTheEarlierOwner(t *testing.T) {
	second := loadRecordedHome(t, []Mode{Full}, "a-first", "b-second")[0][1]
	equal(t, "status", second.Status, StatusLoaded)
	equal(t, "kept", second.Names("registerProvider", "registerChannel", "registerGatewayMethod", "registerMcpServerConnectionResolver", "registerHttpRoute"), []string{"/treetop"})
	for _, d := range second.Diagnostics {
		if (d.Code == "duplicate-registration" || d.Code == "tool-shadowed") && (!strings.Contains(d.Message+d.Fix, "a-first") || d.Line == 0) {
			t.Errorf("%v does not name the owner and the line", d)
		}
	}
}

func TestTrust(t *testing.T) {
	const (
		policy     = `api.registerTrustedToolPolicy({id: "x", description: "d", evaluate: f})`
		middleware = `api.registerAgentToolResultMiddleware(f, {runtimes: ["codex"]}); api.registerAgentToolResultMiddleware(f, {runtimes: ["codex"]})`
		factory    = `api.registerCodexAppServerExtensionFactory(f)`
		store      = `api.runtime.state.openKeyedStore({namespace: "n", maxEntries: 1})`
		declared   = `contracts: {trustedToolPolicies: ["x"], agentToolResultMiddleware: ["codex"], embeddedExtensionFactories: ["codex-app-server"]}`
	)
	cases{
		"a policy needs explicit enablement":     {fixture{manifest: declared, register: policy, config: "{}"}, "!needs-trust"},
		"a bundled policy needs no contract":     {fixture{register: policy, bundled: true}, "trusted tool policy x"},
		"middleware needs explicit enablement":   {fixture{manifest: declared, register: middleware, config: "{}"}, "!needs-trust; !needs-trust"},
		"the same middleware merges":             {fixture{manifest: declared, register: middleware}, "tool result middleware"},
		"an extension factory must be bundled":   {fixture{manifest: declared, register: factory}, "!needs-trust"},
		"a bundled factory needs its contract":   {fixture{register: factory, bundled: true}, "!undeclared-contract"},
		"a bundled, declared factory":            {fixture{manifest: declared, register: factory, bundled: true}, "codex extension factory"},
		"stores throw for an untrusted plugin":   {fixture{register: store}, "!plugin-threw"},
		"stores open for a bundled plugin":       {fixture{register: store, bundled: true}, ""},
		"a store starts empty and holds entries": {fixture{register: `const s = api.runtime.state.openSyncKeyedStore({namespace: "n"}); s.register("k", "v"); api.registerService({id: s.count() + s.lookup("k"), start: f})`, bundled: true}, "service 1v"},
		"bundled plugins see conversations":      {fixture{register: `api.on("llm_input", f)`, bundled: true}, "typed hook llm_input"},
		"unless the operator forbids it":         {fixture{register: `api.on("llm_input", f)`, bundled: true, config: `{plugins: {entries: {p: {hooks: {allowConversationAccess: false}}}}}`}, "!hook-blocked"},
		"a bundled plugin may have a route tab":  {fixture{register: `api.session.controls.registerControlUiDescriptor({id: "x", label: "l", placement: "route:p"})`, bundled: true}, "control UI descriptor x (session)"},
	}.run(t)
}

func TestReservedCommandsAreForTheBundledPluginOfThatName(t *testing.T) {
	const register = `api.registerCommand({name: "codex", ownership: "reserved", description: "d", handler: f})`
	cases{
		"not bundled":  {fixture{manifest: `id: "codex"`, register: register}, "!reserved-name"},
		"another name": {fixture{register: register, bundled: true}, "!reserved-name"},
		"its own":      {fixture{manifest: `id: "codex"`, register: register, bundled: true}, "command codex"},
	}.run(t)
}

func TestPromptGuidanceReachesItsSurfaces(t *testing.T) {
	guiding := func(guidance string) fixture {
		return fixture{register: `api.registerCommand({name: "x", description: "d", handler: f, agentPromptGuidance: [` + guidance + `]})`}
	}
	cases{
		"plain text misses Codex": {guiding(`"a"`), "command x (guides openclaw_main, cli_backend, acp_backend, subagent)"},
		"Codex by name":           {guiding(`{text: "a", surfaces: ["codex_app_server"]}`), "command x (guides codex_app_server)"},
		"the old alias":           {guiding(`{text: "a", surfaces: ["pi_main"]}`), "command x (guides openclaw_main); !deprecated-prompt-surface"},
		"no surface":              {guiding(`{text: "a", surfaces: []}`), "!invalid-registration"},
	}.run(t)
}

func TestNodeCommandsAsAgentTools(t *testing.T) {
	offering := func(members, more, config string) fixture {
		return fixture{register: `api.registerNodeHostCommand({command: "x", handle: f, ` + members + `});` + more, config: config}
	}
	const tool, harmless = `agentTool: {name: "t", description: "d"}`, `agentTool: {name: "t", description: "d", defaultPlatforms: ["linux"]`
	cases{
		"a bad name":          {offering(`agentTool: {name: "9", description: "d"}`, "", ""), "node host command x; !invalid-agent-tool"},
		"a long name":         {offering(`agentTool: {name: "t".repeat(65), description: "d"}`, "", ""), "node host command x; !invalid-agent-tool"},
		"no description":      {offering(`agentTool: {name: "t"}`, "", ""), "node host command x; !invalid-agent-tool"},
		"not allowed":         {offering(tool, "", ""), "node host command x (tool t); !agent-tool-not-allowed"},
		"dangerous":           {offering(harmless+`}, dangerous: true`, "", ""), "node host command x (tool t); !agent-tool-not-allowed"},
		"allowed by a policy": {offering(tool, `api.registerNodeInvokePolicy({commands: ["x"], handle: f})`, ""), "node host command x (tool t); node invoke policy x"},
		"allowed in config":   {offering(tool, "", `{gateway: {nodes: {commands: {allow: ["x"]}}}}`), "node host command x (tool t)"},
		"backed by MCP":       {offering(harmless+`, mcp: {server: "s", tool: "u"}}`, "", ""), "node host command x (tool t of MCP server s)"},
		"conditional":         {offering(`isAvailable() { throw 1 }`, "", ""), "node host command x (only where isAvailable allows)"},
	}.run(t)
}

func TestCLIRegistrars(t *testing.T) {
	const described = `descriptors: [{name: "a", description: "d"}]`
	cases{
		"descriptors for every root are lazy": {fixture{register: `api.registerCli(f, {commands: ["a"], ` + described + `})`}, "cli command a (lazy)"},
		"a root without one is eager":         {fixture{register: `api.registerCli(f, {commands: ["b"], ` + described + `})`}, "cli command b,a (eager)"},
		"a parent path nests":                 {fixture{register: `api.registerCli(f, {parentPath: ["x", "y"], commands: ["a"]})`}, "cli command x y a (eager)"},
		"a node feature is under nodes":       {fixture{register: `api.registerNodeCliFeature(f, {` + described + `})`}, "cli command nodes a (lazy)"},
		"a bad name is left out":              {fixture{register: `api.registerCli(f, {commands: ["_a", "b"]})`}, "cli command b (eager); !invalid-registration"},
		"controls are no description":         {fixture{register: `api.registerCli(f, {descriptors: [{name: "a", description: "\x1b]0;t\x07\x1b[1m"}]})`}, "!invalid-registration"},
	}.run(t)
}

func TestGatewayMethodScopes(t *testing.T) {
	cases{
		"admin by default":   {fixture{register: `api.registerGatewayMethod("p.x", f)`}, "gateway method p.x (operator.admin)"},
		"as asked":           {fixture{register: `api.registerGatewayMethod("configure.x", f, {scope: "operator.read"})`}, "gateway method configure.x (operator.read)"},
		"forced":             {fixture{register: `api.registerGatewayMethod("config.x", f, {scope: "operator.read"})`}, "gateway method config.x (operator.admin); !scope-coerced"},
		"the host's is kept": {fixture{register: `api.registerGatewayMethod("health", f)`}, "!reserved-name"},
	}.run(t)
}

func TestSessionProviders(t *testing.T) {
	const discuss = `import {registerSessionDiscussionProvider as add} from "openclaw/plugin-sdk/session-discussion";
		export default (api) => { add({id: "old"}); add({id: api.id}); }`
	plugins := fixture{files: map[string]string{"package.json": `{"openclaw": {"extensions": ["a.js", "b.js"]}}`, "a.js": discuss, "b.js": discuss}}.load(t, Full)
	equal(t, "a plugin replaces its own", summary(plugins[0]), "session discussion provider p/a")
	equal(t, "a later plugin's is not the default", plugins[1].Diagnostics[0].Code, "discussion-provider-unused")
	cases{"a catalog adds no methods": {fixture{register: `api.registerSessionCatalog({id: "x", label: "l", list: f, read: f})`}, "session catalog x"}}.run(t)
}

func TestFlatTwinsWorkAndAreDeprecated(t *testing.T) {
	cases{
		"grouped": {fixture{register: `api.lifecycle.registerRuntimeLifecycle({id: "a"})`}, "runtime lifecycle a"},
		"flat":    {fixture{register: `for (const id of "ab") api.registerRuntimeLifecycle({id})`}, "runtime lifecycle a; runtime lifecycle b; !deprecated-method"},
	}.run(t)
}

func TestTabs(t *testing.T) {
	tab := func(members string) fixture {
		return fixture{register: `api.session.controls.registerControlUiDescriptor({id: "x", label: "l", surface: "tab", ` + members + `});
			api.registerHttpRoute({path: "/p", match: "prefix", auth: "gateway", handler: f})`}
	}
	const both = "control UI descriptor x (tab); http route /p (prefix, gateway auth)"
	cases{
		"on its own route": {tab(`path: "/p/a?b", icon: "i", group: "agent", order: 1, requiredScopes: ["operator.read"]`), both},
		"on no route":      {tab(`path: "/pq"`), both + "; !tab-without-route"},
		"an unknown group": {tab(`group: "tools"`), both + "; !tab-field-ignored"},
		"order as text":    {tab(`order: "1"`), both + "; !tab-field-ignored"},
	}.run(t)
}

func TestSelectableNativeToolsMustBeEnforced(t *testing.T) {
	backend := func(members string) fixture {
		return fixture{register: `api.registerCliBackend({id: "x", config: {}, nativeToolMode: "selectable", ` + members + `})`}
	}
	const accepted = "cli backend x (models x/*)"
	cases{
		"not at all":           {backend(``), accepted + "; !unenforced-tool-selection"},
		"without the callback": {backend(`toolAvailabilityEnforcement: "execution-args", prepareExecution: f`), accepted + "; !unenforced-tool-selection"},
		"by arguments":         {backend(`toolAvailabilityEnforcement: "execution-args", resolveExecutionArgs: f`), accepted},
		"by preparation": {
			backend(`toolAvailabilityEnforcement: "prepare-execution", prepareExecution: f, sideQuestionToolMode: "disabled"`),
			"cli backend x (models x/*, no native tools in side questions)",
		},
	}.run(t)
}

func TestSlots(t *testing.T) {
	const memory = `api.registerMemoryCapability({})`
	byEntry := map[string]string{"index.js": `export default {kind: "memory", register(api) { ` + memory + ` }}`}
	cases{
		"only a memory plugin has the capability": {fixture{register: memory}, "!plugin-threw"},
		"a plugin at a path gets the slot":        {fixture{manifest: `kind: "memory"`, register: memory}, "memory capability"},
		"another holder keeps it out":             {fixture{manifest: `kind: "memory"`, register: memory, config: "{}"}, ""},
		"the entry's kind is a fall-back":         {fixture{files: byEntry}, "memory capability; !kind-on-entry"},
		"a different kind only warns":             {fixture{manifest: `kind: "context-engine"`, files: byEntry}, "memory capability; !kind-mismatch"},
		"the last supplement wins":                {fixture{register: `api.registerMemoryPromptSupplement(f); api.registerMemoryPromptSupplement(f)`}, "memory prompt supplement"},
	}.run(t)
}

func TestShapesCountWhatWasRegistered(t *testing.T) {
	const hook, provider = `api.on("gateway_start", f);`, `api.registerProvider({id: "x"});`
	for register, want := range map[string]string{
		``:                                      "non-capability",
		hook:                                    "hook-only",
		hook + provider:                         "plain-capability",
		hook + `api.registerService({id: "x"})`: "non-capability",
		provider + `api.registerProvider({id: "y"})`:      "plain-capability",
		provider + `api.registerChannel(channel("x"))`:    "hybrid-capability",
		provider + `api.registerSpeechProvider({id: ""})`: "plain-capability",
	} {
		plugin := fixture{manifest: `contracts: {webFetchProviders: ["a"], webSearchProviders: ["a"]}`, register: register}.load(t, Full)[0]
		equal(t, register, []string{plugin.RegisteredShape().Name, plugin.HostShape().Name}, []string{want, "hybrid-capability"})
	}
}

func TestEveryNameOfTheNewestReleaseHasARule(t *testing.T) {
	var ruled []string
	for _, m := range methods {
		ruled = append(ruled, m.name)
	}
	equal(t, "methods", slices.Sorted(slices.Values(ruled)), release.Latest().Methods())
	equal(t, "hooks", hooks.Names(), release.Latest().Names(release.Hooks))
}
