package host

import (
	"context"
	"slices"

	"openclaw/internal/host/hooks"
	"openclaw/internal/host/registry"
)

// agentMethods register what an agent's run uses.
var agentMethods = []string{
	"registerTool", "registerTrustedToolPolicy", "registerProvider",
	"registerMemoryCapability", "registerMemoryPromptSupplement", "registerMemoryPromptPreparation",
}

// OfAgent is Of for the copies that serve an agent's run. OpenClaw evaluates each plugin a second time for that, in
// discovery mode, and starts none of that copy's services. The copies are loaded on first use.
func (h *Host) OfAgent(ctx context.Context, methods ...string) (found []*registry.Registration) {
	if h.options.Mode != registry.Full || h.options.OneCopy {
		return h.Of(methods...)
	}
	for _, plugin := range h.copiesIn(ctx, registry.Discovery, servesAgent) {
		found = append(found, plugin.Of(methods...)...)
	}
	return found
}

func servesAgent(plugin *registry.Loaded) bool {
	return len(plugin.Contracts["tools"]) > 0 || len(plugin.Of(agentMethods...)) > 0 ||
		slices.ContainsFunc(plugin.Names("on"), func(hook string) bool { return hooks.Table[hook].InAgent })
}

// agentTools come from the discovery copy. A plugin that registers none there is loaded once more, in tool-discovery mode.
func (h *Host) agentTools(ctx context.Context) []*registry.Registration {
	tools := h.OfAgent(ctx, "registerTool")
	lacksTools := func(plugin *registry.Loaded) bool {
		return h.options.Mode == registry.Full && len(plugin.Contracts["tools"]) > 0 &&
			!slices.ContainsFunc(tools, func(tool *registry.Registration) bool { return tool.Plugin.ID == plugin.ID })
	}
	for _, plugin := range h.copiesIn(ctx, registry.ToolDiscovery, lacksTools) {
		tools = append(tools, plugin.Of("registerTool")...)
	}
	return tools
}

// copiesIn loads the wanted plugins again in a mode, once.
func (h *Host) copiesIn(ctx context.Context, mode registry.Mode, wanted func(*registry.Loaded) bool) []*registry.Loaded {
	h.copying.Lock()
	defer h.copying.Unlock()
	copies, loaded := h.copies[mode]
	if !loaded {
		// A caller that gives up must not leave the others without the copies.
		copies = h.Again(context.WithoutCancel(ctx), mode, wanted)
		h.copies[mode] = copies
		for _, plugin := range copies {
			if plugin.Failure != nil {
				problem := *plugin.Failure
				problem.Message = plugin.ID + " failed to load in " + string(mode) + " mode, in which a turn runs it: " + problem.Message
				h.reportIn(ctx, &problem)
			}
		}
	}
	return copies
}

// CopyLoads is false if a plugin's discovery copy has failed to load.
func (h *Host) CopyLoads(id string) bool {
	h.copying.Lock()
	defer h.copying.Unlock()
	return !slices.ContainsFunc(h.copies[registry.Discovery], func(plugin *registry.Loaded) bool { return plugin.ID == id && plugin.Failure != nil })
}

// serving is OfAgent or Of.
func (h *Host) serving(ctx context.Context, inAgent bool, method string) []*registry.Registration {
	if inAgent {
		return h.OfAgent(ctx, method)
	}
	return h.Of(method)
}

// OnlyInFullCopy is why a turn never runs a handler for which ServedHandler finds nothing.
const OnlyInFullCopy = "it is not registered in discovery mode, in which a turn runs this hook"

// ServedHandler returns the handler that runs in place of one of the full copy's, or nil if none does.
func (h *Host) ServedHandler(ctx context.Context, handler *registry.Registration) *registry.Registration {
	others := func(other *registry.Registration) bool {
		return other.Plugin.ID != handler.Plugin.ID || other.Names[0] != handler.Names[0] || other.Position() != handler.Position()
	}
	// One line may register several.
	at := slices.Index(slices.DeleteFunc(h.Of("on"), others), handler)
	if served := slices.DeleteFunc(h.serving(ctx, hooks.Table[handler.Names[0]].InAgent, "on"), others); at < len(served) {
		return served[at]
	}
	return nil
}
