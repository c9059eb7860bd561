package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"openclaw/internal/lab/reference"
)

const (
	growthName   = "growth"
	growthFactor = 10
)

// A growth is one of our commands on an input of the usual size, and on a larger one.
type growth struct {
	command, unit string
	usual         int
	input         func(size int) map[string]string
	// last is what a whole answer mentions, with a verb for the input's last number.
	last string
	// factor and limit, if set, are how much larger the input gets, and how many times as long that may take.
	factor, limit int
}

var growths = []growth{
	{"plugins build", "tools", 100, manyTools, "tool_%d", 0, 0},
	{"plugins inspect . --runtime --json", "tools", 100, manyBuiltTools, "Adds %d.", 0, 0},
	{"plugins list --json", "plugins", 50, manyPlugins, "plugin-%d", 0, 0},
	{"plugins inspect --all --runtime --json", "plugins", 50, manyPlugins, "/route-%d", 0, 0},
	{"plugins validate --root .openclaw/extensions", "plugins", 50, manyPlugins, "plugin-%d is valid", 0, 0},
	{"plugin-sdk:surface --check --json", "entry points", 300, manyEntryPoints, "entry-%d", 0, 0},
	// The filter leaves out the probes, which the summary counts too.
	{"plugins test --filter case", "cases", 1, manyCases, "%d passed, 0 failed", 100, 3},
}

func growthTable(lab *reference.Lab, rounds int) (string, error) {
	lines := []string{"| task | input | time | times as long | peak memory | times as large |", "|---|---|--:|--:|--:|--:|"}
	for _, g := range growths {
		factor, limit := cmp.Or(g.factor, growthFactor), cmp.Or(g.limit, growthFactor)
		usual, err := g.measure(lab, g.usual, rounds)
		if err != nil {
			return "", fmt.Errorf("%s: %w", g.command, err)
		}
		large, err := g.measure(lab, g.usual*factor, rounds)
		if err != nil {
			return "", fmt.Errorf("%s: %w", g.command, err)
		}
		lines = append(lines,
			row("`"+g.command+"`", fmt.Sprint(g.usual, " ", g.unit), usual, "", ""),
			row("", fmt.Sprint(g.usual*factor, " ", g.unit), large,
				grownBy(float64(large.Time)/float64(usual.Time), limit), grownBy(float64(large.PeakKiB)/float64(usual.PeakKiB), limit)))
	}
	return strings.Join(lines, "\n") + "\n", nil
}

func grownBy(factor float64, limit int) string {
	if factor > float64(limit) {
		return fmt.Sprintf("%.1f (**more** than %d)", factor, limit)
	}
	return fmt.Sprintf("%.1f", factor)
}

// measure runs the command in a home that holds the input, with an empty cache.
func (g growth) measure(lab *reference.Lab, size, rounds int) (cost, error) {
	var costs []cost
	for range rounds {
		home, err := lab.NewHome()
		if err != nil {
			return cost{}, err
		}
		if err := writeFiles(string(home), g.input(size)); err != nil {
			return cost{}, err
		}
		outcome, spent, err := measureCommand(lab.Ours(home, string(home), strings.Fields(g.command)...))
		if err != nil {
			return cost{}, err
		}
		written, _ := os.ReadFile(filepath.Join(string(home), "openclaw.plugin.json"))
		if last := fmt.Sprintf(g.last, size); !strings.Contains(outcome.Stdout+string(written), last) {
			return cost{}, fmt.Errorf("the answer lacks %s:\n%s", last, outcome.Stderr)
		}
		costs = append(costs, spent)
	}
	return median(costs), nil
}

func writeFiles(root string, files map[string]string) error {
	for name, text := range files {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			return err
		}
	}
	return nil
}
