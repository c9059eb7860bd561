package main

import (
	"fmt"
	"os/exec"
	"strings"

	"openclaw/internal/lab/reference"
)

const (
	compatName = "`plugins compat`"
	// compatLimit is how many times as long as validate it may take.
	compatLimit = 2
)

// compatPlugins each have the release that validate follows, or "" for the newest. That one stops the last plugin at an import.
var compatPlugins = []struct{ name, target string }{
	{"simmer-automaton", ""}, {"@openclaw/nostr", ""}, {"@openclaw/matrix", ""}, {"@mocrane/wecom", "2026.4.29"}, {"@mocrane/wecom", ""},
}

// compatTable sets compat, over all releases, beside our validate for one. The cache is filled.
func compatTable(lab *reference.Lab, rounds int) (string, error) {
	const uncounted = 3
	lines := []string{"| plugin | `validate` | `compat` | times as long |", "|---|--:|--:|--:|"}
	for _, plugin := range compatPlugins {
		home, err := lab.NewHome()
		if err != nil {
			return "", err
		}
		root, label, validate := lab.Package(reference.CorpusProject, plugin.name), plugin.name, []string{"plugins", "validate", "--json"}
		if plugin.target != "" {
			label, validate = label+", validated for "+plugin.target, append(validate, "--target", plugin.target)
		}
		var validations, timelines []cost
		for range uncounted + rounds {
			one, err := measureVerdict(lab.Ours(home, root, validate...), `"valid"`)
			if err != nil {
				return "", err
			}
			all, err := measureVerdict(lab.Ours(home, root, "plugins", "compat", "--json"), `"works"`)
			if err != nil {
				return "", err
			}
			validations, timelines = append(validations, one), append(timelines, all)
		}
		one, all := median(validations[uncounted:]).Time.Seconds(), median(timelines[uncounted:]).Time.Seconds()
		lines = append(lines, fmt.Sprintf("| %s | %.1f ms | %.1f ms | %s |", label, one*1000, all*1000, grownBy(all/one, compatLimit)))
	}
	return strings.Join(lines, "\n") + "\n", nil
}

// measureVerdict takes any exit code, as long as the output has the field.
func measureVerdict(command *exec.Cmd, field string) (cost, error) {
	outcome, spent, err := measureAnyExit(command)
	if err == nil && !strings.Contains(outcome.Stdout, field) {
		err = fmt.Errorf("the answer lacks %s:\n%s", field, outcome.Stderr)
	}
	return spent, err
}
