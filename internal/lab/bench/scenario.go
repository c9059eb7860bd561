package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"time"

	"openclaw/internal/lab/reference"
)

// A scenario is one task that both programs do.
type scenario struct {
	name    string
	targets targets
	// projects are the reference's npm projects that it needs besides the real OpenClaw.
	projects []string
	prepare  func(*reference.Lab) (job, error)
}

// targets say how many times faster, and smaller in memory, we mean to be. Zero sets no target.
type targets struct{ emptyCache, filledCache, memory float64 }

// A job is a scenario that is ready to run. Neither reset, before each run, nor verify, after it, is timed.
type job struct {
	real, ours func(reference.Home) *exec.Cmd
	reset      func(reference.Home) error
	verify     func(reference.Outcome) error
}

// A result holds a scenario's medians.
type result struct {
	scenario                      scenario
	real, emptyCache, filledCache cost
}

// A contender is one program in one state, with a home that lasts for all its runs.
type contender struct {
	label      string
	command    func(reference.Home) *exec.Cmd
	emptyCache bool
	home       reference.Home
	costs      []cost
}

func (s scenario) measure(lab *reference.Lab, rounds int) (result, error) {
	j, err := s.prepare(lab)
	if err != nil {
		return result{}, err
	}
	host := &contender{label: "the real program", command: j.real}
	empty := &contender{label: "ours with an empty cache", command: j.ours, emptyCache: true}
	filled := &contender{label: "ours with a filled cache", command: j.ours}
	contenders := []*contender{host, empty, filled}
	for _, c := range contenders {
		if c.home, err = lab.NewHome(); err != nil {
			return result{}, err
		}
	}
	// The first run stores code and learns what to link, and the next two store the images.
	for range 2 {
		if err := filled.runOnce(j); err != nil {
			return result{}, fmt.Errorf("%s: %w", filled.label, err)
		}
	}
	filled.costs = nil
	// Taking turns spreads any drift in the machine's speed over all three.
	for range 1 + rounds {
		for _, c := range contenders {
			if err := c.runOnce(j); err != nil {
				return result{}, fmt.Errorf("%s: %w", c.label, err)
			}
		}
	}
	// The first round only fills the caches, the real program's too.
	return result{s, median(host.costs[1:]), median(empty.costs[1:]), median(filled.costs[1:])}, nil
}

func (c *contender) runOnce(j job) error {
	var cacheErr error
	if c.emptyCache {
		cacheErr = os.RemoveAll(c.home.CacheDir())
	}
	if err := errors.Join(cacheErr, j.reset(c.home)); err != nil {
		return err
	}
	outcome, spent, err := measureCommand(c.command(c.home))
	if err != nil {
		return err
	}
	c.costs = append(c.costs, spent)
	return j.verify(outcome)
}

func median(costs []cost) cost {
	var times []time.Duration
	var peaks []int64
	for _, c := range costs {
		times = append(times, c.Time)
		peaks = append(peaks, c.PeakKiB)
	}
	return cost{Time: middle(times), PeakKiB: middle(peaks)}
}

func middle[T ~int64](values []T) T {
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}
