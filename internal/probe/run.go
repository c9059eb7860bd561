package probe

import (
	"context"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/host/registry"
	"openclaw/internal/project"
)

// Options configure a run.
type Options struct {
	Project *project.Project
	// StateDir is where the plugins' state lasts, or "".
	StateDir string
	// Cases may be nil.
	Cases *Cases
	// Filter, if set, is a piece of the names of the probes and cases to run, in any letter case.
	Filter string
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
	// Diff shows what a case expected, and what it got.
	Diff string `json:"diff,omitempty"`
	// Needs says what would give a skipped probe a verdict, if anything but a case of the author's would.
	Needs string `json:"-"`
	// mustRun is set for a case without which the run is no pass.
	mustRun bool
	diag.Position
	diag.Trace
}

// A Result is that of a run.
type Result struct {
	// Passed is false if a probe failed, or if there is no verdict.
	Passed bool       `json:"passed"`
	Probes []*Outcome `json:"probes"`
}

// Count returns how many probes ended in one way.
func (r *Result) Count(status Status) (count int) {
	for _, outcome := range r.Probes {
		if outcome.Status == status {
			count++
		}
	}
	return count
}

// AllSkipped reports whether no probe gave a verdict.
func (r *Result) AllSkipped() bool {
	return r.Count(Skipped) == len(r.Probes)
}

// SkippedCases returns the author's cases that had to run, and could not.
func (r *Result) SkippedCases() []*Outcome {
	return slices.DeleteFunc(slices.Clone(r.Probes), func(o *Outcome) bool { return o.Status != Skipped || !o.mustRun })
}

// Undecided reports whether nothing failed, and too little ran for a pass.
func (r *Result) Undecided() bool {
	return r.AllSkipped() || r.Count(Fail) == 0 && len(r.SkippedCases()) > 0
}

type runner struct {
	Options
	result Result
	// guess, if set, gives isolated stages made-up values. isRetry is set while they are tried on a failure.
	guess   *registry.Guess
	isRetry bool
	// oneCopy is host.Options.OneCopy.
	oneCopy bool
	surveys map[access]*stage
	// leases are kept by worker provider, so that its probes share one machine.
	leases map[string]*leaseStory
}

// Run gives each probe a runtime of its own, so that none can spoil another. An error means that nothing could be run.
func Run(ctx context.Context, options Options) (*Result, error) {
	return run(ctx, options, probes)
}

func run(ctx context.Context, options Options, chosen []*probe) (*Result, error) {
	r := &runner{Options: options, result: Result{Probes: []*Outcome{}}, leases: map[string]*leaseStory{}, surveys: map[access]*stage{}}
	first, err := r.firstSurvey(ctx)
	if err != nil {
		return nil, err
	}
	r.reportLoading(first)
	for _, p := range chosen {
		if !r.selects(p.name) {
			continue
		}
		if err := r.runProbe(ctx, p); err != nil {
			return nil, err
		}
	}
	if madeUp := first.madeUpSettings(); madeUp != "" && len(r.Cases.all()) > 0 {
		r.add(&Outcome{Name: "load", Status: Fail, Message: "your cases get no made-up settings; " + needConfig(madeUp)})
	} else if len(first.Alive()) > 0 || first.met.whileLoading != "" {
		err = r.runCases(ctx)
	}
	if err == nil && r.Filter != "" && len(r.result.Probes) == 0 {
		return nil, diag.Errorf("usage", "no case and no probe of this plugin has %q in its name", r.Filter)
	}
	r.result.Passed = r.result.Count(Fail) == 0 && !r.result.Undecided()
	return &r.result, err
}

func (r *runner) selects(name string) bool {
	return strings.Contains(strings.ToLower(name), strings.ToLower(r.Filter))
}

// survey loads the plugins once, to see what they register.
func (r *runner) survey(ctx context.Context, allowed access) (*stage, error) {
	if r.surveys[allowed] == nil {
		s, err := r.open(ctx, registry.Full, allowed)
		if err != nil {
			return nil, err
		}
		s.Close()
		r.surveys[allowed] = s
	}
	return r.surveys[allowed], nil
}

func (r *runner) add(outcome *Outcome) {
	r.result.Probes = append(r.result.Probes, outcome)
	if r.Done != nil {
		r.Done(outcome)
	}
}

// reportLoading fails what the host would refuse, since no probe ever gets to see it.
func (r *runner) reportLoading(s *stage) {
	for _, plugin := range s.Plugins {
		if plugin.Status == registry.StatusDisabled {
			r.add(&Outcome{Name: "load", Status: Fail, Message: "the plugin is disabled: " + plugin.Error, PluginID: plugin.ID})
		}
		for _, problem := range plugin.Diagnostics {
			refused := slices.IndexFunc(plugin.Attempts, func(a *registry.Attempt) bool { return a.Refusal == problem })
			if problem.Severity != diag.Error && (refused < 0 || problem.Code == "hook-blocked") {
				continue
			}
			outcome := &Outcome{Name: "load", Status: Fail, Message: strings.TrimSpace(problem.Message + "\n" + problem.Fix), PluginID: plugin.ID, Position: problem.Position, Trace: problem.Trace}
			if s.met.whileLoading != "" && refused < 0 && isCircumstantial(problem) {
				outcome.Status, outcome.Message = Skipped, excused(s.met.whileLoading, problem.Message)
			}
			if plugin.MayComeOfMadeUpValues(problem) {
				outcome.Status, outcome.Needs = Skipped, needConfig(s.madeUpSettings())
				outcome.Message = excused("it ran with made-up values for "+s.madeUpSettings(), problem.Message)
			}
			for _, p := range slices.Backward(probes) {
				if refused >= 0 && p.parts == nil && p.covers(plugin.Attempts[refused].Method, plugin.Attempts[refused].Arg(0)) {
					outcome.Name = p.name
				}
			}
			r.add(outcome)
		}
	}
	if late := s.swapLate(nil); late != nil {
		v := lateVerdict(late)
		r.add(&Outcome{Name: "load", Status: v.status, Message: v.message, Position: v.at})
	}
}

func (r *runner) runProbe(ctx context.Context, p *probe) error {
	if p.parts != nil {
		return r.runSharing(ctx, p)
	}
	allowed, surveyed := r.accessFor(p), r.surveys[isolated]
	if allowed == realAccess && surveyed.met.whileLoading != "" && surveyed.madeUpSettings() == "" {
		var err error
		if surveyed, err = r.survey(ctx, realAccess); err != nil {
			return err
		}
	}
	for i, subject := range p.subjects(surveyed.Running) {
		outcome := p.outcomeOf(subject)
		if p.spends && !r.Providers {
			outcome.Status, outcome.Message = Skipped, "it may spend money, so it needs --probe-providers"
			outcome.Needs = "pass --probe-providers"
			r.add(outcome)
			continue
		}
		if madeUp := surveyed.madeUpSettings(); madeUp != "" && allowed == realAccess {
			outcome.Status, outcome.Message, outcome.Needs = Skipped, "it has real access, and so gets no made-up values for "+madeUp, needConfig(madeUp)
			r.add(outcome)
			continue
		}
		s, err := r.openFor(ctx, p, allowed)
		if err != nil {
			return err
		}
		if err := p.try(&trial{ctx: ctx, runner: r, probe: p, stage: s, outcome: outcome}, i); err != nil {
			return err
		}
	}
	return nil
}

func (p *probe) outcomeOf(subject *registry.Registration) *Outcome {
	return &Outcome{Name: p.name, PluginID: subject.Plugin.ID, Subject: strings.Join(subject.Names, ", "), Position: subject.Position()}
}

func (t *trial) requireSubject() {
	switch {
	case t.subject != nil:
	case t.probe.withAccounts:
		t.skipForInput("channels", "the plugin does not register the channel under this account")
	default:
		t.failf("the plugin did not register this again when it was loaded again")
	}
}

// try runs the probe on one of its subjects, and closes the stage.
func (p *probe) try(t *trial, index int) error {
	defer t.stage.Close()
	subjects := p.subjects(t.stage.Running)
	if index >= len(subjects) {
		return t.run(func() string { t.requireSubject(); return "" })
	}
	if t.subject = subjects[index]; !p.withoutServices {
		defer t.stage.start(t.ctx, t.subject)()
	}
	return t.run(func() string { return p.run(t) })
}
