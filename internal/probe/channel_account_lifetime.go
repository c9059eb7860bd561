package probe

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/host/registry"
	"openclaw/internal/schema"
)

// accountWatch is how long an account must run.
const accountWatch = time.Second

var channelAccountLifetime = probe{
	name: "channel-account-lifetime", methods: channelMethods, applies: channelHaving("gateway", "startAccount"), withAccounts: true, withoutServices: true,
	run: func(t *trial) string {
		a := &accountTrial{trial: t, isMadeUp: t.input("channels", "").Get(t.subject.Names[0]) == nil}
		first := judged(a.liveOnce)
		if first.status != Skipped || !a.isMadeUp || t.stage.obstacles().current != "" {
			panic(first)
		}
		// The account may need more than its credentials.
		described, _ := t.subject.Plugin.Session.Read(t.ctx, t.adapter("configSchema", "schema").ref)
		s := t.freshFrom(t.runner.withAccounts(schema.Features, described), registry.Full, isolated)
		subject := t.probe.counterpart(t.subject, s.Running)
		if subject == nil {
			panic(first)
		}
		t.stage, t.subject, t.calls = s, subject, nil
		return a.liveOnce()
	},
}

// An accountTrial runs one account without the host's restarts.
type accountTrial struct {
	*trial
	isMadeUp bool
	id       string
	ended    chan value
	// complaintsBefore is the stage's count when the account started.
	complaintsBefore int
}

func (a *accountTrial) liveOnce() string {
	if skipped := a.startFirst(); skipped != "" {
		a.skipForInput("channels", "no account starts: %s", skipped)
	}
	a.requireRunning()
	a.stop()
	a.requireNoTimerLeft()
	return "an account runs until it is stopped, and leaves no timer"
}

// ask calls a function of the host script's accounts for this channel.
func (a *accountTrial) ask(name string, args ...any) (value, error) {
	returned, err := a.subject.Invoke(a.ctx, engine.Invocation{
		Function: engine.Ref{Module: "channels/accounts.ts"}.At(name), Args: append([]any{a.subject.Names[0]}, args...), Scope: context.WithoutCancel(a.ctx),
	})
	if err != nil {
		return nil, err
	}
	return returned.Value, nil
}

// checkAccount is check, but a made-up account may well be refused.
func (a *accountTrial) checkAccount(what string, err error) {
	if err == nil {
		return
	}
	problem := diag.From(err, "plugin-threw")
	v := a.verdictOn(problem, what+" failed: "+problem.Message)
	switch {
	case v.status != Fail:
	case problem.Thrown == "PluginTrustRefusalError":
		a.outcome.Needs = needTrust
		a.skipf("%s", v.message)
	case a.isMadeUp && isCircumstantial(problem):
		a.skipForInput("channels", "%s refused a made-up account (%s)", what, problem.Message)
	}
	panic(v)
}

// startFirst returns why no account has started, or "".
func (a *accountTrial) startFirst() (skipped string) {
	described, err := a.ask("describe")
	a.checkAccount("listAccountIds", err)
	a.watchTimers()
	skipped = "the channel lists none"
	for _, a.id = range described.Get("accountIds").Strings() {
		why := a.start()
		if why == "" {
			return ""
		}
		skipped = a.id + " is " + why
	}
	return skipped
}

func (a *accountTrial) start() (skipped string) {
	ended := make(chan value, 1)
	a.ended = ended
	a.stage.change(func() { a.complaintsBefore = a.stage.complaints })
	why, err := a.ask("start", a.id, engine.Listener(func(args []value) { ended <- args[0] }))
	a.checkAccount("resolving the account", err)
	if why.Text() == "" {
		a.calls = append(a.calls, fmt.Sprintf("gateway.startAccount({accountId: %q, abortSignal, …})", a.id))
	}
	return why.Text()
}

func (a *accountTrial) requireRunning() {
	a.stage.Settle(a.ctx)
	select {
	case <-a.ctx.Done():
		a.check("", a.ctx.Err())
	case ending := <-a.ended:
		_, err := a.ask("rethrow", a.id)
		a.checkAccount("startAccount", err)
		a.judgeReturn(ending)
	case <-time.After(accountWatch):
	}
}

// judgeReturn tells a startAccount that returns because it takes itself for started from one that has given up.
func (a *accountTrial) judgeReturn(ending value) {
	status, err := a.ask("status", a.id)
	a.check("reading the status", err)
	met, hasComplained := a.stage.obstacles(), status.Get("lastError").IsTruthy() || status.Get("configured").IsFalse()
	a.stage.change(func() { hasComplained = hasComplained || a.stage.complaints > a.complaintsBefore })
	wasAccepted := !a.isMadeUp || a.channelHas("config", "isConfigured") || status.Get("connected").IsTrue()
	switch obstacle := cmp.Or(met.current, met.whileLoading); {
	case ending.Get("terminal").IsTrue():
		a.skipForInput("channels", "the account reported a terminal disconnect")
	case ending.Get("leftHandle").IsTrue() && !hasComplained:
	case obstacle != "":
		a.skipf("%s", excused(obstacle, "startAccount returned"))
	case ending.Get("leftRoute").IsTrue() || slices.ContainsFunc(a.pendingTimers(), func(left timer) bool { return left.referenced }):
	case hasComplained || !wasAccepted:
		a.skipForInput("channels", "startAccount returned with nothing running, and may have refused the account")
	}
	a.failf("startAccount returned while the account should run, which OpenClaw takes for a crash and answers with a loop of restarts\n" +
		"Keep its promise pending until ctx.abortSignal aborts.")
}

func (a *accountTrial) stop() {
	inTime, err := a.ask("stop", a.id)
	a.calls = append(a.calls, "abortSignal aborts")
	if a.checkAccount("stopAccount", err); inTime.IsFalse() {
		const message = "the account did not stop within 5s"
		if obstacle := a.stage.obstacles().current; obstacle != "" {
			a.skipf("%s", excused(obstacle, message))
		}
		a.failf("%s\nSettle the promise of startAccount when ctx.abortSignal aborts.", message)
	}
}

// requireNoTimerLeft fails a timer that goes on after the stop, if another start and stop adds one more.
func (a *accountTrial) requireNoTimerLeft() {
	atStop := a.pendingTimers()
	if len(atStop) == 0 {
		return
	}
	time.Sleep(timerGrace)
	left := a.pendingTimers()
	// One that only waits to fire once is harmless.
	lasting := slices.DeleteFunc(slices.Clone(left), func(each timer) bool { return !each.repeats && each.serial <= atStop[len(atStop)-1].serial })
	if len(lasting) == 0 || a.start() != "" {
		return
	}
	a.requireRunning()
	a.stop()
	later := a.pendingTimers()
	for _, suspect := range lasting {
		count := func(timers []timer) int {
			return len(slices.DeleteFunc(slices.Clone(timers), func(other timer) bool { return other.at != suspect.at }))
		}
		if count(later) > count(left) {
			panic(verdict{status: Fail, at: suspect.at, message: "the account left " + suspect.kind() + " running after it had stopped, and each restart adds another\n" +
				"Clear it when ctx.abortSignal aborts."})
		}
	}
}
