package registry

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"
	"time"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/jsonedit"
	"openclaw/internal/lab/enginetest"
	"openclaw/internal/project/discover"
)

const livePlugin = `let release, lastCallback;
export default (api) => api.registerService({ id: "s", start() {},
  echo(...args) { return [this.id, ...args]; },
  wait: () => new Promise((resolve) => (release = resolve)),
  release: (value) => { release?.(value); return Boolean(release); },
  async useCallbacks({ now, later }) { lastCallback = now; return [now(1), await later(2), now.length]; },
  useLastCallback: () => lastCallback(1) ?? "expired",
  make: (n) => ({ n, add(m) { return this.n + m; } }),
  untilAborted: (signal) => signal.addEventListener("abort", () => void Promise.reject(new Error("aborted"))),
  fail() { throw Object.assign(new Error("no"), { name: "ToolInputError" }); },
  async spin() { await new Promise((resolve) => setTimeout(resolve, 1));
    for (;;); },
  late() { setTimeout(() => api.registerService({ id: "t", start() {} }), 1).unref(); },
  never: () => new Promise(() => {}),
  hoard() { const all = []; for (;;) all.push(new Uint8Array(64 << 20).fill(1)); },
  exit(code) { try { process.exit(code); } catch { return "went on"; } },
  exitLater: () => new Promise(() => setTimeout(() => { process.exitCode = 4; process.exit(); }, 1)),
});`

type liveService struct {
	*testing.T
	*Registration
	reports chan *diag.Diagnostic
}

func startLive(t *testing.T, timeout time.Duration) liveService {
	t.Helper()
	return startService(t, livePlugin, timeout)
}

func startService(t *testing.T, source string, timeout time.Duration) liveService {
	t.Helper()
	t.Parallel()
	root := enginetest.Folder(t, map[string]string{"openclaw.plugin.json": `{"id": "p", "configSchema": {}}`, "index.js": source})
	snapshot, err := discover.FromPath(root, discover.PathOptions{Getenv: inHome(root)})
	check(t, err)
	reports := make(chan *diag.Diagnostic, 10)
	running, err := Start(t.Context(), snapshot, snapshot.Plugins(), Full, Options{Engine: engine.Options{
		Engine: enginetest.Engine(), Timeout: timeout,
		Live: &engine.LiveOptions{Report: func(d *diag.Diagnostic) { reports <- d }},
	}})
	check(t, err)
	t.Cleanup(running.Close)
	equal(t, "error", running.Plugins[0].Error, "")
	return liveService{t, running.Of("registerService")[0], reports}
}

func (s liveService) try(method string, args ...any) (*engine.Returned, error) {
	return s.Invoke(s.Context(), engine.Invocation{Function: s.Ref(0, method), Args: args})
}

func (s liveService) run(method string, args ...any) string {
	s.Helper()
	returned, err := s.try(method, args...)
	if err != nil {
		return err.Error()
	}
	return returned.Value.String()
}

func (s liveService) failure(method string) string {
	s.Helper()
	_, err := s.try(method)
	if err == nil {
		s.Fatalf("%s did not fail", method)
	}
	problem := diag.From(err, "")
	return problem.Code + " " + place(problem)
}

func TestLiveCallsOverlap(t *testing.T) {
	s := startLive(t, 0)
	var calls sync.WaitGroup
	calls.Go(func() { equal(t, "result", s.run("wait"), `"go"`) })
	for i := range 50 {
		calls.Go(func() { equal(t, "echo", s.run("echo", i, nil), fmt.Sprintf(`["s",%d,null]`, i)) })
	}
	for s.run("release", "go") == "false" {
		time.Sleep(time.Millisecond)
	}
	calls.Wait()
}

func TestLiveCallbacksLastAsLongAsTheirCall(t *testing.T) {
	s := startLive(t, 0)
	double := func(args []*jsonedit.Value) (any, error) { return 2 * args[0].Number(), nil }
	callbacks := map[string]any{"now": engine.Callback{Run: double}, "later": engine.Callback{Run: double, Async: true}}
	equal(t, "result", s.run("useCallbacks", callbacks), "[2,4,0]")
	equal(t, "afterwards", s.run("useLastCallback"), `"expired"`)
}

func TestLiveResultsCanBeKept(t *testing.T) {
	s := startLive(t, 0)
	made, err := s.Invoke(t.Context(), engine.Invocation{Function: s.Ref(0, "make"), Args: []any{2}, Keep: true})
	check(t, err)
	sum, err := s.Invoke(t.Context(), engine.Invocation{Function: made.Kept.At("add"), Args: []any{made.Kept.At("n")}})
	check(t, err)
	equal(t, "sum", sum.Value.String(), "4")
}

func TestLiveProblemsOutsideACallAreReported(t *testing.T) {
	s := startLive(t, 0)
	scope, end := context.WithCancel(t.Context())
	_, err := s.Invoke(t.Context(), engine.Invocation{Function: s.Ref(0, "untilAborted"), Args: []any{engine.Signal{}}, Scope: scope})
	end()
	check(t, err)
	problem := <-s.reports
	equal(t, "rejection", problem.Code+" "+place(problem), "unhandled-rejection index.js:9")
	s.run("late")
	problem = <-s.reports
	equal(t, "timer", problem.Code+" "+place(problem), "late-registration index.js:13")
}

func TestLiveFailuresSpareTheSession(t *testing.T) {
	s := startLive(t, 2*time.Second)
	_, err := s.try("fail")
	thrown, _ := errors.AsType[*engine.Thrown](err)
	equal(t, "thrown", []string{thrown.Name, thrown.Message, place(thrown.Problem)}, []string{"ToolInputError", "no", "index.js:10"})
	equal(t, "promise", s.failure("never"), "time-limit index.js:2")
	equal(t, "afterwards", s.run("echo"), `["s"]`)
}

func TestALiveLoopIsInterrupted(t *testing.T) {
	s := startLive(t, 2*time.Second)
	problem := s.failure("spin")
	if s.Plugin.Evidence.Engine == string(engine.Node) {
		<-s.Plugin.Session.Ended()
		return
	}
	equal(t, "loop", problem, "time-limit index.js:12")
	equal(t, "afterwards", s.run("echo"), `["s"]`)
}

func TestRunningOutOfMemoryEndsALiveSession(t *testing.T) {
	s := startLive(t, 0)
	equal(t, "failure", s.failure("hoard"), "memory-limit index.js:15")
	<-s.Plugin.Session.Ended()
	equal(t, "afterwards", diag.From(s.Plugin.Session.Err(), "").Code, "memory-limit")
}

func TestExitingFailsTheCallAlone(t *testing.T) {
	s := startLive(t, 0)
	for method, want := range map[string]string{"exit": "3 process-exit index.js:16", "exitLater": "4 process-exit index.js:17"} {
		_, err := s.try(method, 3)
		thrown, failed := errors.AsType[*engine.Thrown](err)
		if !failed || thrown.ExitCode == nil {
			t.Fatalf("%s: got %v", method, err)
		}
		equal(t, method, fmt.Sprint(*thrown.ExitCode, " ", thrown.Problem.Code, " ", place(thrown.Problem)), want)
	}
	equal(t, "afterwards", s.run("echo"), `["s"]`)
	equal(t, "reports", len(s.reports), 0)
}
