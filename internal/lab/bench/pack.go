package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"openclaw/internal/lab/reference"
)

func packScenario() scenario {
	return scenario{
		name:    "`plugins pack` of a new tool plugin",
		targets: targets{emptyCache: 10, filledCache: 10},
		prepare: func(lab *reference.Lab) (job, error) {
			root, err := newToolPlugin(lab)
			archive := filepath.Join(root, "sample.tgz")
			return job{
				real:  func(home reference.Home) *exec.Cmd { return lab.Real(home, root, "plugins", "pack") },
				ours:  func(home reference.Home) *exec.Cmd { return lab.Ours(home, root, "plugins", "pack") },
				reset: func(reference.Home) error { return os.RemoveAll(archive) },
				verify: func(outcome reference.Outcome) error {
					if !strings.HasPrefix(outcome.Stdout, "Packed sample: ") {
						return fmt.Errorf("pack printed:\n%s%s", outcome.Stdout, outcome.Stderr)
					}
					_, err := os.Stat(archive)
					return err
				},
			}, err
		},
	}
}

// newToolPlugin gives the plugin the real OpenClaw's packages, among which is the esbuild that the real pack needs.
func newToolPlugin(lab *reference.Lab) (root string, err error) {
	home, err := lab.NewHome()
	if err != nil {
		return "", err
	}
	if err := lab.Ours(home, string(home), "plugins", "init", "sample", "--type", "tool").Run(); err != nil {
		return "", fmt.Errorf("plugins init: %w", err)
	}
	root = filepath.Join(string(home), "sample")
	return root, os.Symlink(filepath.Dir(lab.SDK()), filepath.Join(root, "node_modules"))
}
