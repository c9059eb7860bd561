// Bench times our binary beside the real OpenClaw, as whole processes, and prints a Markdown table.
package main

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"

	"openclaw/internal/lab/reference"
)

func main() {
	if len(os.Args) > 1 && os.Args[1] == launchArgument {
		os.Exit(launch(os.Args[2:]))
	}
	rounds := flag.Int("rounds", 9, "how often each command is timed")
	only := flag.String("only", "", "run the scenarios whose name contains this text")
	flag.Parse()

	var chosen []scenario
	var projects []string
	for _, s := range scenarios() {
		if strings.Contains(s.name, *only) {
			chosen = append(chosen, s)
			projects = append(projects, s.projects...)
		}
	}
	servers := slices.DeleteFunc([]server{{gatewayName, measureGateways}, {turnName, measureTurns}}, func(s server) bool { return !strings.Contains(s.name, *only) })
	tables := slices.DeleteFunc([]ownTable{{growthName, nil, growthTable}, {compatName, []string{reference.CorpusProject}, compatTable}},
		func(t ownTable) bool { return !strings.Contains(t.name, *only) })
	for _, t := range tables {
		projects = append(projects, t.projects...)
	}
	if len(chosen)+len(servers)+len(tables) == 0 || *rounds < 1 {
		fmt.Fprintln(os.Stderr, "bench: nothing to time: -only must match a scenario, and -rounds must be at least 1")
		os.Exit(1)
	}
	os.Exit(reference.Main(func(lab *reference.Lab) int {
		if err := run(lab, chosen, servers, tables, *rounds); err != nil {
			fmt.Fprintln(os.Stderr, "bench:", err)
			return 1
		}
		return 0
	}, projects...))
}

// A server is a job whose program never ends by itself, and so is no scenario.
type server struct {
	name    string
	measure func(lab *reference.Lab, rounds int) (rows []string, err error)
}

// An ownTable compares our commands with each other.
type ownTable struct {
	name     string
	projects []string
	measure  func(lab *reference.Lab, rounds int) (string, error)
}

func run(lab *reference.Lab, chosen []scenario, servers []server, tables []ownTable, rounds int) error {
	var results []result
	for _, s := range chosen {
		fmt.Fprintln(os.Stderr, "Timing", s.name)
		r, err := s.measure(lab, rounds)
		if err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
		results = append(results, r)
	}
	lines := []string{strings.TrimSuffix(table(results), "\n")}
	for _, s := range servers {
		fmt.Fprintln(os.Stderr, "Timing", s.name)
		more, err := s.measure(lab, rounds)
		if err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
		lines = append(lines, more...)
	}
	printed := []string{strings.Join(lines, "\n") + "\n"}
	for _, t := range tables {
		fmt.Fprintln(os.Stderr, "Timing", t.name)
		more, err := t.measure(lab, rounds)
		if err != nil {
			return err
		}
		printed = append(printed, more)
	}
	conditions, err := describeConditions(lab)
	if err != nil {
		return err
	}
	_, err = fmt.Printf("%s\nMedians of %d interleaved runs of the whole process. %s\n", strings.Join(printed, "\n"), rounds, conditions)
	return err
}
