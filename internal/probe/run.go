package probe

import (
	"context"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/discover"
	"openclaw/internal/gateway"
)

// Options configure a run.
type Options struct {
	Snapshot *discover.Snapshot
	Plugins  []*discover.Plugin
	Load     gateway.Options
	// Cases may be nil.
	Cases *Cases
	// Providers allows the probes that may spend money.
	Providers bool
	// Done, if set, gets each outcome as soon as it is known.
	Done func(*Outcome)
}

// A Status is how a probe ended.
type Status string

// The statuses.
const (
	Pass    Status = "pass"
	Fail    Status = "fail"
	Skipped Status = "skipped"
)

// An Outcome is that of one probe on one registration, or of one of the author's cases.
type Outcome struct {
	Name     string `json:"name"`
	Status   Status `json:"status"`
	Message  string `json:"message"`
	PluginID string `json:"pluginId,omitempty"`
	// Subject is the name under which the thing was registered.
	Subject string `json:"subject,omitempty"`
	// Calls are those that show a failure.
	Calls []string `json:"calls,omitempty"`
	diag.Position
}

// A Result is that of a run.
type Result struct {
	Passed bool       `json:"passed"`
	Probes []*Outcome `json:"probes"`
}

type runner struct {
	Options
	result Result
	// leases are kept by worker provider, so that its probes share one machine.
	leases map[string]*leaseStory
}

// Run gives each probe a fresh runtime, so that none can spoil another. An error means that nothing could be run.
func Run(ctx context.Context, options Options) (*Result, error) {
	return run(ctx, options, probes)
}

func run(ctx context.Context, options Options, chosen []*probe) (*Result, error) {
	r := &runner{Options: options, result: Result{true, []*Outcome{}}, leases: map[string]*leaseStory{}}
	survey, err := r.open(ctx, gateway.Full)
	if err != nil {
		return nil, err
	}
	survey.Close()
	r.reportLoading(survey.Running)
	for _, p := range chosen {
		if err := r.runProbe(ctx, p, p.subjects(survey.Running)); err != nil {
			return nil, err
		}
	}
	if len(survey.Alive()) > 0 {
		err = r.runCases(ctx)
	}
	return &r.result, err
}

func (r *runner) add(outcome *Outcome) {
	r.result.Probes = append(r.result.Probes, outcome)
	r.result.Passed = r.result.Passed && outcome.Status != Fail
	if r.Done != nil {
		r.Done(outcome)
	}
}

// reportLoading fails what the host would refuse, since no probe ever gets to see it.
func (r *runner) reportLoading(running *gateway.Running) {
	for _, plugin := range running.Plugins {
		if plugin.Status == gateway.StatusDisabled {
			r.add(&Outcome{Name: "load", Status: Fail, Message: "the plugin is disabled: " + plugin.Error, PluginID: plugin.ID})
		}
		for _, problem := range plugin.Diagnostics {
			refused := slices.IndexFunc(plugin.Attempts, func(a *gateway.Attempt) bool { return a.Refusal == problem })
			if problem.Severity != diag.Error && (refused < 0 || problem.Code == "hook-blocked") {
				continue
			}
			outcome := &Outcome{Name: "load", Status: Fail, Message: strings.TrimSpace(problem.Message + "\n" + problem.Fix), PluginID: plugin.ID, Position: problem.Position}
			for _, p := range slices.Backward(probes) {
				if refused >= 0 && p.covers(plugin.Attempts[refused].Method, plugin.Attempts[refused].Arg(0)) {
					outcome.Name = p.name
				}
			}
			r.add(outcome)
		}
	}
}

func (r *runner) runProbe(ctx context.Context, p *probe, surveyed []*gateway.Registration) error {
	for i, subject := range surveyed {
		outcome := &Outcome{Name: p.name, PluginID: subject.Plugin.ID, Subject: strings.Join(subject.Names, ", "), Position: subject.Position()}
		if p.spends && !r.Providers {
			outcome.Status, outcome.Message = Skipped, "it may spend money, so it needs --probe-providers"
			r.add(outcome)
			continue
		}
		s, err := r.open(ctx, gateway.Full)
		if err != nil {
			return err
		}
		if err := p.try(&trial{ctx: ctx, runner: r, stage: s, outcome: outcome}, i); err != nil {
			return err
		}
	}
	return nil
}

// try runs the probe on one of its subjects, and closes the stage.
func (p *probe) try(t *trial, index int) error {
	defer t.stage.Close()
	subjects := p.subjects(t.stage.Running)
	if index >= len(subjects) {
		return t.run(func() string { t.failf("the plugin did not register this again when it was loaded again"); return "" })
	}
	if t.subject = subjects[index]; !p.withoutServices {
		defer t.stage.start(t.ctx, t.subject)()
	}
	return t.run(func() string { return p.run(t) })
}
