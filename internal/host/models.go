package host

import (
	"cmp"
	"context"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/host/turn"
)

// EchoModel names the built-in model, which repeats the message.
const EchoModel = "builtin/echo"

// DefaultModel returns the provider/model that answers unless a hook or a caller names another.
// The config's own choice counts only with Options.ResolveModel, so that no paid model is asked by accident.
func (h *Host) DefaultModel() string {
	configured := ""
	if model := h.Config().Get("agents", "defaults", "model"); h.options.ResolveModel != nil {
		configured = cmp.Or(model.Text(), model.Get("primary").Text())
	}
	return cmp.Or(h.options.Model, configured, EchoModel)
}

// ResolveModel returns the model with a name of the form provider/model.
func (h *Host) ResolveModel(ctx context.Context, name string) (turn.Model, error) {
	provider, model, _ := strings.Cut(name, "/")
	switch {
	case h.options.ResolveModel != nil && name != EchoModel:
		return h.options.ResolveModel(ctx, h, provider, model)
	case strings.HasPrefix(EchoModel, provider+"/"):
		return turn.Echo{}, nil
	}
	return nil, diag.Errorf("unknown-model", "no model %s is set up", name)
}
