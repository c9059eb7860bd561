package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"openclaw/internal/lab/reference"
)

// validateScenario validates a built tool plugin, the only kind that the real CLI takes. Ours judges it in every mode.
func validateScenario(name string) scenario {
	return scenario{
		name:    "`plugins validate` of " + name,
		targets: targets{emptyCache: 10, filledCache: 35, memory: 3},
		prepare: func(lab *reference.Lab) (job, error) {
			c, err := lab.Case(name)
			if err != nil {
				return job{}, err
			}
			root, err := lab.Stage(c, reference.WithSDK)
			return job{
				real:  func(home reference.Home) *exec.Cmd { return lab.Real(home, root, "plugins", "validate") },
				ours:  func(home reference.Home) *exec.Cmd { return lab.Ours(home, root, "plugins", "validate") },
				reset: func(reference.Home) error { return copyBuilt(c, root) },
				verify: func(outcome reference.Outcome) error {
					if outcome.ExitCode != 0 || !strings.HasSuffix(outcome.Stdout, " is valid.\n") {
						return fmt.Errorf("the plugin was not found valid:\n%s%s", outcome.Stdout, outcome.Stderr)
					}
					return nil
				},
			}, err
		},
	}
}

// validateLargeScenario sets our validate of a published channel beside the real inspect --runtime, the nearest that OpenClaw has.
func validateLargeScenario(packageName string) scenario {
	s := inspectScenario(packageName, true, targets{filledCache: 45, memory: 3})
	s.name = "`plugins validate --bundled` of " + packageName + ", beside the real `inspect --runtime`"
	inspection := s.prepare
	s.prepare = func(lab *reference.Lab) (job, error) {
		j, err := inspection(lab)
		verifyInspection := j.verify
		j.ours = func(home reference.Home) *exec.Cmd {
			return lab.Ours(home, lab.Package(reference.CorpusProject, packageName), "plugins", "validate", "--bundled", "--sdk", lab.SDK())
		}
		j.verify = func(outcome reference.Outcome) error {
			if outcome.ExitCode == 0 && strings.HasSuffix(outcome.Stdout, " is valid.\n") {
				return nil
			}
			return verifyInspection(outcome)
		}
		return j, err
	}
	return s
}

func copyBuilt(c reference.Case, root string) error {
	for _, name := range []string{"openclaw.plugin.json", "package.json"} {
		built, err := os.ReadFile(filepath.Join(c.Dir, "expected", name))
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(root, name), built, 0o644); err != nil {
			return err
		}
	}
	return nil
}
