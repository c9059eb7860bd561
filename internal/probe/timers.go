package probe

import (
	"time"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
)

// timerGrace lets a short timer run out.
const timerGrace = time.Second

var timerWatch = engine.Ref{Module: "live/timer-watch.ts"}

// A timer is one that the plugin's own code has set. A later one has a higher serial.
type timer struct {
	at                  diag.Position
	serial              int
	repeats, referenced bool
}

func (t timer) kind() string {
	if t.repeats {
		return "an interval"
	}
	return "a timer"
}

func (t *trial) watchTimers() {
	_, err := t.subject.Invoke(t.ctx, engine.Invocation{Function: timerWatch.At("begin")})
	t.check("watching timers", err)
}

// pendingTimers passes over a timer that fires once and keeps nothing alive, such as that of AbortSignal.timeout.
func (t *trial) pendingTimers() (timers []timer) {
	pending, err := t.subject.Invoke(t.ctx, engine.Invocation{Function: timerWatch.At("pending")})
	t.check("watching timers", err)
	for _, each := range pending.Value.Items() {
		found := timer{
			at: t.subject.Plugin.Session.Locate(each.Get("stack").Text()), serial: int(each.Get("serial").Number()),
			repeats: each.Get("repeats").IsTrue(), referenced: each.Get("referenced").IsTrue(),
		}
		if found.at.File != "" && (found.repeats || found.referenced) {
			timers = append(timers, found)
		}
	}
	return timers
}
