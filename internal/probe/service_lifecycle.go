package probe

import (
	"cmp"
	"context"
	"slices"
	"time"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/host"
)

var serviceLifecycle = probe{
	name: "service-lifecycle", methods: []string{"registerService", "registerGatewayDiscoveryService"}, withoutServices: true,
	run: func(t *trial) string {
		all := t.stage.Services()
		var services []*host.Service
		// A service may need those that start before it.
		for _, earlier := range all[:slices.Index(all, t.subject)] {
			services = append(services, t.stage.StartService(t.ctx, earlier))
		}
		_ = t.stage.TakeStray(t.ctx)
		t.stage.beginStep()
		_, err := t.subject.Invoke(t.ctx, engine.Invocation{Function: timerWatch.At("begin")})
		t.check("watching timers", err)
		service := t.stage.StartService(t.ctx, t.subject)
		t.stage.StopServices(context.WithoutCancel(t.ctx), append(services, service))
		t.calls = append(t.calls, "start(context)", "stop(context)")
		if problem := cmp.Or(service.StartError, service.StopError); problem != nil {
			t.check("", problem)
		}
		for deadline := time.Now().Add(timerGrace); ; time.Sleep(timerGrace / 20) {
			kind, at := t.timerLeft()
			if kind == "" {
				return "it starts, stops and leaves no timer"
			}
			if time.Now().After(deadline) {
				panic(verdict{status: Fail, message: "the service left " + kind + " running after it had stopped, and each reload would add another", at: at})
			}
		}
	},
}

// timerGrace lets a short timer run out.
const timerGrace = time.Second

var timerWatch = engine.Ref{Module: "live/timer-watch.ts"}

// timerLeft passes over a timer that fires once and keeps nothing alive, such as that of AbortSignal.timeout.
func (t *trial) timerLeft() (kind string, at diag.Position) {
	pending, err := t.subject.Invoke(t.ctx, engine.Invocation{Function: timerWatch.At("pending")})
	t.check("watching timers", err)
	for _, timer := range pending.Value.Items() {
		switch at = t.subject.Plugin.Session.Locate(timer.Get("stack").Text()); {
		case at.File == "":
		case timer.Get("repeats").IsTrue():
			return "an interval", at
		case timer.Get("referenced").IsTrue():
			return "a timer", at
		}
	}
	return "", at
}
