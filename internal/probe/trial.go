package probe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/host/registry"
	"openclaw/internal/redact"
)

// A trial is one probe at work on one registration.
type trial struct {
	ctx     context.Context
	runner  *runner
	probe   *probe
	stage   *stage
	subject *registry.Registration
	// part is the one that is tried, of a subject that has several.
	part    string
	outcome *Outcome
	calls   []string
	// isCase is set for what the author has said works, which no failure of a call excuses.
	isCase bool
	// isSettled is set if the trial before, on the same stage, has just taken its stray errors.
	isSettled bool
	// secrets are hidden in all that the outcome shows.
	secrets []string
	// others are the stages that the probe has loaded for itself.
	others []*stage
}

// A verdict ends a trial early, as a panic.
type verdict struct {
	status  Status
	message string
	at      diag.Position
	trace   diag.Trace
	diff    string
	// mayLackValue marks a failure that an absent setting or variable could have caused.
	mayLackValue bool
	// isSlip marks one that nothing outside the plugin could have caused.
	isSlip bool
}

func (t *trial) failf(format string, args ...any) {
	panic(verdict{status: Fail, message: fmt.Sprintf(format, args...)})
}

// skipForInput is skipf for a probe that needs a key under "inputs" in the cases file.
func (t *trial) skipForInput(key, format string, args ...any) {
	t.outcome.Needs = "supply inputs." + key + " in " + FileName
	t.skipf(format+"; %s", append(args, t.outcome.Needs)...)
}

func (t *trial) skipf(format string, args ...any) {
	panic(verdict{status: Skipped, message: fmt.Sprintf(format, args...)})
}

// check ends the trial if a call has failed. It is no fault of the plugin if something outside it stood in its way.
func (t *trial) check(what string, err error) {
	if err == nil {
		return
	}
	problem := diag.From(err, "plugin-threw")
	message := problem.Message
	if what != "" {
		message = what + " failed: " + message
	}
	panic(t.verdictOn(problem, message))
}

// tolerate is check for a call whose input was made up, and which the plugin may well refuse. A slip in its code still fails.
func (t *trial) tolerate(what string, err error, input string) {
	thrown, threw := errors.AsType[*engine.Thrown](err)
	if threw && t.input(input, "") == nil && thrown.Name != "ReferenceError" && thrown.Problem.Code == "plugin-threw" && t.stage.obstacles().current == "" {
		t.skipForInput(input, "%s refused made-up input (%s)", what, thrown.Message)
	}
	t.check(what, err)
}

// judged returns the verdict of some steps.
func judged(steps func() string) (v verdict) {
	defer func() {
		if r := recover(); r != nil {
			var isVerdict bool
			if v, isVerdict = r.(verdict); !isVerdict {
				panic(r)
			}
		}
	}()
	return verdict{status: Pass, message: steps()}
}

// worst joins the failures among some verdicts, or else takes the first.
func worst(verdicts ...verdict) verdict {
	failures := slices.DeleteFunc(slices.Clone(verdicts), func(v verdict) bool { return v.status != Fail })
	if len(failures) == 0 {
		return verdicts[0]
	}
	all := failures[0]
	for _, v := range failures[1:] {
		if !strings.Contains(all.message, v.message) {
			all.message += "\n" + v.message
		}
		all.mayLackValue, all.isSlip = all.mayLackValue && v.mayLackValue, all.isSlip || v.isSlip
	}
	return all
}

// fresh loads the plugins once more.
func (t *trial) fresh(mode registry.Mode, allowed access) *stage {
	return t.freshFrom(t.runner, mode, allowed)
}

func (t *trial) freshFrom(r *runner, mode registry.Mode, allowed access) *stage {
	s, err := r.open(t.ctx, mode, allowed)
	t.check("loading", err)
	t.others = append(t.others, s)
	return s
}

// judge returns the verdict of some steps and of the work that they leave behind, and what was printed meanwhile.
func (t *trial) judge(steps func() string) (v verdict, printed string) {
	// What has gone wrong so far is for other probes to report.
	if !t.isSettled {
		_ = t.stage.TakeStray(t.ctx)
	}
	t.stage.beginStep()
	t.stage.swapLate(nil)
	first, printedBefore := t.stage, len(t.stage.output())
	v = judged(func() string {
		// A probe may end with a pass that it has judged itself.
		ended := judged(steps)
		if ended.status != Pass {
			panic(ended)
		}
		if stray := t.stage.TakeStray(t.ctx); stray != nil {
			problem := diag.Errorf("plugin-threw", "%s", stray.Message).At(stray.Position)
			problem.Thrown, problem.Trace = stray.Thrown, stray.Trace
			t.check("work that nothing waited for", problem)
		}
		return ended.message
	})
	if t.isCase && v.status != Pass {
		// What a failed case leaves behind is no fault of the next.
		_ = t.stage.TakeStray(t.ctx)
	}
	if late := t.stage.swapLate(nil); late != nil && !t.isCase {
		v = worst(lateVerdict(late), v)
	}
	if t.stage != first {
		printedBefore = 0
	}
	printed = t.stage.output()
	if t.runner.Project.Engine.Verbose {
		printedBefore, t.stage.shown = t.stage.shown, len(printed)
	}
	return v, printed[printedBefore:]
}

// closeOthers returns the stand-ins that they used.
func (t *trial) closeOthers() (standIns []string) {
	for _, s := range t.others {
		standIns = append(standIns, s.standIns()...)
		s.Close()
	}
	return standIns
}

// run adds the outcome of some steps. It fails only if it was interrupted.
func (t *trial) run(steps func() string) error {
	return t.finish(t.judge(steps))
}

func (t *trial) finish(v verdict, printed string) error {
	if v.mayLackValue {
		if absent := t.absentValues(v); absent != "" {
			v.status, v.message = Skipped, excused("it needs a value for one of "+absent, v.message)
			t.outcome.Needs = "give a value for " + absent
		}
	}
	standIns := append(t.stage.standIns(), t.closeOthers()...)
	if t.ctx.Err() != nil {
		return t.ctx.Err()
	}
	t.conclude(v, standIns, printed)
	t.runner.add(t.outcome)
	return nil
}

// conclude shows the calls and the stack only for a failure, and what the plugin printed also in a verbose run.
func (t *trial) conclude(v verdict, standIns []string, printed string) {
	if slices.Sort(standIns); len(standIns) > 0 {
		used := strings.Join(slices.Compact(standIns), ", ")
		switch v.status {
		case Fail:
			if v.message += "\nThat may be due to the stand-ins for " + used + "."; !t.isCase && !v.isSlip {
				v.status, t.outcome.Needs = Skipped, needForStandIns(standIns)
			}
		case Pass:
			v.message += " (with stand-ins for " + used + ")"
		}
	}
	o := t.outcome
	o.Status, o.Message, o.Position = v.status, t.concealed(v.message), cmp.Or(v.at, o.Position)
	if options := t.runner.Project.Engine; options.Console != nil && (v.status == Fail || options.Verbose) {
		_, _ = options.Console.Write([]byte(t.concealed(printed)))
	}
	if v.status != Fail {
		return
	}
	o.Diff = t.concealed(v.diff)
	for _, call := range t.calls {
		o.Calls = append(o.Calls, abridged(t.concealed(call)))
	}
	o.Trace = t.concealedTrace(v.trace)
}

func (t *trial) concealedTrace(trace diag.Trace) diag.Trace {
	concealed := diag.Trace{Stack: trace.Stack}
	for _, cause := range trace.Causes {
		concealed.Causes = append(concealed.Causes, diag.Cause{Message: t.concealed(cause.Message), Trace: t.concealedTrace(cause.Trace)})
	}
	return concealed
}

func needForStandIns(names []string) string {
	if slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, "openclaw/") }) {
		return "install openclaw or pass --sdk"
	}
	return ""
}

func (t *trial) concealed(text string) string {
	var secrets redact.Set
	for _, secret := range t.secrets {
		secrets.Add(redact.Secret{Text: secret})
	}
	return secrets.Text(text)
}

const maxShownRunes = 600

func abridged(text string) string {
	if runes := []rune(text); len(runes) > maxShownRunes {
		return string(runes[:maxShownRunes/2]) + " … " + string(runes[len(runes)-maxShownRunes/2:])
	}
	return text
}
