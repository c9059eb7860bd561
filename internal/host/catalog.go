package host

import "openclaw/internal/engine"

// CatalogParams completes the parameters of a session catalog's list, for a gateway with no sessions and no nodes.
func CatalogParams(given map[string]any) map[string]any {
	none := engine.Answering([]any{})
	return with(object{
		"agentId": DefaultAgent, "allowProcessHomeFallback": false, "signal": engine.Signal{}, "waitUntil": engine.Answering(engine.Undefined{}),
		"sessionEntries": map[string]any{"entriesForAgent": none, "entriesForCatalog": none}, "listNodes": engine.Resolving(map[string]any{"nodes": []any{}}),
	}, given)
}
