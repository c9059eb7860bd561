package probe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/gateway"
)

// A trial is one probe at work on one registration.
type trial struct {
	ctx     context.Context
	runner  *runner
	stage   *stage
	subject *gateway.Registration
	outcome *Outcome
	calls   []string
	// isCase is set for what the author has said works, which is never skipped.
	isCase bool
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
}

func (t *trial) failf(format string, args ...any) {
	panic(verdict{status: Fail, message: fmt.Sprintf(format, args...)})
}

func (t *trial) skipf(format string, args ...any) {
	panic(verdict{status: Skipped, message: fmt.Sprintf(format, args...)})
}

var (
	// ourLimits are the codes of what the real host could have done.
	ourLimits = []string{"runtime-unavailable", "unsupported-builtin", "native-addon", "write-to-host-state"}
	// lacking matches the usual words for a service that is out of reach, or an account that is missing.
	lacking = regexp.MustCompile(`(?i)fetch failed|connection error|\bE(CONNREFUSED|NOTFOUND|AI_AGAIN|NETUNREACH|HOSTUNREACH)\b|\b40[13]\b|unauthori[sz]ed|` +
		`not configured|(missing|no|requires?|needs?)\b.{0,40}(api.?key|token|credential|secret)|(api.?key|token|credential|secret)s?\b.{0,40}(missing|required|not set|not found)`)
)

// check ends the trial if a call has failed. It is no fault of the plugin if this machine lacks what it needs.
func (t *trial) check(what string, err error) {
	if err == nil {
		return
	}
	problem := diag.From(err, "plugin-threw")
	message := problem.Message
	if what != "" {
		message = what + " failed: " + message
	}
	if slices.Contains(ourLimits, problem.Code) || problem.Code == "plugin-threw" && lacking.MatchString(problem.Message) {
		panic(verdict{Skipped, "it cannot be checked here: " + message, problem.Position})
	}
	panic(verdict{Fail, message, problem.Position})
}

// tolerate is check for a call whose input was made up, and which the plugin may well refuse. A slip in its code still fails.
func (t *trial) tolerate(what string, err error, input string) {
	thrown, threw := errors.AsType[*engine.Thrown](err)
	if threw && t.input(input, "") == nil && thrown.Name != "ReferenceError" && thrown.Problem.Code == "plugin-threw" {
		t.skipf("%s refused made-up input (%s); supply inputs.%s in %s", what, thrown.Message, input, FileName)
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

// fresh loads the plugins once more.
func (t *trial) fresh(mode gateway.Mode) *stage {
	s, err := t.runner.open(t.ctx, mode)
	t.check("loading", err)
	t.others = append(t.others, s)
	return s
}

// run adds the outcome of some steps. It fails only if it was interrupted.
func (t *trial) run(steps func() string) error {
	// What has gone wrong so far is for other probes to report.
	_ = t.stage.takeStray(t.ctx)
	printedBefore := len(t.stage.output())
	v := judged(func() string {
		seen := steps()
		if stray := t.stage.takeStray(t.ctx); stray != nil {
			t.check("work that nothing waited for", diag.Errorf("plugin-threw", "%s", stray.Message).At(stray.Position))
		}
		return seen
	})
	standIns, printed := t.stage.standIns(), t.stage.output()[printedBefore:]
	for _, s := range t.others {
		standIns = append(standIns, s.standIns()...)
		s.Close()
	}
	if t.ctx.Err() != nil {
		return t.ctx.Err()
	}
	t.conclude(v, standIns, printed)
	t.runner.add(t.outcome)
	return nil
}

// conclude shows the calls, and what the plugin printed, only for a failure.
func (t *trial) conclude(v verdict, standIns []string, printed string) {
	if slices.Sort(standIns); len(standIns) > 0 {
		used := strings.Join(slices.Compact(standIns), ", ")
		switch v.status {
		case Fail:
			if v.message += "\nThat may be due to the stand-ins for " + used + "."; !t.isCase {
				v.status = Skipped
			}
		case Pass:
			v.message += " (with stand-ins for " + used + ")"
		}
	}
	o := t.outcome
	o.Status, o.Message, o.Position = v.status, t.concealed(v.message), cmp.Or(v.at, o.Position)
	if v.status != Fail {
		return
	}
	for _, call := range t.calls {
		o.Calls = append(o.Calls, abridged(t.concealed(call)))
	}
	if console := t.runner.Load.Engine.Console; console != nil {
		_, _ = console.Write([]byte(t.concealed(printed)))
	}
}

func (t *trial) concealed(text string) string {
	for _, secret := range t.secrets {
		text = strings.ReplaceAll(text, secret, "[hidden]")
	}
	return text
}

const maxShownRunes = 600

func abridged(text string) string {
	if runes := []rune(text); len(runes) > maxShownRunes {
		return string(runes[:maxShownRunes/2]) + " … " + string(runes[len(runes)-maxShownRunes/2:])
	}
	return text
}
