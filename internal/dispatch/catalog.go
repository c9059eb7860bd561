package dispatch

import (
	"context"
	"maps"

	"openclaw/internal/engine"
	"openclaw/internal/gateway"
	"openclaw/internal/jsonedit"
)

// ListCatalog asks a session catalog for its hosts, in a gateway that has no sessions and no nodes.
func (h *Host) ListCatalog(ctx context.Context, catalog *gateway.Registration, given map[string]any) (*jsonedit.Value, error) {
	none := answering([]any{})
	params := map[string]any{
		"agentId": DefaultAgent, "allowProcessHomeFallback": false, "signal": engine.Signal{}, "waitUntil": answering(engine.Undefined{}),
		"sessionEntries": map[string]any{"entriesForAgent": none, "entriesForCatalog": none}, "listNodes": engine.Callback{Async: true, Run: answering(map[string]any{"nodes": []any{}}).Run},
	}
	maps.Copy(params, given)
	returned, err := catalog.Invoke(ctx, engine.Invocation{Function: catalog.Ref(0, "list"), Args: []any{params}})
	if err != nil {
		return nil, err
	}
	return returned.Value, nil
}
