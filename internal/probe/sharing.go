package probe

import (
	"context"
	"slices"
	"time"

	"openclaw/internal/diag"
	"openclaw/internal/host/registry"
)

// maxConfirmed is how many failures of one probe are confirmed in a fresh runtime.
const maxConfirmed = 3

// A sharedRun takes all the parts of a probe's subjects through one stage, as there may be a hundred.
type sharedRun struct {
	*runner
	probe *probe
	stage *stage
	// started is what the plugins had met before the first part. What one part meets does not excuse the next.
	started obstacles
	// isUsed is set once a part has run on the stage.
	isUsed   bool
	failures int
}

func (r *runner) runSharing(ctx context.Context, p *probe) error {
	shared := &sharedRun{runner: r, probe: p}
	defer shared.close(ctx)
	for index := range p.subjects(r.surveys[isolated].Running) {
		t, err := shared.trialOf(ctx, index, "")
		if err != nil {
			return err
		}
		var parts []string
		if v, printed := t.judge(func() string { t.requireSubject(); parts = p.parts(t); return "" }); v.status != Pass {
			if err := t.finish(v, printed); err != nil {
				return err
			}
			continue
		}
		for _, part := range parts {
			if err := shared.try(ctx, index, part); err != nil {
				return err
			}
		}
	}
	return nil
}

// try repeats a failure in a fresh runtime, since an earlier part may have caused it.
func (r *sharedRun) try(ctx context.Context, index int, part string) error {
	t, err := r.trialOf(ctx, index, part)
	if err != nil {
		return err
	}
	v, printed := t.judge(func() string { t.requireSubject(); return r.probe.run(t) })
	if v.status == Fail && r.isUsed && r.failures < maxConfirmed {
		r.close(ctx)
		return r.try(ctx, index, part)
	}
	r.isUsed, err = true, t.finish(v, printed)
	if t.outcome.Status == Fail {
		r.failures++
	}
	return err
}

// trialOf opens a stage if there is none, or if a runtime of the last one has ended.
func (r *sharedRun) trialOf(ctx context.Context, index int, part string) (t *trial, err error) {
	if r.stage != nil && slices.ContainsFunc(r.stage.Alive(), func(plugin *registry.Loaded) bool { return plugin.Session.Err() != nil }) {
		r.close(ctx)
	}
	if r.stage == nil {
		if r.stage, err = r.openFor(ctx, r.probe, isolated); err != nil {
			return nil, err
		}
		r.stage.start(ctx, nil)
		r.started = r.stage.obstacles()
	} else if r.isUsed {
		r.stage.change(func() { r.stage.met = r.started })
	}
	t = &trial{ctx: ctx, runner: r.runner, probe: r.probe, stage: r.stage, part: part, outcome: r.probe.outcomeOf(r.probe.subjects(r.surveys[isolated].Running)[index])}
	if subjects := r.probe.subjects(r.stage.Running); index < len(subjects) {
		t.subject = subjects[index]
	}
	if part != "" {
		t.outcome.Subject = part
	}
	return t, nil
}

func (r *sharedRun) close(ctx context.Context) {
	if r.stage != nil {
		r.stage.shutDown(ctx)
		r.stage.Close()
	}
	r.stage, r.isUsed = nil, false
}

// How long a tool or a command is waited for, and how long once isolation has refused it something.
const (
	patience              = 10 * time.Second
	patienceAfterObstacle = time.Second
)

// abandoned is the code of a call that was not waited for. That is no fault: a tool may wait, or retry for long.
const abandoned = "call-abandoned"

// patiently returns the context for one call.
func (t *trial) patiently() (context.Context, context.CancelFunc) {
	ctx, stop := context.WithCancelCause(t.ctx)
	go func(s *stage) {
		for deadline := time.Now().Add(patience); ctx.Err() == nil; time.Sleep(patienceAfterObstacle / 10) {
			if sooner := time.Now().Add(patienceAfterObstacle); s.obstacles().current != "" && sooner.Before(deadline) {
				deadline = sooner
			}
			if time.Now().After(deadline) {
				stop(diag.Errorf(abandoned, "it had not answered when the probe stopped waiting"))
			}
		}
	}(t.stage)
	return ctx, func() { stop(nil) }
}
