// Package enginetest runs small modules on the engine, for tests.
package enginetest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project/pluginpath"
)

// Outcome is everything that running a module gave.
type Outcome struct {
	// Value is the module's default export, awaited, as JSON.
	Value    *jsonedit.Value
	Failure  *diag.Diagnostic
	Warnings []*diag.Diagnostic
	Evidence engine.Evidence
	Console  string
}

// Main runs a package's tests with a code cache of their own.
func Main(m *testing.M) int {
	dir, err := os.MkdirTemp("", "openclaw-cache-")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		_ = os.Setenv(name, dir)
	}
	return m.Run()
}

// EngineVariable names the engine for tests that hold on both. The parity tests set it to repeat them on Node.
const EngineVariable = "OPENCLAW_TEST_ENGINE"

// SDKVariable names the folder of the openclaw package, for the tests that need it. The parity tests set it.
const SDKVariable = "OPENCLAW_TEST_SDK"

// Engine returns the one that EngineVariable names.
func Engine() engine.Kind {
	return engine.Kind(os.Getenv(EngineVariable))
}

// Folder writes files into a new folder and returns its real path.
func Folder(t *testing.T, files map[string]string) string {
	t.Helper()
	root := pluginpath.Real(t.TempDir())
	for name, text := range files {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

// Run evaluates entry, a path relative to options.Root, in a fresh session.
func Run(t *testing.T, options engine.Options, entry string) Outcome {
	t.Helper()
	var console strings.Builder
	options.Console = &console
	session, err := engine.Start(options)
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	var outcome Outcome
	if err := session.Call(t.Context(), "evaluate", map[string]string{"entry": filepath.Join(options.Root, entry)}, &outcome.Value); err != nil {
		outcome.Failure = diag.From(err, "")
	}
	outcome.Warnings, outcome.Evidence, outcome.Console = session.Warnings(), session.Evidence(), console.String()
	return outcome
}
