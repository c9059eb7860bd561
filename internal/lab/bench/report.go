package main

import (
	"fmt"
	"math"
	"os"
	"runtime"
	"strings"

	"openclaw/internal/lab/reference"
)

func table(results []result) string {
	lines := []string{
		"| task | program | time | times faster | peak memory | times smaller |",
		"|---|---|--:|--:|--:|--:|",
	}
	for _, r := range results {
		targets := r.scenario.targets
		ours := func(label string, c cost, speedTarget float64) string {
			return row("", label, c,
				ratio(float64(r.real.Time)/float64(c.Time), speedTarget),
				ratio(float64(r.real.PeakKiB)/float64(c.PeakKiB), targets.memory))
		}
		lines = append(lines,
			row(r.scenario.name, "real", r.real, "", ""),
			ours("ours, empty cache", r.emptyCache, targets.emptyCache),
			ours("ours, filled cache", r.filledCache, targets.filledCache))
	}
	return strings.Join(lines, "\n") + "\n"
}

func row(task, program string, c cost, faster, smaller string) string {
	peak := ""
	if c.PeakKiB > 0 {
		peak = fmt.Sprintf("%.0f MiB", float64(c.PeakKiB)/1024)
	}
	return fmt.Sprintf("| %s | %s | %.1f ms | %s | %s | %s |", task, program, c.Time.Seconds()*1000, faster, peak, smaller)
}

// ratio rounds down, so that a miss never prints as the target.
func ratio(value, target float64) string {
	text := fmt.Sprintf("%.1f", math.Floor(value*10)/10)
	switch {
	case target == 0:
		return text
	case value < target:
		return fmt.Sprintf("%s (**misses** target %g)", text, target)
	default:
		return fmt.Sprintf("%s (target %g)", text, target)
	}
}

func describeConditions(lab *reference.Lab) (string, error) {
	home, err := lab.NewHome()
	if err != nil {
		return "", err
	}
	openclaw, err := lab.Real(home, string(home), "--version").Output()
	if err != nil {
		return "", err
	}
	node, err := lab.Script(home, string(home), "--version").Output()
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%s on Node.js %s; %s; %d cores of %s, %s/%s.",
		strings.TrimSpace(string(openclaw)), strings.TrimSpace(string(node)), runtime.Version(),
		runtime.NumCPU(), processorName(), runtime.GOOS, runtime.GOARCH), nil
}

func processorName() string {
	info, _ := os.ReadFile("/proc/cpuinfo")
	for line := range strings.Lines(string(info)) {
		if key, value, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == "model name" {
			return strings.TrimSpace(value)
		}
	}
	return "an unnamed processor"
}
