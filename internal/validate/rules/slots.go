package rules

import (
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/host/registry"
	"openclaw/internal/release"
)

var _ = register(Rule{
	Title: "Memory and context engines that lack a part",
	Codes: []Code{{
		Name: "context-engine-incomplete", Severity: diag.Error,
		Cause:       "The engine that the factory makes lacks `info.id`, `info.name`, `ingest`, `assemble` or `compact`, or `commitTurn` with `info.transcriptSemantics`.",
		Consequence: "OpenClaw uses its legacy engine in every turn.",
		Remedy:      "Add what the finding names.",
	}, {
		Name: "context-engine-not-selected", Severity: diag.Warning,
		Cause:       "The plugin registers no context engine under its own id.",
		Consequence: "Installing it sets `plugins.slots.contextEngine` to the plugin's id, which names no engine, so OpenClaw uses its legacy engine.",
		Remedy:      "Give the engine the plugin's id.",
	}, {
		Name: "context-engine-not-checked", Severity: diag.Info, Unchecked: true, Once: true,
		Cause:       "The engine's factory threw, or ran for too long. It cannot write or connect while it is looked at.",
		Consequence: "The engine's parts were not checked.",
		Remedy:      "Run a turn with the plugin, or open databases on first use.",
	}, {
		Name: "memory-without-runtime", Severity: diag.Warning,
		Cause:       "A memory plugin registers no memory capability whose `runtime` has `getMemorySearchManager` and `resolveMemoryBackendConfig`.",
		Consequence: "The plugin takes the place of `memory-core`, and OpenClaw's memory status and search say that memory is unavailable. Its own tools and hooks still work.",
		Remedy:      "Pass `runtime` to `api.registerMemoryCapability`.",
	}},
	Run: eachComparison(func(c comparison) {
		if c.full.Status == registry.StatusLoaded {
			c.checkContextEngines()
			c.checkMemoryRuntime()
		}
	}),
})

func (c comparison) registered(methods ...string) (all []*registry.Registration) {
	for _, full := range c.plugin.fullLoads() {
		all = append(all, full.Of(methods...)...)
	}
	return all
}

func (c comparison) checkContextEngines() {
	engines := c.registered("registerContextEngine")
	if len(engines) > 0 && !slices.ContainsFunc(engines, func(r *registry.Registration) bool { return r.Names[0] == c.plugin.ID }) {
		c.Report(diag.Warningf("context-engine-not-selected", "installing the plugin selects the context engine %q, but it registers %q", c.plugin.ID, engines[0].Names[0]).
			At(engines[0].Position()).WithFix("Register it as %q.", c.plugin.ID))
	}
	for _, full := range c.plugin.fullLoads() {
		for _, made := range full.Audit.ContextEngines {
			if made.Thrown != "" {
				c.Report(diag.Infof("context-engine-not-checked", "the context engine was not checked, because making it failed: %s", made.Thrown).At(made.At))
			} else if lacking := c.lackingParts(made); lacking != nil {
				c.Report(diag.Errorf("context-engine-incomplete", "the context engine lacks %s, so OpenClaw uses its legacy engine in every turn", strings.Join(lacking, ", ")).At(made.At).
					WithFix(`An engine needs info.id, info.name, ingest, assemble, compact, commitTurn, and info.transcriptSemantics set to { currentTurnFence: %q, turnAdvancementIdempotency: %q }.`, turnFence, turnIdempotency))
			}
		}
	}
}

const turnFence, turnIdempotency = "before-current-turn-entry-v1", "atomic-idempotent-v1"

func (c comparison) lackingParts(made *registry.ContextEngine) (lacking []string) {
	for _, key := range []string{"id", "name"} {
		if strings.TrimSpace(made.Info.Get(key).Text()) == "" {
			lacking = append(lacking, "info."+key)
		}
	}
	methods := []string{"ingest", "assemble", "compact"}
	if semantics := made.Info.Get("transcriptSemantics"); c.Release.Enforces(release.DurableTurns) {
		methods = append(methods, "commitTurn")
		if semantics.Get("currentTurnFence").Text() != turnFence || semantics.Get("turnAdvancementIdempotency").Text() != turnIdempotency {
			lacking = append(lacking, "info.transcriptSemantics")
		}
	}
	return append(lacking, slices.DeleteFunc(methods, func(method string) bool { return slices.Contains(made.Methods, method) })...)
}

func (c comparison) checkMemoryRuntime() {
	if !slices.Contains(c.full.Kinds, "memory") || !c.Release.Has(release.Functions, "registerMemoryCapability") {
		return
	}
	at, lacking := c.InManifest("kind"), "runtime"
	for _, r := range c.registered("registerMemoryCapability") {
		at = r.Position()
		missing := missingFunctions(r.Arg(0), "runtime.getMemorySearchManager", "runtime.resolveMemoryBackendConfig")
		if missing == "" {
			return
		}
		if r.Arg(0).Get("runtime") != nil {
			lacking = missing
		}
	}
	c.Report(diag.Warningf("memory-without-runtime", "the memory plugin gives OpenClaw no %s, so memory status and search are unavailable", lacking).
		At(at).WithFix("Pass runtime, with getMemorySearchManager and resolveMemoryBackendConfig, to api.registerMemoryCapability."))
}
