package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"openclaw/internal/lab/reference"
)

func scenarios() []scenario {
	return []scenario{
		buildScenario("rich-config", reference.WithSDK),
		buildScenario("rich-config", reference.WithoutSDK),
		initScenario(),
		packScenario(),
		validateScenario("rich-config"),
		surfaceScenario(),
		inspectScenario("@openclaw/nostr", true, targets{emptyCache: 17, filledCache: 100, memory: 3}),
		validateLargeScenario("@openclaw/matrix"),
		inspectScenario("@openclaw/nostr", false, targets{emptyCache: 300, filledCache: 300}),
	}
}

func buildScenario(name string, setup reference.Setup) scenario {
	return scenario{
		name:    fmt.Sprintf("`plugins build` of %s, %s installed", name, setup),
		targets: targets{emptyCache: 18, filledCache: 80, memory: 3},
		prepare: func(lab *reference.Lab) (job, error) {
			c, err := lab.Case(name)
			if err != nil {
				return job{}, err
			}
			root, err := lab.Stage(c, setup)
			return job{
				real:   func(home reference.Home) *exec.Cmd { return lab.Real(home, root, "plugins", "build") },
				ours:   func(home reference.Home) *exec.Cmd { return lab.Ours(home, root, "plugins", "build") },
				reset:  func(reference.Home) error { return c.Reset(root) },
				verify: func(reference.Outcome) error { return verifyBuilt(c, root) },
			}, err
		},
	}
}

func verifyBuilt(c reference.Case, root string) error {
	for _, name := range []string{"openclaw.plugin.json", "package.json"} {
		got, gotErr := os.ReadFile(filepath.Join(root, name))
		want, wantErr := os.ReadFile(filepath.Join(c.Dir, "expected", name))
		if err := errors.Join(gotErr, wantErr); err != nil {
			return err
		}
		if !bytes.Equal(got, want) {
			return fmt.Errorf("%s is not the recorded one", name)
		}
	}
	return nil
}
