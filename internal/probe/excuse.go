package probe

import (
	"slices"

	"openclaw/internal/diag"
)

var (
	// ourLimits are the codes of what the real host could have done.
	ourLimits = []string{"runtime-unavailable", "unsupported-builtin", "native-addon", "write-to-host-state", abandoned}
	// circumstantial are the codes of failures that something outside the plugin can cause.
	circumstantial = []string{"plugin-threw", "time-limit", "hook-timeout", "process-exit"}
)

// isCircumstantial is false for a slip that no setting and no server can mend.
func isCircumstantial(problem *diag.Diagnostic) bool {
	return slices.Contains(circumstantial, problem.Code) && problem.Thrown != "ReferenceError"
}

// obstacles are the things outside the plugins that stood in their way.
type obstacles struct {
	// whileLoading may explain any failure. The others explain only that of the step in which they came.
	whileLoading, earlier, current string
}

// beginStep sets aside the obstacles that other services and handlers have met.
func (s *stage) beginStep() {
	s.change(func() {
		if s.met.current != "" {
			s.met.earlier, s.met.current = s.met.current, ""
		}
	})
}

func (s *stage) obstacles() (met obstacles) {
	s.change(func() { met = s.met })
	return met
}

// verdictOn judges a failed call by what was seen while it ran.
func (t *trial) verdictOn(problem *diag.Diagnostic, message string) verdict {
	v, met := verdict{status: Fail, message: message, at: problem.Position, trace: problem.Trace}, t.stage.obstacles()
	switch {
	case t.isCase:
	case slices.Contains(ourLimits, problem.Code):
		v.status, v.message = Skipped, "it cannot be checked here: "+message
		if problem.Code == "unsupported-builtin" {
			t.outcome.Needs = "pass --engine node"
		}
	case !isCircumstantial(problem):
		v.isSlip = problem.Thrown == "ReferenceError"
	case met.current != "":
		v.status, v.message = Skipped, excused(met.current, message)
	case met.whileLoading != "":
		v.status, v.message = Skipped, excused(met.whileLoading, message)
	case met.earlier != "" && t.hasOwnCase():
		v.status, v.message = Skipped, excused(met.earlier, message)
	case t.stage.madeUpSettings() != "" && !t.runner.isRetry:
		v.status, v.message = Skipped, excused("it ran with made-up values for "+t.stage.madeUpSettings(), message)
		t.outcome.Needs = needConfig(t.stage.madeUpSettings())
	default:
		v.mayLackValue = problem.Code == "plugin-threw" || problem.Code == "process-exit"
	}
	return v
}

// refused ends the trial of a tool or a command that has failed. One may well refuse a call, so only a slip in its code
// fails it: a ReferenceError, something that the host refuses, or a TypeError on a call in which nothing was made up.
func (t *trial) refused(what string, problem *diag.Diagnostic, isMadeUp bool) {
	v := t.verdictOn(problem, what+" failed: "+problem.Message)
	switch {
	case v.status != Fail || !isCircumstantial(problem):
	case problem.Thrown == "PluginTrustRefusalError":
		v.status, t.outcome.Needs = Skipped, needTrust
	case isMadeUp:
		t.skipf("%s refused made-up arguments: %s", what, problem.Message)
	case t.stage.obstacles().earlier != "":
		t.skipf("%s", excused(t.stage.obstacles().earlier, v.message))
	case problem.Thrown != "TypeError":
		t.skipf("%s refused to run with no data or account of yours: %s", what, problem.Message)
	}
	v.mayLackValue = v.mayLackValue && v.status == Fail
	panic(v)
}

const needTrust = "pass --bundled if OpenClaw trusts the plugin"

// lateVerdict is that on a use of the API after register, which no input explains.
func lateVerdict(late *diag.Diagnostic) verdict {
	return verdict{status: Fail, message: late.Message + "\n" + late.Fix, at: late.Position, isSlip: true}
}

func excused(obstacle, message string) string {
	return "it cannot be checked here, as " + obstacle + ": " + message
}

// hasOwnCase reports whether the subject is a hook that the author tests with real access.
func (t *trial) hasOwnCase() bool {
	return t.subject.Method == "on" && slices.ContainsFunc(t.runner.Cases.all(), func(each value) bool { return each.Get("hook").Text() == t.subject.Names[0] })
}
