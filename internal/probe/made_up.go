package probe

import (
	"context"
	"slices"
	"strings"

	"openclaw/internal/host/registry"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project/discover"
	"openclaw/internal/schema"
)

// firstSurvey loads the plugins in isolation. If they register nothing to probe, as many do until they have a key, it
// tries made-up values, and keeps those that help for all isolated probes.
func (r *runner) firstSurvey(ctx context.Context) (*stage, error) {
	first, err := r.open(ctx, registry.Full, isolated)
	if err != nil {
		return nil, err
	}
	defer first.Close()
	r.surveys[isolated] = first
	if len(first.Alive()) == 0 || hasSubjects(first) || len(r.Cases.all()) > 0 {
		return first, nil
	}
	for _, reach := range []schema.Reach{schema.Credentials, schema.Features} {
		r.guess = &registry.Guess{Reach: reach}
		r.guess.Learn(ctx, first.Running)
		s, err := r.open(ctx, registry.Full, isolated)
		if err != nil {
			return nil, err
		}
		if s.Close(); hasSubjects(s) && s.madeUpSettings() != "" {
			r.surveys[isolated] = s
			return s, nil
		}
	}
	r.guess = nil
	return first, nil
}

func hasSubjects(s *stage) bool {
	return len(s.Of(turnMethods...)) > 0 || slices.ContainsFunc(probes, func(p *probe) bool { return len(s.Of(p.methods...)) > 0 })
}

// madeUpSettings lists the settings and variables that nobody gave, or returns "".
func (s *stage) madeUpSettings() string {
	var names []string
	for _, plugin := range s.Plugins {
		names = slices.Concat(names, plugin.MadeUp, plugin.Reads.MadeUp)
	}
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), ", ")
}

func needConfig(settings string) string {
	return "give " + settings + " with --plugin-config or as config in " + FileName
}

// withAccounts returns a runner whose config has a section for each channel: the author's, or else a made-up one.
// The fallback, which may be nil, describes a channel for which the manifest has no schema.
func (r *runner) withAccounts(reach schema.Reach, fallback value) *runner {
	sections := r.Cases.input("channels").CopyObject()
	for _, plugin := range r.Project.Plugins {
		for _, id := range plugin.Channels {
			described := fallback
			if plugin.Manifest != nil {
				described = plugin.Manifest.JSON.Root.Get("channelConfigs", id, "schema").Or(fallback)
			}
			section := sections.Get(id)
			if section == nil {
				section, _ = schema.MakeUp(described, nil, reach)
			}
			sections.Set(id, withDefaults(described, section))
		}
	}
	apart := *r
	apart.Project = new(*r.Project)
	apart.Project.Snapshot = r.Project.Snapshot.With("", discover.Override{Channels: sections})
	return &apart
}

func withDefaults(described, given value) value {
	if compiled, err := schema.Compile(described.Or(jsonedit.NewObject())); err == nil {
		return compiled.WithDefaults(given)
	}
	return given
}
