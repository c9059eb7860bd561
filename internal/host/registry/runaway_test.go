package registry

import (
	"context"
	"errors"
	"testing"
	"time"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/lab/enginetest"
)

const runawayPlugin = `import crypto from "node:crypto"; import zlib from "node:zlib";
const isReady = async () => false, pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
export default (api) => api.registerService({ id: "s", start() {},
  async spin() { for (;;) await null; },
  async poll() { while (!(await isReady())); },
  async stubborn() { for (;;) try { await (async () => { for (;;) await null; })(); } catch {} },
  microtasks: () => new Promise(() => { const again = () => queueMicrotask(again); again(); }),
  ticks: () => new Promise(() => { const again = () => process.nextTick(again); again(); }),
  interval: () => new Promise(() => setInterval(() => { for (;;); }, 1)),
  pbkdf2: () => crypto.pbkdf2Sync("a", "b", 2e9, 32, "sha256"),
  regexp: () => /^(a+)+$/.test("a".repeat(80) + "!"),
  deflate() { const data = crypto.randomBytes(1 << 20).map((byte) => byte & 1); for (;;) zlib.deflateSync(data, { level: 9 }); },
  strings() { const all = []; for (let i = 0; ; i++) all.push("x".repeat(1e5) + i); },
  async forgiving() { const all = []; for (;;) try { all.push(new ArrayBuffer(1 << 26)); } catch {} },
  async healthy() { await new Promise(process.nextTick); await pause(1); return "well"; },
  async patient() { for (let i = 0; i < 10; i++) await pause(30); return "well"; },
});`

func startRunaway(t *testing.T, timeout time.Duration) liveService {
	t.Helper()
	if enginetest.Engine() == engine.Node {
		t.Skip("Node cannot go on after an interrupt")
	}
	return startService(t, runawayPlugin, timeout)
}

func (s liveService) code(method string) string {
	_, err := s.try(method)
	if err == nil {
		return "no failure"
	}
	return diag.From(err, "").Code
}

func TestARunawayFailsAlone(t *testing.T) {
	for _, method := range []string{"spin", "poll", "stubborn", "microtasks", "ticks", "interval", "pbkdf2", "regexp", "deflate"} {
		t.Run(method, func(t *testing.T) {
			s := startRunaway(t, 2*time.Second)
			equal(t, "failure", s.code(method), "time-limit")
			equal(t, "afterwards", s.run("healthy"), `"well"`)
		})
	}
}

func TestACallOutlastsTheRunawayThatHeldItUp(t *testing.T) {
	s := startRunaway(t, 2*time.Second)
	taken, done := make(chan struct{}), make(chan error)
	go func() {
		_, err := s.Invoke(engine.WhenTaken(t.Context(), func() { close(taken) }), engine.Invocation{Function: s.Ref(0, "patient")})
		done <- err
	}()
	<-taken
	equal(t, "runaway", s.failure("spin"), "time-limit index.js:4")
	check(t, <-done)
}

func TestRunningOutOfMemoryIsNoTimeLimit(t *testing.T) {
	for _, method := range []string{"strings", "forgiving"} {
		t.Run(method, func(t *testing.T) {
			equal(t, "failure", startRunaway(t, time.Hour).code(method), "memory-limit")
		})
	}
}

func TestARunawayCanBeCancelled(t *testing.T) {
	for _, method := range []string{"spin", "pbkdf2"} {
		t.Run(method, func(t *testing.T) {
			s := startRunaway(t, time.Hour)
			ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
			defer cancel()
			_, err := s.Invoke(ctx, engine.Invocation{Function: s.Ref(0, method)})
			equal(t, "cancelled", errors.Is(err, context.DeadlineExceeded), true)
			s.Plugin.Session.Close()
			equal(t, "abandoned", s.Plugin.Session.Abandoned(), false)
		})
	}
}
