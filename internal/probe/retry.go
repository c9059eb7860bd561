package probe

import (
	"slices"
	"strings"

	"openclaw/internal/host/registry"
	"openclaw/internal/schema"
)

// maxRetries bounds the runs of a plugin that asks for one absent variable after another.
const maxRetries = 4

// absentValues runs a failed probe again, isolated, with made-up values for absent settings and variables.
// It names them if that gets the plugin past the failure.
func (t *trial) absentValues(failure verdict) string {
	for _, reach := range []schema.Reach{schema.Credentials, schema.Features} {
		guess := &registry.Guess{Reach: reach}
		isNew := guess.Learn(t.ctx, t.stage.Running)
		for range maxRetries {
			if !isNew {
				break
			}
			var madeUp []string
			var again verdict
			if again, madeUp, isNew = t.retry(guess); len(madeUp) > 0 && again.isPast(failure) {
				return strings.Join(slices.Compact(slices.Sorted(slices.Values(madeUp))), ", ")
			}
		}
	}
	return ""
}

func (v verdict) isPast(failure verdict) bool {
	return v.status != Fail || v.at != failure.at && !v.isSlip
}

// retry makes nothing up if the plugin does not get as far as the probe.
func (t *trial) retry(guess *registry.Guess) (v verdict, madeUp []string, isNew bool) {
	apart := &runner{Options: t.runner.Options, leases: map[string]*leaseStory{}, guess: guess, isRetry: true}
	s, err := apart.openFor(t.ctx, t.probe, isolated)
	if err != nil {
		return v, nil, false
	}
	defer s.Close()
	subject := t.probe.counterpart(t.subject, s.Running)
	if subject == nil {
		return v, nil, false
	}
	again := &trial{ctx: t.ctx, runner: apart, probe: t.probe, stage: s, subject: subject, part: t.part, outcome: new(Outcome)}
	if !t.probe.withoutServices {
		defer s.start(t.ctx, again.subject)()
	}
	v, _ = again.judge(func() string { return t.probe.run(again) })
	again.closeOthers()
	return v, s.MadeUp(t.ctx), guess.Learn(t.ctx, s.Running)
}
