package host

import (
	"os"
	"sync"
	"testing"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/jsonedit"
	"openclaw/internal/lab/enginetest"
	"openclaw/internal/project"
	"openclaw/internal/project/discover"
)

func TestMain(m *testing.M) { os.Exit(enginetest.Main(m)) }

type testHost struct {
	*Host
	mutex    sync.Mutex
	reported []string
}

// start runs a bundled plugin, to which every hook is open. register is the body of a function of api.
func start(t *testing.T, register string) *testHost {
	t.Helper()
	return startWith(t, `{}`, register)
}

// startWith also takes the operator's settings for the plugin's hooks.
func startWith(t *testing.T, settings, register string) *testHost {
	t.Helper()
	root := enginetest.Folder(t, map[string]string{
		"openclaw.plugin.json": `{"id": "p", "configSchema": {}, "contracts": {"tools": ["a", "b"]}}`,
		"index.js":             "export default (api) => {" + register + "}",
	})
	opened, err := project.OpenLoadable(project.Options{Root: root, Bundled: true, Engine: engine.Options{Engine: enginetest.Engine()}})
	must(t, err)
	opened.Snapshot = opened.Snapshot.With("p", discover.Override{Hooks: parse(t, settings)})
	opened.Plugins = opened.Snapshot.Plugins()
	return startProject(t, opened)
}

func startProject(t *testing.T, opened *project.Project) *testHost {
	t.Helper()
	h := &testHost{}
	var err error
	h.Host, err = Start(t.Context(), opened, Options{Report: func(problem *diag.Diagnostic) {
		h.mutex.Lock()
		defer h.mutex.Unlock()
		h.reported = append(h.reported, problem.Code)
	}})
	must(t, err)
	t.Cleanup(h.Close)
	if problems, err := h.LoadProblems(); err != nil || len(problems) > 0 {
		t.Fatal(problems, err)
	}
	return h
}

func parse(t *testing.T, text string) value {
	t.Helper()
	document, err := jsonedit.Parse("", text, jsonedit.JSON5)
	must(t, err)
	return document.Root
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
