package inspect

import (
	"slices"

	"openclaw/internal/diag"
	"openclaw/internal/host/registry"
)

// signals sums up a report. The host's two notices are among them, and so are the older forms that it no longer knows.
func signals(r *Report) []Signal {
	found := []Signal{}
	switch {
	case r.Status() == string(registry.StatusDisabled):
		return found
	case r.Status() == string(registry.StatusError):
		found = append(found, Signal{"hard-error", diag.Error, r.Plugin.Get("error").Text()})
	default:
		found = append(found, Signal{"config-valid", diag.Info, "its config is valid"})
	}
	if refused := r.Errors(); len(refused) > 0 && r.Status() == string(registry.StatusLoaded) {
		found = append(found, Signal{"loaded-with-errors", diag.Error, refused[0].Message})
	}
	for _, notice := range r.Compatibility {
		severity := map[string]diag.Severity{"info": diag.Info, "warn": diag.Warning}[notice.Severity]
		found = append(found, Signal{notice.Code, severity, notice.Message})
	}
	for _, f := range r.Diagnostics {
		if signal := (Signal{f.Code, f.Severity, f.Message + ". " + f.Fix}); (f.Code == "removed-hook" || f.Code == "removed-method") && !slices.Contains(found, signal) {
			found = append(found, signal)
		}
	}
	return found
}
