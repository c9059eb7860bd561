//go:build parity

package parity

import (
	"flag"
	"os"
	"os/exec"
	"testing"

	"openclaw/internal/lab/reference"
)

var (
	lab    *reference.Lab
	record = flag.Bool("record", false, "rewrite the recorded results from the real CLI")
	setups = []reference.Setup{reference.WithSDK, reference.WithoutSDK}
)

func TestMain(m *testing.M) {
	flag.Parse()
	projects := []string{reference.CorpusProject}
	if !testing.Short() {
		projects = append(projects, surfaceProject, oldestProject, clawHubProject)
	}
	os.Exit(reference.Main(func(ready *reference.Lab) int {
		lab = ready
		return m.Run()
	}, projects...))
}

// A cli is lab.Real or lab.Ours.
type cli func(home reference.Home, dir string, args ...string) *exec.Cmd

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newHome(t *testing.T) reference.Home {
	t.Helper()
	home, err := lab.NewHome()
	check(t, err)
	t.Cleanup(func() { check(t, os.RemoveAll(string(home))) })
	return home
}

func run(t *testing.T, command *exec.Cmd) reference.Outcome {
	t.Helper()
	outcome, err := reference.Run(command)
	check(t, err)
	return outcome
}

func loadCase(t *testing.T, name string) reference.Case {
	t.Helper()
	c, err := lab.Case(name)
	check(t, err)
	return c
}

func stage(t *testing.T, c reference.Case, setup reference.Setup) string {
	t.Helper()
	root, err := lab.Stage(c, setup)
	check(t, err)
	return root
}

// sample returns all items, or with -short only one in every stride, starting with the first.
func sample[T any](items []T, stride int) []T {
	if !testing.Short() {
		return items
	}
	var chosen []T
	for i := 0; i < len(items); i += stride {
		chosen = append(chosen, items[i])
	}
	return chosen
}
