package main

import (
	"fmt"
	"os/exec"
	"reflect"
	"slices"

	"openclaw/internal/lab/reference"
)

// inspectScenario inspects a published plugin by its id. The real CLI is its own SDK, so ours is given the same one.
func inspectScenario(packageName string, runtime bool, goal targets) scenario {
	name, flags := "`plugins inspect` of "+packageName, []string{"--json"}
	if runtime {
		name, flags = "`plugins inspect --runtime` of "+packageName, []string{"--json", "--runtime"}
	}
	return scenario{
		name:     name,
		targets:  goal,
		projects: []string{reference.CorpusProject},
		prepare: func(lab *reference.Lab) (job, error) {
			plugin, err := lab.Published(packageName)
			args := slices.Concat([]string{"plugins", "inspect", plugin.ID}, flags)
			ourArgs := slices.Concat(args, []string{"--sdk", lab.SDK()})
			return job{
				real:   func(home reference.Home) *exec.Cmd { return lab.Real(home, string(home), args...) },
				ours:   func(home reference.Home) *exec.Cmd { return lab.Ours(home, string(home), ourArgs...) },
				reset:  plugin.Enable,
				verify: func(outcome reference.Outcome) error { return verifyInspected(plugin, runtime, outcome) },
			}, err
		},
	}
}

func verifyInspected(plugin reference.Published, runtime bool, outcome reference.Outcome) error {
	report, err := reference.ParseReport(outcome.Stdout)
	if err != nil {
		return fmt.Errorf("%w\n%s%s", err, outcome.Stdout, outcome.Stderr)
	}
	agrees := report.Shape == plugin.Static.Shape && reflect.DeepEqual(report.Capabilities, plugin.Static.Capabilities)
	if runtime {
		agrees = report.Verdict() == plugin.Verdict()
	}
	if !agrees {
		return fmt.Errorf("the report is not the recorded one:\n%s", report.Verdict())
	}
	return nil
}
