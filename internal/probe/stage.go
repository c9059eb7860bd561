package probe

import (
	"cmp"
	"context"
	"io"
	"strings"
	"sync"

	"openclaw/internal/diag"
	"openclaw/internal/host"
	"openclaw/internal/host/registry"
	"openclaw/internal/project"
	"openclaw/internal/schema"
)

// A stage is a fresh host, and what its plugins print, read and are refused.
type stage struct {
	*host.Host
	access access
	mutex  sync.Mutex
	met    obstacles
	// printed is all that the plugins wrote or logged.
	printed strings.Builder
	// shown is how much of that a verbose run has passed on.
	shown int
	// paths are those that were read or looked for.
	paths []string
	// reported is what the host would have logged, and late the first use of the API after register.
	reported []*diag.Diagnostic
	late     *diag.Diagnostic
	// complaints counts the warnings and errors that the plugins have logged.
	complaints int
	tools      turnTools
	stopping   sync.Once
}

// openFor opens the stage that a probe starts with.
func (r *runner) openFor(ctx context.Context, p *probe, allowed access) (*stage, error) {
	if p.withAccounts {
		r = r.withAccounts(schema.Credentials, nil)
	}
	return r.open(ctx, registry.Full, allowed)
}

// open loads the plugins, after any changes to how they are run.
func (r *runner) open(ctx context.Context, mode registry.Mode, allowed access, changes ...func(*project.Project, *host.Options)) (s *stage, err error) {
	s = &stage{access: allowed}
	watched := *r.Project
	watched.Engine.Console = s
	watched.Engine.Obstructed = func(obstacle string) { s.change(func() { s.met.current = cmp.Or(s.met.current, obstacle) }) }
	watched.Engine.Observe = func(path string) {
		if s.change(func() { s.paths = append(s.paths, path) }); r.Project.Engine.Observe != nil {
			r.Project.Engine.Observe(path)
		}
	}
	if r.Cases.get("http") != nil {
		log := r.Cases.newRequestLog(nil)
		watched.Engine.HTTP = hookOn(func() *requestLog { return log })
	}
	options := host.Options{Mode: mode, StateDir: r.StateDir, OneCopy: r.oneCopy, Log: s.log, Report: s.report}
	if allowed == isolated {
		options.Isolate, options.FillRequired, options.Guess = true, true, r.guess
	}
	for _, change := range changes {
		change(&watched, &options)
	}
	if s.Host, err = host.Start(ctx, &watched, options); err != nil {
		return nil, err
	}
	s.Settle(ctx)
	s.change(func() { s.met = obstacles{whileLoading: s.met.current} })
	return s, nil
}

func (s *stage) change(change func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	change()
}

func (s *stage) Write(data []byte) (count int, err error) {
	s.change(func() { count, err = s.printed.Write(data) })
	return count, err
}

func (s *stage) log(level, text string) {
	_, _ = io.WriteString(s, "["+level+"] "+text+"\n")
	if level == "warn" || level == "error" {
		s.change(func() { s.complaints++ })
	}
}

func (s *stage) report(problem *diag.Diagnostic) {
	s.change(func() {
		if s.reported = append(s.reported, problem); problem.Code == "late-registration" {
			s.late = cmp.Or(s.late, problem)
		}
	})
}

// reportedDuring returns what the host would have logged while some steps ran.
func (s *stage) reportedDuring(steps func()) (problems []*diag.Diagnostic) {
	s.change(func() { s.reported = nil })
	steps()
	s.change(func() { problems = s.reported })
	return problems
}

func (s *stage) swapLate(next *diag.Diagnostic) (late *diag.Diagnostic) {
	s.change(func() { late, s.late = s.late, next })
	return late
}

func (s *stage) output() (text string) {
	s.change(func() { text = s.printed.String() })
	return text
}

// standIns names what the plugins used without getting the real thing.
func (s *stage) standIns() []string {
	if _, evidence := s.Approximation(); evidence != nil {
		return evidence.StandIns
	}
	return nil
}

// start leaves a subject that handles gateway_start or gateway_stop to its probe. What fails here is reported by other probes.
func (s *stage) start(ctx context.Context, subject *registry.Registration) (stop func()) {
	s.StartUp(ctx, host.Startup{Except: subject})
	return func() { s.shutDown(ctx) }
}

func (s *stage) shutDown(ctx context.Context) {
	s.stopping.Do(func() { s.ShutDown(context.WithoutCancel(ctx), host.Stopping) })
}

// An access is what a stage's plugins may touch.
type access int

const (
	// isolated allows no network, no other program, and no change outside a scratch folder.
	isolated access = iota
	// realAccess is for what the author has written or asked for.
	realAccess
)

func (r *runner) accessFor(p *probe) access {
	if p.spends && r.Providers || p.sends && r.Cases.input("channelTarget") != nil {
		return realAccess
	}
	return isolated
}
