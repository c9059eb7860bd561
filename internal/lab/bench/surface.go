package main

import (
	"errors"
	"os"
	"os/exec"
	"strings"

	"openclaw/internal/lab/reference"
	"openclaw/internal/lab/surfacetest"
)

func surfaceScenario() scenario {
	return scenario{
		name:    "`plugin-sdk:surface` of the installed package, beside the TypeScript checker's listing",
		targets: targets{emptyCache: 20, filledCache: 20, memory: 5},
		prepare: func(lab *reference.Lab) (job, error) {
			recorded, err := os.ReadFile(lab.SurfaceData("exports-2026.9.6.json"))
			return job{
				real: func(home reference.Home) *exec.Cmd { return lab.Checker(home, lab.SDK()) },
				ours: func(home reference.Home) *exec.Cmd {
					return lab.Ours(home, lab.SDK(), "plugin-sdk:surface", "--json")
				},
				reset:  func(reference.Home) error { return nil },
				verify: func(outcome reference.Outcome) error { return verifyListing(outcome.Stdout, recorded) },
			}, err
		},
	}
}

// verifyListing takes the output of either program.
func verifyListing(output string, recorded []byte) error {
	if strings.Contains(output, `"entrypoints": [`) {
		_, err := surfacetest.Compare([]byte(output), recorded)
		return err
	}
	if output != string(recorded) {
		return errors.New("the checker's listing is not the recorded one")
	}
	return nil
}
