package probe

import (
	"cmp"
	"context"
	"slices"
	"time"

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
		t.stage.swapLate(nil)
		t.watchTimers()
		service := t.stage.StartService(t.ctx, t.subject)
		t.stage.StopServices(context.WithoutCancel(t.ctx), append(services, service))
		t.calls = append(t.calls, "start(context)", "stop(context)")
		if problem := cmp.Or(service.StartError, service.StopError); problem != nil {
			t.check("", problem)
		}
		for deadline := time.Now().Add(timerGrace); ; time.Sleep(timerGrace / 20) {
			left := t.pendingTimers()
			if len(left) == 0 {
				return "it starts, stops and leaves no timer"
			}
			if time.Now().After(deadline) {
				panic(verdict{status: Fail, message: "the service left " + left[0].kind() + " running after it had stopped, and each reload would add another", at: left[0].at})
			}
		}
	},
}
