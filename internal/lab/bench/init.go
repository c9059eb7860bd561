package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"openclaw/internal/lab/reference"
)

func initScenario() scenario {
	return scenario{
		name:    "`plugins init` of a tool plugin",
		targets: targets{emptyCache: 40, filledCache: 40},
		prepare: func(lab *reference.Lab) (job, error) {
			parent, err := os.MkdirTemp(lab.Scratch, "init-")
			root, args := filepath.Join(parent, "sample"), []string{"plugins", "init", "sample", "--type", "tool"}
			return job{
				real:  func(home reference.Home) *exec.Cmd { return lab.Real(home, parent, args...) },
				ours:  func(home reference.Home) *exec.Cmd { return lab.Ours(home, parent, args...) },
				reset: func(reference.Home) error { return os.RemoveAll(root) },
				verify: func(outcome reference.Outcome) error {
					if outcome.Stdout != "Created sample\n" {
						return fmt.Errorf("init printed:\n%s%s", outcome.Stdout, outcome.Stderr)
					}
					_, err := os.Stat(filepath.Join(root, "src", "index.ts"))
					return err
				},
			}, err
		},
	}
}
