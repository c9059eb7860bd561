package registry

import (
	"context"
	"encoding/json"
	"slices"

	"openclaw/internal/engine"
	"openclaw/internal/schema"
)

// A Guess gives running plugins made-up values for what they lacked in earlier runs.
type Guess struct {
	Reach schema.Reach
	// earlier are by plugin id.
	earlier map[string]*Loaded
}

// Learn adds the absent variables that the plugins have read so far, and reports whether there is anything new to try.
func (g *Guess) Learn(ctx context.Context, running *Running) (isNew bool) {
	if g.earlier == nil {
		g.earlier = map[string]*Loaded{}
	}
	for _, plugin := range running.Alive() {
		before := g.earlier[plugin.ID]
		known := before
		if known == nil {
			// A service and a handler are handed the config, so their reading it cannot be seen.
			known = &Loaded{Plugin: plugin.Plugin, HostConfig: plugin.HostConfig, Reads: Reads{Settings: true, HostConfig: true}}
			g.earlier[plugin.ID] = known
		}
		tried := len(trialInputs(known, g.Reach).madeUp)
		for _, name := range plugin.currentReads(ctx).Variables {
			if !slices.Contains(known.Reads.Variables, name) {
				known.Reads.Variables = append(known.Reads.Variables, name)
			}
		}
		isNew = isNew || before == nil || len(trialInputs(known, g.Reach).madeUp) > tried
	}
	return isNew
}

// MadeUp names the settings and variables for which a running plugin has got made-up values.
func (r *Running) MadeUp(ctx context.Context) (names []string) {
	for _, plugin := range r.Alive() {
		names = slices.Concat(names, plugin.MadeUp, plugin.currentReads(ctx).MadeUp)
	}
	return names
}

// currentReads is empty for a runtime that has ended.
func (l *Loaded) currentReads(ctx context.Context) (reads Reads) {
	if returned, err := l.Session.Invoke(ctx, engine.Invocation{Function: engine.Ref{Module: "plugin/reads.ts"}.At("currentReads")}); err == nil {
		_ = json.Unmarshal([]byte(returned.Value.String()), &reads)
	}
	return reads
}
